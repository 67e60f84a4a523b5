"""The fog of war: whom a faction has seen, where, and how long ago."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Bytes, ByteTable, Floats, FloatTable, Ints, IntTable, record
from warhost.tactics.tables import Troops
from warhost.terrain.lines import is_clear
from warhost.terrain.zones import BLOCK, Zones, zone_under
from warhost.world.bodies import NO_ROW, Bodies, Body, Stance, State
from warhost.world.kinds import Kinds, strength_of
from warhost.world.land import add_to
from warhost.world.layers import UNREAD, Layers, Maps, Source
from warhost.world.motors import Motors
from warhost.world.neighbours import Found, Grid, gather
from warhost.world.spreading import (
    Spreading,
    counts_in,
    deposit,
    deposit_of,
    fade,
    is_walking,
    spread_deposits,
)

NOT_KNOWN, WHOEVER = -1, -2
LEAST_TRUST = 0.05
WALKS_ON_S = 30  # for so long, one glimpse of a traveller counts as traffic
LONGEST_UNSEEN_S = 3600.0  # as is a zone that it has never seen
ZONE_RADIUS_M = 0.6 * BLOCK  # a zone counts as seen when sight reaches this far past its middle
# A faction's own maps have a line for each stance, where the true ones have one for each faction.
LINES = len(Stance)

GHOST = record(
    row=np.int32,
    faction=np.int32,
    archetype=np.int32,
    x=np.float32,
    y=np.float32,
    strength=np.float32,
    age_s=np.float32,
    trust=np.float32,  # 1 when seen, and fading
    placed=np.bool_,  # it has not been looked for there and found gone
    walking=np.bool_,
    fell=np.bool_,  # within the last second, in sight
)

Ghosts = Annotated[NDArray[Any], GHOST]


class Knowledge(NamedTuple):
    ghosts: Ghosts  # the first `used` are in use
    used: Ints  # one number
    slots: Ints  # by row: among the ghosts, or NOT_KNOWN
    unseen_s: Floats  # by zone


class Outlook(NamedTuple):
    """The world that factions look at, and scratch space."""

    bodies: Bodies
    motors: Motors
    kinds: Kinds
    troops: Troops
    traits: FloatTable
    faction_traits: FloatTable
    zones: Zones
    blocks: IntTable
    sight_room: ByteTable
    grid: Grid
    found: Found
    lookouts: Ints  # by zone: a row, or NO_ROW
    spreading: Spreading


def new_knowledge(rows: int, zones: int) -> Knowledge:
    return Knowledge(
        np.zeros(rows, GHOST),
        np.zeros(1, np.int32),
        np.full(rows, NOT_KNOWN, np.int32),
        np.full(zones, LONGEST_UNSEEN_S, np.float32),
    )


@inlined
def _sight(known: Knowledge, outlook: Outlook, row: int) -> None:
    if known.slots[row] == NOT_KNOWN:
        known.slots[row] = known.used[0]
        known.used[0] += 1
    body, ghost = outlook.bodies[row], known.ghosts[known.slots[row]]
    ghost.row, ghost.faction, ghost.archetype = row, body.faction, body.archetype
    ghost.x, ghost.y, ghost.strength = body.x, body.y, strength_of(body, outlook.kinds)
    ghost.age_s, ghost.trust, ghost.placed, ghost.fell = 0, 1, True, False
    ghost.walking = is_walking(outlook.motors[row])


@inlined
def _look_around(known: Knowledge, outlook: Outlook, stances: Bytes, body: Body) -> None:
    sight, room = outlook.troops[body.archetype].sight, outlook.sight_room
    found, strangers = outlook.found, 0
    for index in range(gather(outlook.grid, body.x, body.y, sight, found)):
        found.rows[strangers] = row = found.rows[index]
        strangers += stances[outlook.bodies[row].faction] != Stance.ALLY
    for row in found.rows[:strangers]:
        other, slot = outlook.bodies[row], known.slots[row]
        unnoticed = slot == NOT_KNOWN or known.ghosts[slot].age_s > 0
        if unnoticed and is_clear(room, body.x, body.y, other.x, other.y):
            _sight(known, outlook, row)


@inlined
def _see_the_land(known: Knowledge, outlook: Outlook, body: Body) -> None:
    reach_m, blocks = max(outlook.troops[body.archetype].sight - ZONE_RADIUS_M, 0.0), outlook.blocks
    left, top = max(int((body.x - reach_m) / BLOCK), 0), max(int((body.y - reach_m) / BLOCK), 0)
    right = min(int((body.x + reach_m) / BLOCK) + 1, blocks.shape[1] - 1)
    for line in range(top, min(int((body.y + reach_m) / BLOCK) + 1, len(blocks))):
        for zone in range(blocks[line, left], blocks[line, right]):
            spot = outlook.zones.spots[zone]
            near = (spot.x - body.x) ** 2 + (spot.y - body.y) ** 2 <= reach_m**2
            if near & (known.unseen_s[zone] > 0):
                seen = is_clear(outlook.sight_room, body.x, body.y, spot.x, spot.y)
                known.unseen_s[zone] *= not seen


@inlined
def _age(known: Knowledge, outlook: Outlook, stances: Bytes, kept: float) -> None:
    """Drop what is stale, dead or now an ally. The last ghost takes the place of each."""
    for slot in range(known.used[0] - 1, -1, -1):
        ghost = known.ghosts[slot]
        if ghost.fell or ghost.trust < LEAST_TRUST or stances[ghost.faction] == Stance.ALLY:
            known.used[0] -= 1
            last, row = known.used[0], ghost.row
            known.ghosts[slot] = known.ghosts[last]
            known.slots[known.ghosts[last].row] = slot
            known.slots[row] = NOT_KNOWN
            continue
        ghost.fell = ghost.age_s == 0 and outlook.bodies[ghost.row].state == State.CORPSE
        ghost.age_s += 1
        ghost.walking &= ghost.age_s < WALKS_ON_S
        if not ghost.placed or outlook.kinds[ghost.archetype].speed > 0:  # a tower stays put
            ghost.trust *= kept


@kernel
def look(known: Knowledge, outlook: Outlook, stances: Bytes, kept: float, cheats: bool) -> None:
    """A second's watch. In each zone, the keenest of the faction and its allies looks for all."""
    bodies, zones, lookouts = outlook.bodies, outlook.zones, outlook.lookouts
    _age(known, outlook, stances, kept)
    for zone in range(len(lookouts)):
        known.unseen_s[zone] = 0.0 if cheats else min(known.unseen_s[zone] + 1, LONGEST_UNSEEN_S)
        lookouts[zone] = NO_ROW
    for row in range(len(bodies)):
        body = bodies[row]
        if body.state != State.ALIVE:
            continue
        if stances[body.faction] == Stance.ALLY:
            zone = zone_under(zones, body.x, body.y)
            rival, sight = lookouts[zone], outlook.troops[body.archetype].sight
            if rival == NO_ROW or sight > outlook.troops[bodies[rival].archetype].sight:
                lookouts[zone], known.unseen_s[zone] = row, 0
        elif cheats:
            _sight(known, outlook, row)
    for row in lookouts:
        if row != NO_ROW and not cheats:
            _look_around(known, outlook, stances, bodies[row])
            _see_the_land(known, outlook, bodies[row])
    for ghost in known.ghosts[: known.used[0]]:
        if ghost.age_s > 0 and known.unseen_s[zone_under(zones, ghost.x, ghost.y)] == 0:
            ghost.placed = False


