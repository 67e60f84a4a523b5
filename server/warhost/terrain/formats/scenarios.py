"""Moving AI scenario files: pairs of cells between which to find a path."""

from pathlib import Path
from typing import NamedTuple

from warhost.terrain.formats.reading import errors_in, read_text
from warhost.terrain.mapfile import MapError

FIELDS = "bucket, map, width, height, start x and y, goal x and y, and length"


class Query(NamedTuple):
    start: tuple[int, int]
    goal: tuple[int, int]
    recorded_length: float


def read_scenario(path: Path, width: int, height: int) -> list[Query]:
    queries = []
    with errors_in(path):
        lines = read_text(path).splitlines()
    for number, line in enumerate(lines, start=1):
        words = line.split()
        if not words or words[0].lower() == "version":
            continue
        try:
            # From the right, because the map's name may hold spaces.
            *size, x0, y0, x1, y1 = map(int, words[2:][-7:-1])
            query = Query((x0, y0), (x1, y1), float(words[-1]))
            map_width, map_height = size
        except ValueError:
            raise MapError(f"{path}: line {number} should hold {FIELDS}") from None
        if not (
            0 <= min(x0, x1) <= max(x0, x1) < width and 0 <= min(y0, y1) <= max(y0, y1) < height
        ):
            raise MapError(
                f"{path}: line {number} lies off this {width} x {height} map; "
                f"it was written for one of {map_width} x {map_height}"
            )
        queries.append(query)
    return queries
