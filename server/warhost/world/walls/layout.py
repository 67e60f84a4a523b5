"""Cuts walls into sections, and the map into the wards that they keep apart."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph

from warhost.core.records import ByteTable, IntTable, record, table
from warhost.core.schema import Names
from warhost.terrain.ground import SOLID, Terrain, closed_off
from warhost.terrain.jumps import Jumps, build_jumps
from warhost.terrain.lines import mean_along
from warhost.terrain.mapfile import Point
from warhost.terrain.places import Place
from warhost.world.walls.schema import WallSpec

NO_SECTION, NO_WARD = -1, 0
APART = 255  # the hops between two wards that no sections join
MOST_SECTIONS = 2000
GATE_WITHIN_M = 3  # of its wall

SECTION = record(
    wall=np.int32,
    climbing=np.int32,  # an effect
    first_cell=np.int32,
    cell_count=np.int32,
    x=np.float32,  # where its body stands
    y=np.float32,
    inner=np.int32,  # wards, which are the same where it runs along a cliff
    outer=np.int32,
    inner_x=np.float32,  # its foot on each side
    inner_y=np.float32,
    outer_x=np.float32,
    outer_y=np.float32,
    is_gate=np.bool_,
)

Section = Annotated[Any, SECTION]
Sections = Annotated[NDArray[Any], SECTION]
Cell = tuple[int, int]


class WallError(ValueError):
    def __init__(self, wall: str, key: str | None, message: str) -> None:
        super().__init__(message)
        self.wall, self.key = wall, key


class Run(NamedTuple):
    wall: int
    is_gate: bool
    cells: list[Cell]


@dataclass(frozen=True)
class Layout:
    specs: Mapping[str, WallSpec]
    sections: Sections  # wall by wall, in order along each
    cells: IntTable  # [cell, x or y], section by section
    section_at: Annotated[NDArray[np.int16], 2]
    ground: Terrain  # with every section solid, whether or not it stands
    jumps: Jumps
    wards: IntTable  # [y, x]: NO_WARD in a wall, and wherever no wall can be walked to
    hops: ByteTable  # [ward, ward]: the walls between them
    keeps: list[int]  # by wall: the ward that its site is in
    digest: str

    @cached_property
    def enclosed(self) -> frozenset[int]:
        """The wards that are behind a wall."""
        inner, outer = self.sections["inner"], self.sections["outer"]
        return frozenset(inner[inner != outer].tolist())

    def ward_at(self, x: float, y: float) -> int:
        return int(self.wards.item(int(y), int(x)))

    def ends_of(self, section: int) -> list[list[float]]:
        """Of the straight line that covers its cells."""
        first, count = self.sections[["first_cell", "cell_count"]][section].item()
        start, stop = self.cells[[first, first + count - 1]] + 0.5
        it = self.sections[section]
        across = np.array([it["y"] - it["inner_y"], it["inner_x"] - it["x"]])
        step = (stop - start) / (count - 1) if count > 1 else across
        return [(start - step / 2).round(2).tolist(), (stop + step / 2).round(2).tolist()]

    def off_the_foot(self, section: int, side: str, metres: float) -> Point:
        """Straight out from a section, for as much of that distance as the ground is open."""
        it, (height, width) = self.sections[section], self.wards.shape
        x, y = float(it[f"{side}_x"]), float(it[f"{side}_y"])
        dx, dy = x - float(it["x"]), y - float(it["y"])
        for out in range(int(metres), 0, -1):
            far_x, far_y = x + dx * out, y + dy * out
            is_on_map = 0 <= far_x < width and 0 <= far_y < height
            if is_on_map and mean_along(self.ground.cost, x, y, far_x, far_y) < np.inf:
                return far_x, far_y
        return x, y

    def of_wall(self, wall: int) -> NDArray[np.intp]:
        return np.flatnonzero(self.sections["wall"] == wall)


def lay_out(
    specs: Mapping[str, WallSpec], places: Mapping[str, Place], terrain: Terrain, names: Names
) -> Layout:
    """Raises WallError for the first wall that cannot stand."""
    section_at = np.full(terrain.cost.shape, NO_SECTION, np.int16)
    runs: list[Run] = []
    for wall, (name, spec) in enumerate(specs.items()):
        for run in _cut(wall, name, spec, places, (terrain.cost != SOLID) & (section_at < 0)):
            if len(runs) == MOST_SECTIONS:
                raise WallError(name, None, f"a world may have {MOST_SECTIONS:,} sections of wall")
            xs, ys = zip(*run.cells, strict=True)
            section_at[ys, xs] = len(runs)
            runs.append(run)
    ground = closed_off(terrain, section_at >= 0)
    crossings = [_crossing(run.cells, ground.island) for run in runs]
    touched = sorted({island for _, feet in crossings for island in feet})
    numbers = np.full(ground.island.max() + 1, NO_WARD, np.int32)
    numbers[touched] = np.arange(len(touched)) + 1
    hops = _count_hops([numbers[list(feet)].tolist() for _, feet in crossings], len(touched) + 1)
    wards = np.ascontiguousarray(numbers[ground.island])
    sites = [places[it.site].anchor(terrain) for it in specs.values()]
    keeps = [wards.item(int(y), int(x)) for x, y in sites]
    effects = [names.index("effect", it.climbing) for it in specs.values()]
    sections = table(
        SECTION,
        (
            {"wall": run.wall, "is_gate": run.is_gate, "climbing": effects[run.wall]}
            | _sides(middle, list(feet.values()), wards, hops[keeps[run.wall]])
            for run, (middle, feet) in zip(runs, crossings, strict=True)
        ),
    )
    sections["cell_count"] = [len(run.cells) for run in runs]
    sections["first_cell"] = sections["cell_count"].cumsum() - sections["cell_count"]
    _check_that_they_enclose(specs, sections, hops, keeps)
    for (name, spec), site in zip(specs.items(), sites, strict=True):
        if places[name].shape == "area" and places[name].gap(*site) > 0:
            raise WallError(name, "site", f"{spec.site!r} lies outside this wall's area")
    cells = np.array([cell for run in runs for cell in run.cells], np.int32)
    digest = hashlib.sha256(repr((runs, keeps)).encode()).hexdigest()[:16]
    jumps = build_jumps(ground.cost)
    return Layout(specs, sections, cells, section_at, ground, jumps, wards, hops, keeps, digest)


def _cut(
    wall: int, name: str, spec: WallSpec, places: Mapping[str, Place], is_free: NDArray[np.bool_]
) -> Iterator[Run]:
    place = places[name]
    if place.shape == "point":
        raise WallError(name, None, "a wall needs a `line` or an `area` to follow, not a point")
    sides = {cell: side for cell, side in _trace(place) if _is_in(is_free, cell)}
    if not sides:
        raise WallError(name, None, "there is no open ground along it")
    gateways: dict[Cell, str] = {}
    for gate in spec.gates:
        x, y = places[gate].centre
        gaps = {cell: math.dist(cell, (x - 0.5, y - 0.5)) for cell in sides if cell not in gateways}
        nearest = sorted(gaps, key=gaps.__getitem__)[: round(spec.gate_width)]
        if not nearest or gaps[nearest[0]] > GATE_WITHIN_M:
            raise WallError(name, "gates", f"{gate!r} is not within {GATE_WITHIN_M} m of the wall")
        within_m = gaps[nearest[0]] + spec.gate_width
        gateways |= {cell: gate for cell in nearest if gaps[cell] < within_m}
    ring = list(sides)
    first = next((at for at, cell in enumerate(ring) if cell not in gateways), 0)
    ring = ring[first:] + ring[:first]  # or a gate at the first corner would be cut in two
    for key, alike in groupby(ring, lambda cell: gateways.get(cell, sides[cell])):
        for cells in _unbroken(list(alike)):
            is_gate = isinstance(key, str)
            count = 1 if is_gate else math.ceil(len(cells) / spec.section_length)
            ends = [len(cells) * part // count for part in range(count + 1)]
            yield from (Run(wall, is_gate, cells[start:stop]) for start, stop in pairwise(ends))


def _trace(place: Place) -> Iterator[tuple[Cell, int]]:
    """Each cell once, with the side of the outline that it is on. Corners touch, at the least."""
    closing = place.points[:1] if place.shape == "area" else ()
    corners, seen = [(int(x), int(y)) for x, y in place.points + closing], set()
    for side, ((x0, y0), (x1, y1)) in enumerate(pairwise(corners)):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            cell = x0 + round((x1 - x0) * step / steps), y0 + round((y1 - y0) * step / steps)
            if cell not in seen:
                seen.add(cell)
                yield cell, side


def _is_in(marked: NDArray[Any], cell: Cell) -> bool:
    (height, width), (x, y) = marked.shape, cell
    return 0 <= x < width and 0 <= y < height and bool(marked[y, x])


def _unbroken(cells: list[Cell]) -> list[list[Cell]]:
    breaks = [at + 1 for at, pair in enumerate(pairwise(cells)) if math.dist(*pair) > 1.5]
    return [cells[start:stop] for start, stop in pairwise([0, *breaks, len(cells)])]


def _crossing(cells: list[Cell], islands: IntTable) -> tuple[Cell, dict[int, Cell]]:
    """The cell nearest the middle that has two islands beside it, and a cell of each."""

    def beside(cell: Cell) -> dict[int, Cell]:
        x, y = cell
        around = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        feet = {int(islands[it[::-1]]): it for it in around if _is_in(islands, it)}
        return dict(list(feet.items())[:2])

    central_first = sorted(cells, key=lambda it: abs(cells.index(it) - (len(cells) - 1) / 2))
    middle = max(central_first, key=lambda it: len(beside(it)))
    return middle, beside(middle)


def _count_hops(pairs: Sequence[list[int]], wards: int) -> ByteTable:
    joined = np.zeros((wards, wards))
    for pair in (it for it in pairs if len(it) == 2):
        joined[pair[0], pair[1]] = 1
    hops = csgraph.shortest_path(joined, directed=False, unweighted=True)
    return np.ascontiguousarray(hops.clip(max=APART), np.uint8)


def _sides(middle: Cell, feet: list[Cell], wards: IntTable, depths: NDArray[Any]) -> dict[str, Any]:
    """The inner side is the one with fewer walls between it and the site."""
    feet = sorted(feet, key=lambda it: depths[wards[it[::-1]]]) or [middle]
    fields: dict[str, Any] = {"x": middle[0] + 0.5, "y": middle[1] + 0.5}
    for side, (x, y) in (("inner", feet[0]), ("outer", feet[-1])):
        fields |= {side: wards[y, x], f"{side}_x": x + 0.5, f"{side}_y": y + 0.5}
    return fields


def _check_that_they_enclose(
    specs: Mapping[str, WallSpec], sections: Sections, hops: ByteTable, keeps: list[int]
) -> None:
    for wall, (name, spec) in enumerate(specs.items()):
        own = sections[(sections["wall"] == wall) & (sections["inner"] != sections["outer"])]
        if not len(own):
            hint = "close it, or end it at cliffs, water or the edge of the map"
            raise WallError(name, None, f"it can be walked round; {hint}")
        if hops[keeps[wall], own["inner"]].min() == APART:
            raise WallError(name, "site", f"{spec.site!r} is in a wall, or cut off from this one")
