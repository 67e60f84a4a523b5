"""Which rows each copy of each spawn holds. Through an edit, all that stay keep their rows."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import Ints, record
from warhost.rules.dice import Purpose, draw
from warhost.terrain.ground import are_walkable
from warhost.world.tables import WorldTables

BAND_M = 32  # groups take their rows band by band, so that neighbours are close in memory
SPARE_ROWS = 256  # players' rows follow NPCs', so they get new ids if NPCs outgrow these

SEAT = record(
    spawn=np.int32, ordinal=np.int32, first_row=np.int32, rows=np.int32, x=np.float32, y=np.float32
)

Seats = Annotated[NDArray[Any], SEAT]


class Group(NamedTuple):
    """One copy of a spawn: its members hold consecutive rows."""

    spawn: int
    x: float
    y: float
    rows: range


@dataclass(frozen=True)
class Seating:
    seats: Seats  # in order of their rows
    spawns: list[str]  # their keys
    outlines: list[str]  # of their places
    first_player: int
    capacity: int

    def groups(self, wanted: list[bool], among: NDArray[np.bool_] | bool = True) -> list[Group]:
        """Those that have members, of the spawns that are `wanted`."""
        are_wanted = np.array(wanted, bool)[self.seats["spawn"]] & among
        seats = self.seats[are_wanted & (self.seats["rows"] > 0)]
        return [
            Group(spawn, x, y, range(first, first + rows))
            for spawn, _, first, rows, x, y in seats.tolist()
        ]

    def first_rows(self, spawn: int) -> list[int]:
        return list(map(int, self.seats["first_row"][self.seats["spawn"] == spawn]))

    def by_row(self) -> Ints:
        """Each NPC row's seat, or -1."""
        counts, seats = self.seats["rows"], np.full(self.first_player, -1, np.int32)
        offsets = (self.seats["first_row"] - (counts.cumsum() - counts)).repeat(counts)
        seats[offsets + np.arange(len(offsets))] = np.arange(len(counts)).repeat(counts)
        return seats

    def shared_with(self, other: "Seating") -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The seats that both have: where in this one, and where in the other."""
        numbers = {key: index for index, key in enumerate(self.spawns)}
        renumbered = np.array([numbers.get(key, -1) for key in other.spawns], np.int64)
        counts = np.bincount(self.seats["spawn"], minlength=len(self.spawns) + 1)
        starts, where = counts.cumsum() - counts, np.zeros(len(self.seats), np.intp)
        where[starts[self.seats["spawn"]] + self.seats["ordinal"]] = np.arange(len(where))
        spawns, ordinals = renumbered[other.seats["spawn"]], other.seats["ordinal"]
        theirs = np.flatnonzero(ordinals < counts[spawns])
        return where[starts[spawns[theirs]] + ordinals[theirs]], theirs


NOBODY_SEATED = Seating(np.zeros(0, SEAT), [], [], 0, 0)


def seat(
    tables: WorldTables, seed: int, before: Seating = NOBODY_SEATED, spare: int = 0
) -> Seating:
    counts = np.array([spawn.count for spawn in tables.spawns], np.intp)
    seats = np.zeros(counts.sum(), SEAT)
    seats["spawn"] = spawns = np.arange(len(counts)).repeat(counts)
    seats["ordinal"] = np.arange(len(seats)) - (counts.cumsum() - counts)[spawns]
    seats["rows"] = np.array([sum(it.roster.values()) for it in tables.spawns], np.intp)[spawns]
    outlines = [tables.places[it.at].outline for it in tables.spawns]
    now, was = Seating(seats, tables.spawn_keys, outlines, 0, 0).shared_with(before)
    seats["first_row"], kept = -1, before.seats[was]
    for field in ("first_row", "x", "y"):
        seats[field][now] = kept[field]

    former = dict(zip(before.spawns, before.outlines, strict=True))
    unmoved = [former.get(key) == it for key, it in zip(tables.spawn_keys, outlines, strict=True)]
    is_placed = np.array(unmoved, bool)[spawns] & (seats["first_row"] >= 0)
    is_placed &= are_walkable(tables.terrain, seats["x"], seats["y"])
    _place(tables, seed, seats, np.flatnonzero(~is_placed))
    end = _give_rows(seats)
    first_player = before.first_player
    if end > first_player or not before.capacity:
        first_player = end + (SPARE_ROWS if before.capacity else spare)
    players = max(tables.players.limit, before.capacity - before.first_player)
    in_order = seats[np.argsort(seats["first_row"], kind="stable")]
    return Seating(
        in_order, tables.spawn_keys, outlines, first_player, max(first_player + players, 1)
    )


def _place(tables: WorldTables, seed: int, seats: Seats, unplaced: NDArray[np.intp]) -> None:
    """A spawn's copies are dealt out among all the objects of its place's name."""
    rolls, spawns = np.zeros(len(seats)), seats["spawn"][unplaced]
    if len(unplaced):
        _roll(seats, seed, rolls)
    for copies in filter(len, np.split(unplaced, np.flatnonzero(np.diff(spawns)) + 1)):
        place = tables.places[tables.spawns[seats["spawn"][copies[0]]].at]
        footings = [it.footing(tables.terrain) for it in (place, *place.namesakes)]
        footings = [cells for cells in footings if len(cells[0])]
        for turn, (xs, ys) in enumerate(footings):
            dealt = copies[seats["ordinal"][copies] % len(footings) == turn]
            cells = (rolls[dealt] * len(xs)).astype(np.intp)
            seats["x"][dealt], seats["y"][dealt] = xs[cells] + 0.5, ys[cells] + 0.5


@kernel
def _roll(seats: Seats, seed: int, rolls: NDArray[np.float64]) -> None:
    for index in range(len(seats)):
        rolls[index] = draw(seed, seats[index].spawn, Purpose.PLACE, seats[index].ordinal)


def _give_rows(seats: Seats) -> int:
    """To those who have none, in any gaps first. Returns the row after the last."""
    firsts, sizes = seats["first_row"], seats["rows"]
    seated, waiting = np.flatnonzero(firsts >= 0), np.flatnonzero(firsts < 0)
    waiting = waiting[np.lexsort((seats["x"][waiting], seats["y"][waiting] // BAND_M))]
    seated = seated[sizes[seated] > 0]
    gap_ends = np.append(np.sort(firsts[seated]), 2**31 - 1)
    gap_starts = np.append(0, np.sort(firsts[seated] + sizes[seated]))
    is_gap, needed = gap_ends > gap_starts, np.append(0, sizes[waiting].cumsum())
    done = 0
    for start, end in zip(gap_starts[is_gap].tolist(), gap_ends[is_gap].tolist(), strict=True):
        fit = int(needed.searchsorted(needed[done] + end - start, "right")) - 1
        firsts[waiting[done:fit]], done = start + needed[done:fit] - needed[done], fit
        if done == len(waiting):
            break
    return int((firsts + sizes).max(initial=0))
