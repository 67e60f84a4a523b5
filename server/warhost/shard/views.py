"""Builds every player's snapshot: what is near them, as changes to what they were last sent."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
from warhost.shard.tally import Tally
from warhost.world.bodies import NOBODY, row_of
from warhost.world.combat import Strikes
from warhost.world.kinds import MOST_ABILITIES
from warhost.world.neighbours import Found, Grid, new_grid, rebuild
from warhost.world.population import Population
from warhost.world.world import World
from warhost_protocol.layout import LARGEST_SNAPSHOT, LONGEST_NAME, MOST_IN_VIEW, SNAPSHOT

FEW = 50
BATCH_BYTES = 256 * 1024
BAND_M = 64  # players are taken band by band, so that neighbours share what is in cache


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


class Batch(NamedTuple):
    """Some players' snapshots, end to end."""

    rows: Ints
    data: Bytes
    ends: Ints

    def frames(self) -> Iterator[tuple[int, bytes]]:
        spans = pairwise([0, *self.ends.tolist()])
        for row, (start, end) in zip(self.rows.tolist(), spans, strict=True):
            yield row, self.data[start:end].tobytes()


class Views:
    def __init__(self, world: World, givers: Mapping[int, str]) -> None:
        """`givers` has their names by row."""
        self._world, self._givers = world, givers
        height, width = world.tables.terrain.cost.shape
        rows, players = world.capacity, world.capacity - world.first_player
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
            first_player=world.first_player,
            view_m=float(world.tables.players.view),
        )
        gallery.name_lines[[*givers, *range(world.first_player, rows)]] = range(
            1, len(gallery.names)
        )
        for row, name in givers.items():
            gallery.circles[row] = -1
            self.set_name(row, name)
        self.look_again()
        self._out = np.zeros(BATCH_BYTES + LARGEST_SNAPSHOT, np.uint8)
        self._ends = np.zeros(players, np.int32)

    def take_over(self, old: "Views") -> bool:
        """What each player has been sent, if every row is as it was."""
        ours, theirs = (
            (it._world.first_player, it._world.capacity, it._givers) for it in (self, old)
        )
        if ours != theirs:
            return False
        kept = "sent", "slots_used", "cooldowns", "looks", "circles", "names"
        self._gallery = self._gallery._replace(**{it: getattr(old._gallery, it) for it in kept})
        self._gallery.cooldowns[:] = -1
        self._world.people.afflictions.revisions[:] = old._world.people.afflictions.revisions + 1
        self.look_again()
        return True

    def look_again(self) -> None:
        """Bodies have changed, though the tick has not."""
        self._gallery.looks["tick"] = self._world.tick - 1 & 0xFFFFFFFF

    def set_name(self, row: int, name: str) -> None:
        data = name.encode()[:LONGEST_NAME].decode(errors="ignore").encode()
        self._gallery.names[self._gallery.name_lines[row], : 1 + len(data)] = [len(data), *data]

    def set_party(self, row: int, number: int) -> None:
        """Those with the same number, above 0, always see each other within their view."""
        self._gallery.circles[row] = number

    def reset(self, row: int) -> None:
        """Forget what a player was sent, so that their next snapshot is whole."""
        gallery, player = self._gallery, row - self._world.first_player
        gallery.sent["id"][player * MOST_IN_VIEW :][:MOST_IN_VIEW] = NOBODY
        gallery.slots_used[player], gallery.cooldowns[player] = 0, -1

    @contextmanager
    def of_this_tick(self) -> Iterator[None]:
        gallery, strikes = self._gallery, self._world.strikes
        rebuild(gallery.grid, self._world.bodies, True)
        link_strikes(strikes, gallery.chains)
        yield
        gallery.chains.first[strikes["target"]] = NO_STRIKE

    def snapshots(self, players: ArrayLike, acks: Indexes, tally: Tally) -> Iterator[Batch]:
        """Each batch must be sent before the next is asked for."""
        world, rows, out = self._world, np.asarray(players, np.int32), self._out
        if len(rows) > FEW:
            xs, ys = world.bodies["x"][rows], world.bodies["y"][rows]
            rows = rows[np.argsort((ys / BAND_M).astype(np.int32) * 65536 + xs)]
        while len(rows):
            count, shown = _write_snapshots(
                self._gallery, world.people, world.strikes, rows, acks, out, self._ends, world.tick
            )
            tally.entities_shown += shown
            yield Batch(rows[:count], out, self._ends[:count])
            rows = rows[count:]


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
) -> tuple[int, int]:
    """Returns for how many there was room, and how many entities those have in view."""
    draft, looks, slot_of, found = gallery.draft, gallery.looks, gallery.slot_of, gallery.found
    header, end, shown = draft.header[0], 0, 0
    header.kind, header.tick = SNAPSHOT, tick
    for index in range(len(players)):
        if end > BATCH_BYTES:
            return index, shown
        me, player = players[index], players[index] - gallery.first_player
        header.ack = acks[me]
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

        stayed, revised = update_known(known, looks, slot_of, draft)
        used, header.enters, header.statuses = len(known), 0, 0
        if stayed < count:
            used = max(used, add_newcomers(sent, rows, people, looks, slot_of, draft))
        while sent[used - 1].id == NOBODY:
            used -= 1
        gallery.slots_used[player] = used
        add_strikes(me, rows, people.abilities, strikes, gallery.chains, slot_of, draft)
        if revised or stayed < count:
            add_statuses(rows, people, looks, sent, slot_of, draft, tick)
        add_own_state(me, people, gallery.cooldowns[player], draft, tick)
        for row in rows:
            slot_of[row] = OUT_OF_VIEW
        ends[index] = end = _write_out(gallery, out, end)
        shown += count
    return len(players), shown