@inlined
def _pool(ours: Floats, by_faction: FloatTable, stances: Bytes) -> None:
    for zone in range(len(ours)):
        ours[zone] = 0
    for faction in range(len(stances)):
        if stances[faction] == Stance.ALLY:
            add_to(ours, by_faction[faction])


@kernel
def believe(
    known: Knowledge,
    outlook: Outlook,
    stances: Bytes,
    layers: Layers,
    is_read: ByteTable,
    maps: Maps,
    true_layers: Layers,
    true_maps: Maps,
) -> None:
    """Refresh a faction's own maps: its allies' as they are, and the rest from its ghosts.

    `is_read` is by layer and line.
    """
    zones, scratch = outlook.zones, outlook.spreading
    for index in range(len(layers)):
        layer = layers[index]
        if layer.slot == UNREAD or layer.source == Source.GROUND or layer.source == Source.FORMULA:
            continue
        if is_read[index, Stance.ALLY.value]:
            _pool(maps[layer.slot, Stance.ALLY.value], true_maps[true_layers[index].slot], stances)
        deaths = layer.source == Source.DEATHS
        for line in (Stance.NEUTRAL.value, Stance.ENEMY.value):
            if not is_read[index, line]:
                continue
            fade(maps[layer.slot, line], layer)
            for ghost in known.ghosts[: known.used[0]]:
                counts = ghost.fell if deaths else ghost.placed
                counts &= stances[ghost.faction] == line and counts_in(
                    layer, outlook.traits, outlook.faction_traits, ghost.archetype, ghost.faction
                )
                if counts:
                    kind = outlook.kinds[ghost.archetype]
                    amount = deposit_of(layer, kind, ghost.strength, ghost.walking) * ghost.trust
                    deposit(scratch, zone_under(zones, ghost.x, ghost.y), amount)
            share = 1.0 if deaths else 1 - layer.kept
            spread_deposits(maps[layer.slot, line], scratch, share, layer.spread_m)


