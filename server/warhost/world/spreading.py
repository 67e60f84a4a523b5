"""How what bodies do gets onto the influence maps, and spreads over them."""

from typing import NamedTuple

import numpy as np

from warhost.core.kernels import helper, inlined, kernel, routine
from warhost.core.records import Floats, FloatTable, Ints
from warhost.core.schema import TICK_S
from warhost.terrain.vicinities import Vicinities, new_vicinities, walks_from
from warhost.terrain.zones import Zones, zone_under
from warhost.world.bodies import Bodies, State
from warhost.world.events import Happened, Log
from warhost.world.kinds import Kind, Kinds, strength_of
from warhost.world.layers import ANYONE, Layer, Maps, Source
from warhost.world.motors import Motor, Motors

FAINTEST = 1e-5
STRETCH = 256  # zones
WALKING_M_PER_S = 0.5  # slower than this is shuffling on the spot


class Spreading(NamedTuple):
    """Scratch space, which holds no deposits between uses."""

    deposits: Floats  # by zone
    places: Ints  # the zones that have one
    used: Ints  # one number: how many of those there are
    vicinities: Vicinities


def new_scratch(zones: Zones) -> Spreading:
    count = len(zones.spots)
    deposits, places = np.zeros(count, np.float32), np.zeros(count + 1, np.int32)
    return Spreading(deposits, places, np.zeros(1, np.int32), new_vicinities(zones))


@kernel
def spread(values: Floats, scratch: Spreading, origin: int, amount: float, spread_m: float) -> None:
    """Add `amount` at a zone, falling to nothing over `spread_m` of walking."""
    limit = np.float32(max(spread_m, FAINTEST))
    slope = np.float32(amount / limit)
    start, stop = walks_from(scratch.vicinities, origin, float(limit))
    for walk in scratch.vicinities.walks[start:stop]:
        if walk.metres >= limit:
            break
        values[np.uint32(walk.zone)] += slope * (limit - walk.metres)


@kernel
def spread_everywhere(values: Floats, scratch: Spreading, amounts: Floats, spread_m: float) -> None:
    for zone in range(len(amounts)):
        if amounts[zone] > 0:
            spread(values, scratch, zone, amounts[zone], spread_m)


@inlined
def deposit(scratch: Spreading, zone: int, amount: float) -> None:
    was_bare = scratch.deposits[zone] == 0
    scratch.deposits[zone] += amount
    scratch.places[scratch.used[0]] = zone
    scratch.used[0] += was_bare & (scratch.deposits[zone] > 0)


@helper
def spread_deposits(values: Floats, scratch: Spreading, share: float, spread_m: float) -> None:
    for zone in scratch.places[: scratch.used[0]]:
        spread(values, scratch, zone, scratch.deposits[zone] * share, spread_m)
        scratch.deposits[zone] = 0
    scratch.used[0] = 0


@inlined
def counts_in(
    layer: Layer, traits: FloatTable, faction_traits: FloatTable, archetype: int, faction: int
) -> bool:
    return bool(
        layer.trait == ANYONE
        or traits[archetype, layer.trait] + faction_traits[faction, layer.trait] > 0
    )


@helper
def fade(values: Floats, layer: Layer) -> None:
    """Blank stretches are never written to, and so take no memory."""
    lost = np.float32(1 - layer.kept)
    faded = np.float32(FAINTEST) * lost  # well below what one refresh can add, however slow
    for start in range(0, len(values), STRETCH):
        stretch, marked = values[start : start + STRETCH], np.int32(0)
        for index in range(len(stretch)):
            marked = np.int32(marked + (stretch[index] != np.float32(0)))
        for index in range(len(stretch) if marked else 0):
            value = stretch[index]
            stretch[index] = value - value * lost if value > faded else np.float32(0)


@inlined
def is_walking(motor: Motor) -> bool:
    return bool(motor.step_x**2 + motor.step_y**2 > (WALKING_M_PER_S * TICK_S) ** 2)


@inlined
def deposit_of(layer: Layer, kind: Kind, strength: float, walking: bool) -> float:
    if layer.source == Source.STRENGTH:
        return strength
    if layer.source == Source.THREAT:
        return float(kind.dps)
    return 1.0 if walking or layer.source != Source.MOVEMENT else 0.0


@routine
def refresh(
    scratch: Spreading,
    values: Floats,
    layer: Layer,
    faction: int,
    bodies: Bodies,
    motors: Motors,
    kinds: Kinds,
    traits: FloatTable,
    faction_traits: FloatTable,
    zones: Zones,
) -> None:
    """Fade one faction's map, and blend in where its members are now."""
    fade(values, layer)
    if layer.source == Source.DEATHS:
        return
    for row in range(len(bodies)):
        body = bodies[row]
        if body.faction != faction or body.state != State.ALIVE:
            continue
        if counts_in(layer, traits, faction_traits, body.archetype, faction):
            walking = layer.source == Source.MOVEMENT and is_walking(motors[row])
            amount = deposit_of(layer, kinds[body.archetype], strength_of(body, kinds), walking)
            deposit(scratch, zone_under(zones, body.x, body.y), amount)
    spread_deposits(values, scratch, 1 - layer.kept, layer.spread_m)


@routine
def mark_deaths(
    scratch: Spreading,
    maps: Maps,
    layer: Layer,
    log: Log,
    bodies: Bodies,
    traits: FloatTable,
    faction_traits: FloatTable,
    zones: Zones,
) -> None:
    for index in range(log.used[0]):
        event = log.events[index]
        if event.kind != Happened.DIED:
            continue
        body = bodies[event.subject]
        if counts_in(layer, traits, faction_traits, body.archetype, body.faction):
            zone = zones.zone_at[int(event.y), int(event.x)]
            spread(maps[layer.slot, body.faction], scratch, zone, 1.0, layer.spread_m)
