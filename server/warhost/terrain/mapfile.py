"""What a map file says, whatever its format. One cell is one metre; y grows southward."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from warhost.core.errors import UserError

MAX_SIDE = 4096

Point = tuple[float, float]
Shape = Literal["point", "area", "line"]
Property = str | int | float | bool


class MapError(UserError):
    """A map that cannot be read. The message names the file and the cause."""


@dataclass(frozen=True)
class Collision:
    """What blocks in a Tiled map, named by a world instead of recognised. The parts add up."""

    layer: str | None = None  # a tile layer, or a group of them
    property: str | None = None  # a tile property
    objects: str | None = None  # an object class, an object layer, or "tile shapes"


@dataclass(frozen=True)
class Ground:
    """A kind of tile, from its `terrain` and `cost` properties."""

    name: str = ""
    cost: float | None = None


@dataclass(frozen=True)
class MapObject:
    name: str
    kind: str  # Tiled's class or type
    layer: str
    shape: Shape
    points: tuple[Point, ...]  # in cells: the point, an area's outline, or a line's vertices
    properties: Mapping[str, Property] = field(default_factory=dict)
    id: int = 0  # Tiled's, or else its position among the objects


@dataclass(frozen=True)
class MapFile:
    blocked: NDArray[np.bool_]  # [y, x]
    ground: NDArray[np.uint8]  # [y, x], indexes `grounds`
    grounds: tuple[Ground, ...] = (Ground(),)  # the first is for tiles that say nothing
    objects: tuple[MapObject, ...] = ()
    collision: str = "none"  # in words, how blocked cells were recognised
    files: tuple[Path, ...] = ()  # all that were read: the map, its tilesets and templates
