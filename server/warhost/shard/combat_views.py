"""A snapshot's share of the fighting: strikes, casts and timed effects."""

import math
from typing import NamedTuple

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Indexes, Ints
from warhost.shard.draft import OUT_OF_VIEW, Draft, Sent
from warhost.world.afflictions import MOST_HELD
from warhost.world.bodies import row_of
from warhost.world.combat import Strikes
from warhost.world.population import Population
from warhost_protocol.layout import (
    CASTING,
    ENDLESS,
    FULL_TURN,
    MOST_IN_VIEW,
    NO_SLOT,
    NOTHING_MORE,
    UNDER_EFFECT,
    UNITS_PER_M,
)

NO_STRIKE = -1


class Chains(NamedTuple):
    """This tick's strikes, linked by their target."""

    first: Ints  # by row
    following: Ints  # by strike


@kernel
def link_strikes(strikes: Strikes, chains: Chains) -> None:
    for index in range(len(strikes) - 1, -1, -1):
        chains.following[index] = chains.first[strikes[index].target]
        chains.first[strikes[index].target] = index


@inlined
def add_strikes(
    rows: Indexes, strikes: Strikes, chains: Chains, slot_of: Ints, draft: Draft
) -> None:
    count = 0
    for row in rows:
        index = chains.first[row]
        while index != NO_STRIKE and count < MOST_IN_VIEW:
            strike, shown = strikes[index], draft.strikes[count]
            shown.source, shown.target = slot_of[strike.source] - 1, slot_of[row] - 1
            shown.ability, shown.flight = strike.ability, min(strike.flight_ticks, ENDLESS)
            shown.x, shown.y = strike.x * UNITS_PER_M, strike.y * UNITS_PER_M
            count += slot_of[strike.source] != OUT_OF_VIEW
            index = chains.following[index]
    draft.header[0].strikes = count


@inlined
def add_statuses(
    rows: Indexes, people: Population, sent: Sent, slot_of: Ints, draft: Draft, tick: int
) -> None:
    """Restate whoever's cast or effects have changed. Any who do not fit wait for the next."""
    afflictions, count = people.afflictions, 0
    for row in rows:
        slot = slot_of[row] - 1
        if sent[slot].revision == afflictions.revisions[row] or count + MOST_HELD >= MOST_IN_VIEW:
            continue
        sent[slot].revision, first = afflictions.revisions[row], count
        if people.fighters[row].casting:
            cast, status = people.casts[row], draft.statuses[count]
            status.slot, status.kind, status.what = slot, CASTING, cast.ability
            status.ticks, seen = min(cast.due_tick - tick, ENDLESS), slot_of[row_of(cast.target)]
            status.target = NO_SLOT if seen == OUT_OF_VIEW else seen - 1
            status.x, status.y = cast.x * UNITS_PER_M, cast.y * UNITS_PER_M
            turns = math.atan2(cast.facing_y, cast.facing_x) / math.tau
            status.facing = round(turns * FULL_TURN) % FULL_TURN
            count += 1
        for index in range(row * MOST_HELD, row * MOST_HELD + afflictions.counts[row]):
            held, status = afflictions.held[index], draft.statuses[count]
            status.slot, status.kind, status.what = slot, UNDER_EFFECT, held.effect
            status.ticks = min(max(held.until - tick, 0), ENDLESS)
            status.target, status.x, status.y, status.facing = NO_SLOT, 0, 0, 0
            count += 1
        if count == first:
            status = draft.statuses[count]
            status.slot, status.kind, status.what, status.ticks = slot, NOTHING_MORE, 0, 0
            status.target, status.x, status.y, status.facing = NO_SLOT, 0, 0, 0
            count += 1
    draft.header[0].statuses = count
