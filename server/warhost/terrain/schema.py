"""The map and its landmarks, as a world file writes them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from warhost.core.schema import Count, Label, Metres, Spec
from warhost.terrain.mapfile import MAX_SIDE

Side = Annotated[Count, Field(ge=1, le=MAX_SIDE)]
Spot = Annotated[
    list[Annotated[float, Field(ge=0, le=MAX_SIDE)]], Field(min_length=2, max_length=2)
]


class CollisionSpec(Spec):
    layer: str | None = None
    """A tile layer, or a group of them."""
    property: str | None = None
    """A tile property."""
    objects: str | None = None
    """An object class or layer; or `tile shapes`, for each tile with a collision shape."""


class MapSpec(Spec):
    """The land: a `file`, a `grid`, or a `width` and `height`. `map: NAME` is short for a file."""

    file: str | None = None
    """A Tiled, Moving AI or text map, relative to this file."""
    grid: str | None = None
    """A text grid, typed in place."""
    collision: CollisionSpec | None = None
    """Exactly what blocks in a Tiled map, in place of the conventions. The parts add up."""
    width: Side | None = None
    """Of open ground."""
    height: Side | None = None
    """Of open ground."""

    @model_validator(mode="after")
    def _is_one_kind_of_map(self) -> Self:
        ways = [self.file is not None, self.grid is not None, bool(self.width or self.height)]
        if sum(ways) != 1 or (self.width is None) != (self.height is None):
            raise ValueError("give one of a `file`, a typed `grid`, or a `width` and `height`")
        return self


class PortalSpec(Spec):
    shard: Label
    """The shard's name."""
    at: Label | None = None
    """The place there. Else where players start."""


class LandmarkSpec(Spec):
    """A named place. With no shape of its own, it adds to the map's object of the same name."""

    at: Spot | None = None
    """A point, as `[x, y]`."""
    line: Annotated[list[Spot], Field(min_length=2)] | None = None
    """The points of a road or a river."""
    area: Annotated[list[Spot], Field(min_length=3)] | None = None
    """The corners of an area."""
    radius: Metres
    """Of a point, or half the width of a line."""
    called: Label | None = None
    """As it is said in a sentence. Else its name."""
    in_news: bool = True
    """Whether givers steer by it."""
    safe: bool = False
    """Nobody can fight in it, into it or out of it."""
    portal: PortalSpec | None = None
    """A player who walks in leaves for another shard."""

    @model_validator(mode="after")
    def _has_one_shape_at_most(self) -> Self:
        if sum(shape is not None for shape in (self.at, self.line, self.area)) > 1:
            raise ValueError("give only one of `at`, `line` and `area`")
        return self
