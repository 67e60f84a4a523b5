"""Builds every player's snapshot: what is near them, as changes to what they were last sent."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Indexes, Ints
from warhost.shard.combat_views import NO_STRIKE, Chains, add_statuses, add_strikes, link_strikes
from warhost.shard.draft import NO_SLOT_YET, OUT_OF_VIEW, ROW_BYTES, SENT, Draft, Sent, new_draft
from warhost.world.bodies import GENERATION, NOBODY, Bodies, Body, State
from warhost.world.combat import Strikes
from warhost.world.fighters import energy_of
from warhost.world.kinds import Kinds
from warhost.world.neighbours import Found, Grid, gather, keep_nearest, new_grid, rebuild
from warhost.world.population import Population
from warhost.world.world import World
from warhost_protocol import layout
from warhost_protocol.layout import FULL_ENERGY, FULL_HEALTH, MOST_IN_VIEW, SNAPSHOT, UNITS_PER_M

BATCH = 64  # players a call, so that the buffer stays small and in cache
LONGEST_MOVE = 127  # further than this, an entity leaves and enters again


class Views:
    def __init__(self, world: World) -> None:
        self._world = world
        height, width = world.tables.terrain.cost.shape
        self._grid = new_grid(width, height, world.capacity)
        players = world.capacity - world.npcs
        self._sent = np.zeros(players * MOST_IN_VIEW, SENT)
        self._slots_used = np.zeros(players, np.int32)
        self._slot_of = np.zeros(world.capacity, np.int32)
        self._chains = Chains(
            np.full(world.capacity, NO_STRIKE, np.int32),
            np.zeros(len(world.volley.strikes), np.int32),
        )
        self._draft = new_draft()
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
        link_strikes(world.strikes, self._chains)
        for first in range(0, len(rows), BATCH):
            batch = all_rows[first : first + BATCH]
            _write_snapshots(
                batch,
                world.npcs,
                self._sent,
                self._slots_used,
                world.people,
                world.strikes,
                self._chains,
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
        self._chains.first[world.strikes["target"]] = NO_STRIKE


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
    sent: Sent, rows: Indexes, people: Population, slot_of: Ints, draft: Draft
) -> int:
    """Give each a slot, and return one more than the highest given."""
    bodies, kinds, afflictions, enters, slot = people.bodies, people.kinds, people.afflictions, 0, 0
    for row in rows:
        if slot_of[row] != NO_SLOT_YET:
            continue
        while sent[slot].id != NOBODY:
            slot += 1
        body, last, enter = bodies[row], sent[slot], draft.enters[enters]
        last.x, last.y, last.health = enter.x, enter.y, enter.health = _as_sent(body, kinds)
        last.id, last.intent = enter.id, enter.intent = body.id, body.intent
        enter.slot, enter.archetype, enter.faction = slot, body.archetype, body.faction
        has_status = people.fighters[row].casting or afflictions.counts[row] > 0
        last.revision = (afflictions.revisions[row] - has_status) & 255
        slot_of[row] = slot = slot + 1
        enters += 1
    draft.header[0].enters = enters
    return slot


@kernel
def _write_snapshots(
    players: Ints,
    first_player: int,
    all_sent: Sent,
    slots_used: Ints,
    people: Population,
    strikes: Strikes,
    chains: Chains,
    grid: Grid,
    found: Found,
    slot_of: Ints,
    draft: Draft,
    out: NDArray[np.uint8],
    ends: Ints,
    view_m: float,
    tick: int,
) -> None:
    bodies, kinds, header, end = people.bodies, people.kinds, draft.header[0], 0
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
            slots_used[player], _add_newcomers(sent, rows, people, slot_of, draft)
        )
        add_strikes(rows, strikes, chains, slot_of, draft)
        add_statuses(rows, people, sent, slot_of, draft, tick)
        kind = kinds[bodies[me].archetype]
        energy = energy_of(people.energies[me], kind, tick) / max(kind.max_energy, 1e-9)
        header.energy = int(energy * FULL_ENERGY)
        for row in rows:
            slot_of[row] = OUT_OF_VIEW

        counts = (
            np.uint8(1),
            header.leaves,
            header.enters,
            header.moves,
            header.changes,
            header.strikes,
            header.statuses,
        )
        for part in range(len(ROW_BYTES)):
            for byte in range(counts[part] * ROW_BYTES[part]):
                out[end + byte] = draft.raw[part, byte]
            end += int(counts[part]) * ROW_BYTES[part]
        ends[index] = end
