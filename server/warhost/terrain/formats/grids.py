"""Maps with one character a cell: Moving AI benchmarks and typed text grids."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.terrain.formats.reading import check_size
from warhost.terrain.formats.shapes import rectangle
from warhost.terrain.mapfile import Ground, MapError, MapFile, MapObject


class Symbol(NamedTuple):
    ground: str = ""
    blocks: bool = False


class Row(NamedTuple):
    line: int
    text: str


MOVING_AI_SYMBOLS = {
    ".": Symbol(),
    "G": Symbol(),
    "S": Symbol("swamp"),
    "@": Symbol(blocks=True),
    "O": Symbol(blocks=True),
    "T": Symbol("trees", blocks=True),
    "W": Symbol("water", blocks=True),
}
TEXT_SYMBOLS = {
    ".": Symbol(),
    "=": Symbol("road"),
    "#": Symbol("wall", blocks=True),
    "~": Symbol("water", blocks=True),
    "T": Symbol("trees", blocks=True),
}
MOVING_AI_HEADER_LINES = 4
LEGEND_LINE = re.compile(r"([A-Za-z0-9])\s*:\s*(.+)")


def read_moving_ai(text: str) -> MapFile:
    rows = _rows_of(text)
    header = " ".join(row.text for row in rows[:MOVING_AI_HEADER_LINES]).lower()
    sides = dict(re.findall(r"\b(width|height)\s+([0-9]{1,18})\b", header))
    if len(sides) != 2 or not header.endswith(" map"):
        raise MapError(
            "a Moving AI map starts with the lines 'type octile', 'height H', 'width W' and 'map'"
        )
    width, height = int(sides["width"]), int(sides["height"])
    check_size(width, height)
    rows = rows[MOVING_AI_HEADER_LINES:]
    if len(rows) != height:
        hint = "; the file may be truncated" if len(rows) < height else ""
        raise MapError(f"the header says {height} rows, but there are {len(rows)}{hint}")
    return _map_of(_characters(rows, width, MOVING_AI_SYMBOLS), MOVING_AI_SYMBOLS)


def read_text_grid(text: str) -> MapFile:
    """Read a grid whose places are letters, each named by a line such as `A: Old Bridge`."""
    rows: list[Row] = []
    legend: dict[str, Row] = {}
    for row in _rows_of(text):
        if not (entry := LEGEND_LINE.fullmatch(row.text)):
            rows.append(row)
        elif entry[1] in TEXT_SYMBOLS or entry[1] in legend:
            raise MapError(f"line {row.line}: {entry[1]!r} is taken; choose another letter")
        else:
            legend[entry[1]] = Row(row.line, entry[2])
    width = len(rows[0].text) if rows else 0
    check_size(width, len(rows))
    symbols = TEXT_SYMBOLS | dict.fromkeys(legend, Symbol())
    characters = _characters(rows, width, symbols)
    places = tuple(_place(characters, letter, entry) for letter, entry in legend.items())
    return replace(_map_of(characters, symbols), objects=places)


def _rows_of(text: str) -> list[Row]:
    lines = enumerate(map(str.strip, text.splitlines()), start=1)
    return [Row(number, line) for number, line in lines if line]


def _characters(
    rows: Sequence[Row], width: int, symbols: Mapping[str, Symbol]
) -> NDArray[np.uint8]:
    stranger = re.compile(f"[^{re.escape(''.join(symbols))}]")
    for y, row in enumerate(rows):
        if found := stranger.search(row.text):
            raise MapError(
                f"line {row.line}: unknown symbol {found[0]!r} in cell ({found.start()}, {y}); "
                f"choose from {' '.join(symbols)}"
            )
        if len(row.text) != width:
            raise MapError(f"line {row.line}: the row has {len(row.text)} cells, not {width}")
    joined = "".join(row.text for row in rows).encode("ascii")
    return np.frombuffer(joined, np.uint8).reshape(len(rows), width)


def _map_of(characters: NDArray[np.uint8], symbols: Mapping[str, Symbol]) -> MapFile:
    names = list(dict.fromkeys(["", *(symbol.ground for symbol in symbols.values())]))
    blocks, ground = np.zeros(128, np.bool_), np.zeros(128, np.uint8)
    for character, symbol in symbols.items():
        blocks[ord(character)] = symbol.blocks
        ground[ord(character)] = names.index(symbol.ground)
    blocking = " ".join(character for character, symbol in symbols.items() if symbol.blocks)
    return MapFile(
        blocked=blocks[characters],
        ground=ground[characters],
        grounds=tuple(map(Ground, names)),
        collision=f"symbols {blocking}",
    )


def _place(characters: NDArray[np.uint8], letter: str, entry: Row) -> MapObject:
    ys, xs = np.nonzero(characters == ord(letter))
    if not len(xs):
        raise MapError(f"line {entry.line}: {letter!r} ({entry.text}) is nowhere on the grid")
    left, top = float(xs.min()), float(ys.min())
    if len(xs) == 1:
        return MapObject(entry.text, "", "", "point", ((left + 0.5, top + 0.5),))
    outline = rectangle(left, top, float(xs.max()) + 1 - left, float(ys.max()) + 1 - top)
    return MapObject(entry.text, "", "", "area", outline)