@inlined
def _count_west_of(xs: Floats, by_x: Ints, x: float) -> int:
    count, left = 0, len(by_x)
    while left > 0:
        half = left >> 1
        count += (left - half) * (xs[by_x[count + half]] < x)
        left = half
    return count


@kernel
def tally_enemies(
    ghosts: Ghosts,
    stances: Bytes,
    grudges: Floats,
    xs: Floats,
    ys: Floats,
    by_x: Ints,
    within_m: float,
    out: FloatTable,
) -> None:
    """The fighters believed near each spot, their strength, and the worst of `grudges` there.

    `by_x` lists the spots from west to east.
    """
    limit, left, top, right, bottom = np.float32(within_m**2), np.inf, np.inf, -np.inf, -np.inf
    for spot in range(len(xs)):
        left, right = min(left, xs[spot] - within_m), max(right, xs[spot] + within_m)
        top, bottom = min(top, ys[spot] - within_m), max(bottom, ys[spot] + within_m)
    for slot in range(len(ghosts)):
        ghost = ghosts[slot]
        if not (left <= ghost.x <= right and top <= ghost.y <= bottom):
            continue
        if not ghost.placed or ghost.fell or stances[ghost.faction] != Stance.ENEMY:
            continue
        heads = ghost.trust if ghost.strength > 0 else np.float32(0)
        for spot in by_x[_count_west_of(xs, by_x, ghost.x - within_m) :]:
            if xs[spot] > ghost.x + within_m:
                break
            if (xs[spot] - ghost.x) ** 2 + (ys[spot] - ghost.y) ** 2 <= limit:
                out[0, spot] += heads
                out[1, spot] += ghost.strength * ghost.trust
                out[2, spot] = max(out[2, spot], grudges[slot])


@kernel
def mark_near(
    ghosts: Ghosts, xs: Floats, ys: Floats, whose: Ints, within_m: float, out: Bytes
) -> None:
    """By ghost: whether it is armed, and near a spot that is its faction's, or WHOEVER's."""
    limit = np.float32(within_m**2)
    for slot in range(len(ghosts)):
        x, y, faction, near = ghosts[slot].x, ghosts[slot].y, ghosts[slot].faction, np.int32(0)
        for spot in range(len(xs) if ghosts[slot].strength > 0 else 0):
            dx, dy = xs[spot] - x, ys[spot] - y
            counts = (whose[spot] == faction) | (whose[spot] == np.int32(WHOEVER))
            near = np.int32(near + (counts & (dx * dx + dy * dy <= limit)))
        out[slot] = near > 0
