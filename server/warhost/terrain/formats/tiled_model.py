"""A Tiled map in memory, the same from XML and JSON, with tilesets and templates resolved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from warhost.terrain.mapfile import MapObject, Point, Property

GID_MASK = 0x0FFFFFFF  # the bits above say how a tile is flipped


@dataclass(frozen=True)
class Projection:
    """How pixels relate to cells."""

    tile_width: int
    tile_height: int
    isometric: bool

    def from_object(self, pixels: Point) -> Point:
        """Cells for object coordinates, which run along the grid's own axes."""
        width = self.tile_height if self.isometric else self.tile_width
        return pixels[0] / width, pixels[1] / self.tile_height

    def from_screen(self, pixels: Point) -> Point:
        """Cells for a displacement on the screen."""
        across, down = pixels[0] / self.tile_width, pixels[1] / self.tile_height
        return (down + across, down - across) if self.isometric else (across, down)

    def to_screen(self, cells: Point) -> Point:
        x, y = cells
        across, down = ((x - y) / 2, (x + y) / 2) if self.isometric else cells
        return across * self.tile_width, down * self.tile_height


@dataclass(frozen=True)
class Tile:
    label: str  # for messages
    kind: str
    properties: Mapping[str, Property]
    has_shapes: bool  # drawn in Tiled's collision editor


@dataclass(frozen=True)
class Tileset:
    name: str
    tile_size: Point
    alignment: str  # which point of a tile object its position gives
    tiles: Mapping[int, Tile]  # by id within the tileset; only those that say something


@dataclass(frozen=True)
class Chunk:
    """A rectangle of tiles, still encoded so that sizes are checked before any is unpacked."""

    x: int
    y: int
    width: int
    height: int
    data: object
    encoding: str
    compression: str


@dataclass(frozen=True)
class Layer:
    names: tuple[str, ...] = ()  # its groups' names, then its own
    kind: str = ""
    properties: Mapping[str, Property] = field(default_factory=dict)  # its groups' too
    offset: Point = (0, 0)  # in cells, its groups' included
    chunks: tuple[Chunk, ...] = ()
    objects: tuple[MapObject, ...] = ()

    @property
    def name(self) -> str:
        return self.names[-1]


@dataclass(frozen=True)
class TiledMap:
    size: tuple[int, int] | None  # None for an infinite map
    tilesets: tuple[tuple[range, Tileset], ...]  # each with the global ids that it owns
    tiles: Mapping[int, Tile]  # by global id
    tile_layers: tuple[Layer, ...]  # bottom first
    object_layers: tuple[Layer, ...]
    files: tuple[Path, ...]
