"""How what bodies do gets onto the influence maps, and spreads over them."""

from typing import NamedTuple

import numpy as np

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import Floats, FloatTable, Ints
from warhost.core.schema import TICK_S
from warhost.terrain.zones import Zones
from warhost.world.bodies import Bodies, State
from warhost.world.events import Happened, Log
from warhost.world.kinds import Kind, Kinds, strength_of
from warhost.world.layers import ANYONE, Layer, Maps, Source
from warhost.world.motors import Motor, Motors

FAINTEST = 1e-5
WALKING_M_PER_S = 0.5  # slower than this is shuffling on the spot


class Spreading(NamedTuple):
    """Scratch space by zone, all zero between uses."""

    deposits: Floats
    nearness: Floats
    frontier: Ints


def new_scratch(zones: int) -> Spreading:
    return Spreading(
        np.zeros(zones, np.float32), np.zeros(zones, np.float32), np.zeros(zones, np.int32)
    )


@helper
def _spread(
    values: Floats, zones: Zones, scratch: Spreading, origin: int, amount: float, spread_m: float
) -> None:
    """Add `amount` at a zone, falling to nothing over `spread_m` of walking."""
    nearness, frontier = scratch.nearness, scratch.frontier
    frontier[0], nearness[origin] = origin, 1
    done, count = 0, 1
    while done < count:
        zone = frontier[done]
        done += 1
        for index in range(zones.link_starts[zone], zones.link_starts[zone + 1]):
            link = zones.links[index]
            left = nearness[zone] - link.metres / spread_m
            if left > FAINTEST and nearness[link.zone] == 0:
                frontier[count] = link.zone
                count += 1
            if left > FAINTEST:
                nearness[link.zone] = max(nearness[link.zone], left)
    for index in range(count):
        values[frontier[index]] += amount * nearness[frontier[index]]
        nearness[frontier[index]] = 0


@kernel
def spread_deposits(
    values: Floats, zones: Zones, scratch: Spreading, share: float, spread_m: float
) -> None:
    for zone in range(len(values)):
        if scratch.deposits[zone] > 0:
            _spread(values, zones, scratch, zone, scratch.deposits[zone] * share, spread_m)
            scratch.deposits[zone] = 0


@inlined
def counts_in(
    layer: Layer, traits: FloatTable, faction_traits: FloatTable, archetype: int, faction: int
) -> bool:
    return bool(
        layer.trait == ANYONE
        or traits[archetype, layer.trait] + faction_traits[faction, layer.trait] > 0
    )


@inlined
def fade(values: Floats, layer: Layer) -> None:
    faded = FAINTEST * (1 - layer.kept)  # well below what one refresh can add, however slow
    for zone in range(len(values)):
        values[zone] = values[zone] * layer.kept if values[zone] > faded else 0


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


@kernel
def refresh(
    values: Floats,
    layer: Layer,
    faction: int,
    bodies: Bodies,
    motors: Motors,
    kinds: Kinds,
    traits: FloatTable,
    faction_traits: FloatTable,
    zones: Zones,
    scratch: Spreading,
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
            scratch.deposits[zones.zone_at[int(body.y), int(body.x)]] += amount
    spread_deposits(values, zones, scratch, 1 - layer.kept, layer.spread_m)


@kernel
def mark_deaths(
    maps: Maps,
    layer: Layer,
    log: Log,
    bodies: Bodies,
    traits: FloatTable,
    faction_traits: FloatTable,
    zones: Zones,
    scratch: Spreading,
) -> None:
    for index in range(log.used[0]):
        event = log.events[index]
        if event.kind != Happened.DIED:
            continue
        body = bodies[event.subject]
        if counts_in(layer, traits, faction_traits, body.archetype, body.faction):
            zone = zones.zone_at[int(event.y), int(event.x)]
            _spread(maps[layer.slot, body.faction], zones, scratch, zone, 1.0, layer.spread_m)
