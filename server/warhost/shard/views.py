"""Builds every player's snapshot: what is near them, as changes to what they were last sent."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Indexes, Ints, record
from warhost.world.bodies import GENERATION, NOBODY, Bodies, Body, State
from warhost.world.combat import Strikes
from warhost.world.kinds import Kinds
from warhost.world.neighbours import Found, Grid, gather, keep_nearest, new_grid, rebuild
from warhost.world.world import World
from warhost_protocol import layout
from warhost_protocol.layout import FULL_HEALTH, MOST_IN_VIEW, SNAPSHOT, UNITS_PER_M

BATCH = 64  # players a call, so that the buffer stays small and in cache
LONGEST_MOVE = 127  # further than this, an entity leaves and enters again
OUT_OF_VIEW, NO_SLOT_YET = 0, -1  # in `slot_of`, where slots count from 1
NO_STRIKE = -1
PART_BYTES = MOST_IN_VIEW * max(each.itemsize for each in layout.SECTIONS)
ROW_BYTES = tuple(each.itemsize for each in (layout.HEADER, *layout.SECTIONS))

SENT = record(id=np.int64, x=np.uint16, y=np.uint16, intent=np.uint16, health=np.uint8)

Sent = Annotated[NDArray[Any], SENT]


class Draft(NamedTuple):
    """One snapshot's parts while it is written. `raw` is the same memory, a line to a part."""

    header: Annotated[NDArray[Any], layout.HEADER]
    leaves: Annotated[NDArray[Any], layout.LEAVE]
    enters: Annotated[NDArray[Any], layout.ENTER]
    moves: Annotated[NDArray[Any], layout.MOVE]
    changes: Annotated[NDArray[Any], layout.CHANGE]
    strikes: Annotated[NDArray[Any], layout.STRIKE]
    raw: Annotated[NDArray[np.uint8], 2]


class Views:
    def __init__(self, world: World) -> None:
        self._world = world
        height, width = world.tables.terrain.cost.shape
        self._grid = new_grid(width, height, world.capacity)
        players = world.capacity - world.npcs
        self._sent = np.zeros(players * MOST_IN_VIEW, SENT)
        self._slots_used = np.zeros(players, np.int32)
        self._slot_of = np.zeros(world.capacity, np.int32)
        self._strike_of = np.full(world.capacity, NO_STRIKE, np.int32)
        raw = np.zeros((len(ROW_BYTES), PART_BYTES), np.uint8)
        layouts = (layout.HEADER, *layout.SECTIONS)
        parts = [
            np.frombuffer(line, each, MOST_IN_VIEW) for line, each in zip(raw, layouts, strict=True)
        ]
        self._draft = Draft._make([*parts, raw])
        self._out = np.zeros(BATCH * layout.LARGEST_SNAPSHOT, np.uint8)
        self._ends = np.zeros(BATCH, np.int32)

    def reset(self, row: int) -> None:
        """Forget what a player was sent, so that their next snapshot is whole."""
        player = row - self._world.npcs
        self._sent[player * MOST_IN_VIEW :][:MOST_IN_VIEW] = 0
        self._slots_used[player] = 0

    def snapshots(self, rows: Sequence[int]) -> Iterator[bytes]:
        """One for each of these players, which must then be sent."""
        if not rows:
            return
        world, all_rows = self._world, np.array(rows, np.int32)
        rebuild(self._grid, world.bodies, True)
        self._strike_of[world.strikes["source"]] = np.arange(len(world.strikes))
        for first in range(0, len(rows), BATCH):
            batch = all_rows[first : first + BATCH]
            _write_snapshots(
                batch,
                world.npcs,
                self._sent,
                self._slots_used,
                world.bodies,
                world.tables.kinds,
                world.strikes,
                self._strike_of,
                self._grid,
                world.found,
                self._slot_of,
                self._draft,
                self._out,
                self._ends,
                world.tables.players.view,
                world.tick,
            )
            ends = self._ends[: len(batch)].tolist()
            written = self._out[: ends[-1]].tobytes()
            yield from (written[start:end] for start, end in zip([0, *ends], ends, strict=False))
        self._strike_of[world.strikes["source"]] = NO_STRIKE


@inlined
def _as_sent(body: Body, kinds: Kinds) -> tuple[int, int, int]:
    health = math.ceil(body.health / kinds[body.archetype].max_health * FULL_HEALTH)
    return int(body.x * UNITS_PER_M), int(body.y * UNITS_PER_M), min(health, FULL_HEALTH)


