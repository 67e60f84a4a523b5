"""Readers for Tiled maps, Moving AI maps and typed text grids. See docs/maps.md."""

from dataclasses import replace
from pathlib import Path

from warhost.core.errors import unknown_name
from warhost.terrain.formats.grids import read_moving_ai, read_text_grid
from warhost.terrain.formats.reading import errors_in, read_text
from warhost.terrain.formats.tiled import read_tiled
from warhost.terrain.mapfile import Collision, MapError, MapFile

__all__ = ["MAP_SUFFIXES", "read_map"]

TILED_SUFFIXES = (".tmx", ".tmj", ".json")
GRID_READERS = {".map": read_moving_ai, ".txt": read_text_grid}
MAP_SUFFIXES = (*TILED_SUFFIXES, *GRID_READERS)


def read_map(path: Path, collision: Collision | None = None) -> MapFile:
    """Read a map of any supported format, or raise MapError.

    `collision` names what blocks in a Tiled map; without it the usual conventions are recognised.
    """
    if collision == Collision():
        collision = None
    suffix = path.suffix.lower()
    with errors_in(path):
        if suffix in TILED_SUFFIXES:
            return read_tiled(path, collision)
        if suffix not in GRID_READERS:
            raise MapError(unknown_name("map format", suffix, MAP_SUFFIXES))
        if collision:
            raise MapError("a collision rule applies only to Tiled maps; remove it")
        return replace(GRID_READERS[suffix](read_text(path)), files=(path,))
