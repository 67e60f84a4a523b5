"""Influence maps: for each layer and faction, a fading value in every zone."""

from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import ByteTable, Floats, FloatTable, Ints, record, table
from warhost.core.schema import TICK_S, TICKS_PER_S, Names
from warhost.terrain.zones import Zones
from warhost.world.bodies import Bodies, State
from warhost.world.events import Happened, Log
from warhost.world.kinds import Kinds, strength_of
from warhost.world.motors import Motors
from warhost.world.schema import LayerSpec

REFRESH_TICKS = TICKS_PER_S  # each map is refreshed this often, a few of them each tick
FAINTEST = 1e-5
ANYONE = -1  # in place of a stance or a trait
WALKING_M_PER_S = 0.5  # slower than this is shuffling on the spot


class Source(IntEnum):
    STRENGTH = 0
    PRESENCE = 1
    MOVEMENT = 2
    DEATHS = 3


LAYER = record(
    source=np.int32,
    trait=np.int32,  # or ANYONE
    kept=np.float64,  # share that survives one refresh
    spread_m=np.float32,
    slot=np.int32,  # among the maps; -1 if no rule in use reads this layer
)

Layer = Annotated[Any, LAYER]
Layers = Annotated[NDArray[Any], LAYER]
Maps = Annotated[NDArray[np.float32], 3]  # [layer's slot, faction, zone]


class Spreading(NamedTuple):
    """Scratch space by zone, all zero between uses."""

    deposits: Floats
    nearness: Floats
    frontier: Ints


def compile_layers(specs: Mapping[str, LayerSpec], read: Collection[str], names: Names) -> Layers:
    live = [name for name in specs if name in read]
    return table(
        LAYER,
        (
            {
                "source": Source[spec.source.upper()],
                "trait": names.index("trait", spec.trait),
                "kept": 0.5 ** (REFRESH_TICKS * TICK_S / max(spec.half_life, 1e-3)),
                "spread_m": spec.spread,
                "slot": live.index(name) if name in live else -1,
            }
            for name, spec in specs.items()
        ),
    )


def new_spreading(zones: int) -> Spreading:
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
        values[zone] += amount * nearness[zone]
        for index in range(zones.link_starts[zone], zones.link_starts[zone + 1]):
            link = zones.links[index]
            left = nearness[zone] - link.metres / spread_m
            if left > FAINTEST and nearness[link.zone] == 0:
                frontier[count], nearness[link.zone] = link.zone, left
                count += 1
    for index in range(count):
        nearness[frontier[index]] = 0


@inlined
def _counts(
    layer: Layer, traits: FloatTable, faction_traits: FloatTable, archetype: int, faction: int
) -> bool:
    return bool(
        layer.trait == ANYONE
        or traits[archetype, layer.trait] + faction_traits[faction, layer.trait] > 0
    )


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
    for zone in range(len(values)):
        values[zone] = values[zone] * layer.kept if values[zone] > FAINTEST else 0
    if layer.source == Source.DEATHS:
        return
    for row in range(len(bodies)):
        body = bodies[row]
        if body.faction != faction or body.state != State.ALIVE:
            continue
        amount = 1.0
        if layer.source == Source.STRENGTH:
            amount = strength_of(body, kinds)
        elif layer.source == Source.MOVEMENT:
            squared = motors[row].step_x ** 2 + motors[row].step_y ** 2
            amount = 1.0 if squared > (WALKING_M_PER_S * TICK_S) ** 2 else 0.0
        if _counts(layer, traits, faction_traits, body.archetype, faction):
            scratch.deposits[zones.zone_at[int(body.y), int(body.x)]] += amount
    for zone in range(len(values)):
        if scratch.deposits[zone] > 0:
            amount = scratch.deposits[zone] * (1 - layer.kept)
            scratch.deposits[zone] = 0
            _spread(values, zones, scratch, zone, amount, layer.spread_m)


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
        if _counts(layer, traits, faction_traits, body.archetype, body.faction):
            zone = zones.zone_at[int(event.y), int(event.x)]
            _spread(maps[layer.slot, body.faction], zones, scratch, zone, 1.0, layer.spread_m)


@inlined
def influence_at(
    maps: Maps, slot: int, zone: int, stances: ByteTable, faction: int, stance: int
) -> float:
    """A layer's sum over the factions that have this stance toward `faction`."""
    total = 0.0
    for other in range(len(stances)):
        if stance == ANYONE or stances[faction, other] == stance:
            total += maps[slot, other, zone]
    return total


@kernel
def read_influence(
    maps: Maps, slot: int, zones: Ints, stances: ByteTable, faction: int, stance: int, out: Floats
) -> None:
    for index in range(len(zones)):
        out[index] = influence_at(maps, slot, zones[index], stances, faction, stance)
