"""A snapshot's share of the fighting: strikes, casts, timed effects and cooldowns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Indexes, Ints
from warhost.core.schema import TICKS_PER_S
from warhost.shard.draft import OUT_OF_VIEW, Draft
from warhost.shard.looks import Looks
from warhost.world.abilities import Abilities
from warhost.world.afflictions import MOST_HELD
from warhost.world.bodies import State, row_of
from warhost.world.combat import Strikes
from warhost.world.fighters import energy_of
from warhost.world.motors import stride_of
from warhost.world.population import Population
from warhost_protocol.layout import (
    AMOUNT_UNITS,
    CASTING,
    ENDLESS,
    FULL_ENERGY,
    MOST_IN_VIEW,
    NO_SLOT,
    NOTHING_MORE,
    SPEED_UNITS,
    UNDER_EFFECT,
    UNITS_PER_M,
)

OTHERS_STRIKES = 200  # the rest of the section is kept for the player's own
LARGEST_AMOUNT = 2**32 - 1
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
    me: int,
    rows: Indexes,
    abilities: Abilities,
    strikes: Strikes,
    chains: Chains,
    slot_of: Ints,
    draft: Draft,
) -> None:
    hits = full = 0
    for row in rows:
        index = chains.first[row]
        while index != NO_STRIKE:
            strike, index = strikes[index], chains.following[index]
            source, own = slot_of[strike.source], me in (row, strike.source)
            if source == OUT_OF_VIEW and not own:
                continue
            if own or strike.flight_ticks > 0 or abilities[strike.ability].radius > 0:
                shown = draft.strikes[full]
                shown.source = NO_SLOT if source == OUT_OF_VIEW else source - 1
                shown.target, shown.ability = slot_of[row] - 1, strike.ability
                shown.x, shown.y = strike.x * UNITS_PER_M, strike.y * UNITS_PER_M
                shown.flight = min(strike.flight_ticks, ENDLESS)
                shown.amount = min(round(strike.amount * AMOUNT_UNITS), LARGEST_AMOUNT)
                full += full < (MOST_IN_VIEW if own else OTHERS_STRIKES)
            else:
                hit = draft.hits[hits]
                hit.source, hit.target, hit.ability = source - 1, slot_of[row] - 1, strike.ability
                hits += hits < MOST_IN_VIEW
    draft.header[0].hits, draft.header[0].strikes = hits, full


@inlined
def add_own_state(
    me: int, people: Population, sent_cooldowns: NDArray[np.int64], draft: Draft, tick: int
) -> None:
    header, body, count = draft.header[0], people.bodies[me], 0
    kind = people.kinds[body.archetype]
    energy = energy_of(people.energies[me], kind, tick) / max(kind.max_energy, 1e-9)
    speed = stride_of(people.motors[me], kind.speed) * TICKS_PER_S * (body.state == State.ALIVE)
    header.energy, header.speed = int(energy * FULL_ENERGY), round(speed * SPEED_UNITS)
    for slot in range(kind.ability_count):
        ready_tick, shown = people.cooldowns[slot, me], draft.cooldowns[count]
        shown.ability, shown.ticks = kind.abilities[slot], min(max(ready_tick - tick, 0), ENDLESS)
        count += ready_tick != sent_cooldowns[slot]
        sent_cooldowns[slot] = ready_tick
    header.cooldowns = count


@inlined
def add_statuses(
    rows: Indexes,
    people: Population,
    looks: Looks,
    sent: Looks,
    slot_of: Ints,
    draft: Draft,
    tick: int,
) -> None:
    """Restate whoever's cast or effects have changed. Any who do not fit wait for the next."""
    afflictions, count = people.afflictions, 0
    for row in rows:
        slot = slot_of[row] - 1
        if sent[slot].revision == looks[row].revision or count + MOST_HELD >= MOST_IN_VIEW:
            continue
        sent[slot].revision, first = looks[row].revision, count
        if people.fighters[row].casting:
            cast, status = people.casts[row], draft.statuses[count]
            status.slot, status.kind, status.what = slot, CASTING, cast.ability
            status.ticks, seen = min(cast.due_tick - tick, ENDLESS), slot_of[row_of(cast.target)]
            status.target = NO_SLOT if seen == OUT_OF_VIEW else seen - 1
            status.x, status.y = cast.x * UNITS_PER_M, cast.y * UNITS_PER_M
            count += 1
        for index in range(row * MOST_HELD, row * MOST_HELD + afflictions.counts[row]):
            held, status = afflictions.held[index], draft.statuses[count]
            status.slot, status.kind, status.what = slot, UNDER_EFFECT, held.effect
            status.ticks = min(max(held.until - tick, 0), ENDLESS)
            status.target, status.x, status.y = NO_SLOT, 0, 0
            count += 1
        if count == first:
            status = draft.statuses[count]
            status.slot, status.kind, status.what, status.ticks = slot, NOTHING_MORE, 0, 0
            status.target, status.x, status.y = NO_SLOT, 0, 0
            count += 1
    draft.header[0].statuses = count
