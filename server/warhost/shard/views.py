"""Builds every player's snapshot: what is near them, as changes to what they were last sent."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, routine
from warhost.core.records import Bytes, ByteTable, Indexes, Ints
from warhost.shard.combat_views import (
    NO_STRIKE,
    Chains,
    add_own_state,
    add_statuses,
    add_strikes,
    link_strikes,
)
from warhost.shard.deltas import add_newcomers, update_known
from warhost.shard.draft import NO_SLOT_YET, OUT_OF_VIEW, Draft, copy_out, new_draft
from warhost.shard.interest import choose_seen
from warhost.shard.looks import LOOK, Looks, refresh
from warhost.world.bodies import NOBODY, row_of
from warhost.world.combat import Strikes
from warhost.world.kinds import MOST_ABILITIES
from warhost.world.neighbours import Found, Grid, new_grid, rebuild
from warhost.world.population import Population
from warhost.world.world import World
from warhost_protocol.layout import LARGEST_SNAPSHOT, LONGEST_NAME, MOST_IN_VIEW, SNAPSHOT

BATCH = 64  # players a call, so that what is written is still in cache when it is sent


class Gallery(NamedTuple):
    # By player: what they were last sent.
    sent: Looks
    slots_used: Ints
    cooldowns: Annotated[NDArray[np.int64], 2]
    # By row.
    looks: Looks
    circles: Ints
    name_lines: Ints
    slot_of: Ints

    names: ByteTable  # each line is a length and that many bytes; the first is empty
    stances: ByteTable
    grid: Grid
    found: Found
    chains: Chains
    draft: Draft
    first_player: int
    view_m: float


class Views:
    def __init__(self, world: World, givers: Mapping[int, str]) -> None:
        """`givers` has their names by row."""
        self._world, self.entities_shown = world, 0
        height, width = world.tables.terrain.cost.shape
        rows, players = world.capacity, world.capacity - world.npcs
        self._gallery = gallery = Gallery(
            sent=np.zeros(players * MOST_IN_VIEW, LOOK),
            slots_used=np.zeros(players, np.int32),
            cooldowns=np.zeros((players, MOST_ABILITIES), np.int64),
            looks=np.zeros(rows, LOOK),
            circles=np.zeros(rows, np.int32),
            name_lines=np.zeros(rows, np.int32),
            slot_of=np.zeros(rows, np.int32),
            names=np.zeros((1 + len(givers) + players, 1 + LONGEST_NAME), np.uint8),
            stances=world.stances,
            grid=new_grid(width, height, rows),
            found=world.found,
            chains=Chains(
                np.full(rows, NO_STRIKE, np.int32), np.zeros(len(world.volley.strikes), np.int32)
            ),
            draft=new_draft(),
            first_player=world.npcs,
            view_m=float(world.tables.players.view),
        )
        gallery.name_lines[[*givers, *range(world.npcs, rows)]] = range(1, len(gallery.names))
        for row, name in givers.items():
            gallery.circles[row] = -1
            self.set_name(row, name)
        self._out = np.zeros(BATCH * LARGEST_SNAPSHOT, np.uint8)
        self._ends = np.zeros(BATCH, np.int32)

    def set_name(self, row: int, name: str) -> None:
        data = name.encode()[:LONGEST_NAME].decode(errors="ignore").encode()
        self._gallery.names[self._gallery.name_lines[row], : 1 + len(data)] = [len(data), *data]

    def set_party(self, row: int, number: int) -> None:
        """Those with the same number, above 0, always see each other within their view."""
        self._gallery.circles[row] = number

    def reset(self, row: int) -> None:
        """Forget what a player was sent, so that their next snapshot is whole."""
        gallery, player = self._gallery, row - self._world.npcs
        gallery.sent["id"][player * MOST_IN_VIEW :][:MOST_IN_VIEW] = NOBODY
        gallery.slots_used[player], gallery.cooldowns[player] = 0, -1

    def snapshots(self, rows: Sequence[int], acks: Sequence[int]) -> Iterator[list[bytes]]:
        """One for each of these players, in batches. They must then be sent."""
        if not rows:
            return
        world, gallery, strikes = self._world, self._gallery, self._world.strikes
        all_rows, all_acks = np.array(rows, np.int32), np.array(acks, np.uint32)
        rebuild(gallery.grid, world.bodies, True)
        link_strikes(strikes, gallery.chains)
        for first in range(0, len(rows), BATCH):
            batch, batch_acks = all_rows[first : first + BATCH], all_acks[first : first + BATCH]
            self.entities_shown += _write_snapshots(
                gallery, world.people, strikes, batch, batch_acks, self._out, self._ends, world.tick
            )
            ends = self._ends[: len(batch)].tolist()
            written = self._out[: ends[-1]].tobytes()
            yield [written[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        gallery.chains.first[strikes["target"]] = NO_STRIKE


@inlined
def _write_out(gallery: Gallery, out: Bytes, end: int) -> int:
    draft, names = gallery.draft, gallery.names
    enters = draft.enters[: draft.header[0].enters]
    for enter in enters:
        enter.name_bytes = names[gallery.name_lines[row_of(enter.id)], 0]
    end = copy_out(draft, out, end)
    for enter in enters:
        for byte in range(enter.name_bytes):
            out[end], end = names[gallery.name_lines[row_of(enter.id)], 1 + byte], end + 1
    return end


@routine
def _write_snapshots(
    gallery: Gallery,
    people: Population,
    strikes: Strikes,
    players: Ints,
    acks: Indexes,
    out: Bytes,
    ends: Ints,
    tick: int,
) -> int:
    """Returns how many entities they have in view between them."""
    draft, looks, slot_of, found = gallery.draft, gallery.looks, gallery.slot_of, gallery.found
    header, end, shown = draft.header[0], 0, 0
    header.kind, header.tick = SNAPSHOT, tick
    for index in range(len(players)):
        me, player, header.ack = players[index], players[index] - gallery.first_player, acks[index]
        sent = gallery.sent[player * MOST_IN_VIEW : (player + 1) * MOST_IN_VIEW]
        known = sent[: gallery.slots_used[player]]
        count = choose_seen(
            people,
            gallery.stances,
            gallery.circles,
            known,
            slot_of,
            gallery.grid,
            me,
            gallery.view_m,
            found,
        )
        rows = found.rows[:count]
        for row in rows:
            slot_of[row] = NO_SLOT_YET
            if looks[row].tick != tick:
                refresh(looks[row], people, row, tick)

        update_known(known, looks, slot_of, draft)
        used = max(len(known), add_newcomers(sent, rows, people, looks, slot_of, draft))
        while sent[used - 1].id == NOBODY:
            used -= 1
        gallery.slots_used[player] = used
        add_strikes(me, rows, people.abilities, strikes, gallery.chains, slot_of, draft)
        add_statuses(rows, people, looks, sent, slot_of, draft, tick)
        add_own_state(me, people, gallery.cooldowns[player], draft, tick)
        for row in rows:
            slot_of[row] = OUT_OF_VIEW
        ends[index] = end = _write_out(gallery, out, end)
        shown += count
    return shown