@inlined
def _update_known(sent: Sent, bodies: Bodies, kinds: Kinds, slot_of: Ints, draft: Draft) -> None:
    header, leaves, moves, changes = draft.header[0], 0, 0, 0
    for slot in range(len(sent)):
        last = sent[slot]
        if last.id == NOBODY:
            continue
        row = last.id & (GENERATION - 1)
        body = bodies[row]
        x, y, health = _as_sent(body, kinds)
        dx, dy = x - int(last.x), y - int(last.y)
        if (
            slot_of[row] == OUT_OF_VIEW
            or body.id != last.id
            or max(abs(dx), abs(dy)) > LONGEST_MOVE
        ):
            draft.leaves[leaves].slot, last.id = slot, NOBODY
            leaves += 1
            continue
        slot_of[row] = slot + 1
        move, change = draft.moves[moves], draft.changes[changes]
        move.slot, move.dx, move.dy = slot, dx, dy
        change.slot, change.health, change.intent = slot, health, body.intent
        moves += (dx != 0) | (dy != 0)
        changes += (health != last.health) | (body.intent != last.intent)
        last.x, last.y, last.health, last.intent = x, y, health, body.intent
    header.leaves, header.moves, header.changes = leaves, moves, changes


@inlined
def _add_newcomers(
    sent: Sent, rows: Indexes, bodies: Bodies, kinds: Kinds, slot_of: Ints, draft: Draft
) -> int:
    """Give each a slot, and return one more than the highest given."""
    enters = slot = 0
    for row in rows:
        if slot_of[row] != NO_SLOT_YET:
            continue
        while sent[slot].id != NOBODY:
            slot += 1
        body, last, enter = bodies[row], sent[slot], draft.enters[enters]
        last.x, last.y, last.health = enter.x, enter.y, enter.health = _as_sent(body, kinds)
        last.id, last.intent = enter.id, enter.intent = body.id, body.intent
        enter.slot, enter.archetype, enter.faction = slot, body.archetype, body.faction
        slot_of[row] = slot = slot + 1
        enters += 1
    draft.header[0].enters = enters
    return slot


@inlined
def _add_strikes(
    rows: Indexes, strikes: Strikes, strike_of: Ints, slot_of: Ints, draft: Draft
) -> None:
    count = 0
    for row in rows:
        if strike_of[row] != NO_STRIKE and slot_of[strikes[strike_of[row]].target] != OUT_OF_VIEW:
            strike, shown = strikes[strike_of[row]], draft.strikes[count]
            shown.source, shown.target = slot_of[row] - 1, slot_of[strike.target] - 1
            shown.ability = strike.ability
            count += 1
    draft.header[0].strikes = count


@kernel
def _write_snapshots(
    players: Ints,
    first_player: int,
    all_sent: Sent,
    slots_used: Ints,
    bodies: Bodies,
    kinds: Kinds,
    strikes: Strikes,
    strike_of: Ints,
    grid: Grid,
    found: Found,
    slot_of: Ints,
    draft: Draft,
    out: NDArray[np.uint8],
    ends: Ints,
    view_m: float,
    tick: int,
) -> None:
    header, end = draft.header[0], 0
    header.kind, header.tick = SNAPSHOT, tick
    for index in range(len(players)):
        me, player = players[index], players[index] - first_player
        count = gather(grid, bodies[me].x, bodies[me].y, view_m, found)
        if bodies[me].state == State.GONE:  # their corpse has faded, but they still see themselves
            found.rows[count], count = me, count + 1
        for each in range(count):
            found.squared_m[each] = -1 if found.rows[each] == me else found.squared_m[each]
        rows = found.rows[: keep_nearest(found, count, MOST_IN_VIEW)]
        for row in rows:
            slot_of[row] = NO_SLOT_YET

        sent = all_sent[player * MOST_IN_VIEW : (player + 1) * MOST_IN_VIEW]
        _update_known(sent[: slots_used[player]], bodies, kinds, slot_of, draft)
        slots_used[player] = max(
            slots_used[player], _add_newcomers(sent, rows, bodies, kinds, slot_of, draft)
        )
        _add_strikes(rows, strikes, strike_of, slot_of, draft)
        for row in rows:
            slot_of[row] = OUT_OF_VIEW

        counts = (
            np.uint8(1),
            header.leaves,
            header.enters,
            header.moves,
            header.changes,
            header.strikes,
        )
        for part in range(len(ROW_BYTES)):
            for byte in range(counts[part] * ROW_BYTES[part]):
                out[end + byte] = draft.raw[part, byte]
            end += int(counts[part]) * ROW_BYTES[part]
        ends[index] = end
