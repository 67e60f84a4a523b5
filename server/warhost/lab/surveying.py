"""Measuring a map, for `warhost map`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from warhost.terrain.formats import MAP_SUFFIXES, read_map
from warhost.terrain.formats.scenarios import Query
from warhost.terrain.ground import build_terrain
from warhost.terrain.mapfile import MapFile
from warhost.terrain.pathfinder import Pathfinder

RECORDED_TO_M = 0.01


def map_of(name: str) -> MapFile:
    """A map file, or a world's map as that world reads it."""
    path = Path(name)
    if path.suffix.lower() in MAP_SUFFIXES or (
        path.is_file() and path.suffix not in (".yaml", ".yml")
    ):
        return read_map(path)
    from warhost.content.definition import read_geography  # slow to import, and seldom needed

    return read_geography(name).source


def shortest_lengths(source: MapFile, queries: Sequence[Query]) -> list[float | None]:
    """In metres whatever the ground, as scenario files have them; None where there is no way."""
    if not queries:
        return []
    finder = Pathfinder(build_terrain(MapFile(source.blocked, np.zeros_like(source.ground)), {}))
    paths = (finder.cheapest(query.start, query.goal) for query in queries)
    return [None if path is None else round(path.metres, 6) for path in paths]


def agreement(queries: Sequence[Query], lengths: Sequence[float | None]) -> str:
    found = [
        (it, length) for it, length in zip(queries, lengths, strict=True) if length is not None
    ]
    agreed = sum(abs(length - it.recorded_length) <= RECORDED_TO_M for it, length in found)
    return f"{len(queries):,} asked for, {len(found):,} found, {agreed:,} of the length recorded"
