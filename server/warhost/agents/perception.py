"""What this tick's thinkers can see: the odds around them, and whom they might target."""

import numpy as np

from warhost.agents.minds import MOST_CANDIDATES, Shortlist, Thinkers, meet_enemy
from warhost.agents.remembering import remember
from warhost.agents.scene import Scene
from warhost.agents.tables import Brains
from warhost.core.kernels import inlined, kernel, routine
from warhost.core.records import Indexes
from warhost.terrain.lines import is_clear
from warhost.world.areas import is_sheltered
from warhost.world.bodies import NOBODY, Bodies, Body, Stance, State
from warhost.world.kinds import strength_of
from warhost.world.neighbours import Found, Grid, gather, keep_nearest
from warhost.world.noise import Noise
from warhost.world.presence import Presence, may_have_enemy

# Neighbouring rows think on the same tick, and so share what they bring into cache.
RUN, MOST_RUNS = 8, 16  # the fewest rows in a run, and the most runs of a brain in a tick


@routine
def call_thinkers(
    everyone: Thinkers, brains: Brains, bodies: Bodies, due: Thinkers, tick: int
) -> None:
    """List in `due` the living NPCs whose turn it is."""
    count = 0
    for index in range(len(brains)):
        period, start, stop = (
            brains[index].think_ticks,
            everyone.starts[index],
            everyone.starts[index + 1],
        )
        run = max(RUN, int(stop - start) // (MOST_RUNS * period))
        for first in range(start + (tick + index) % period * run, stop, period * run):
            for position in range(first, min(first + run, stop)):
                row = everyone.rows[position]
                due.rows[count] = row
                count += bodies[row].state == State.ALIVE
        due.starts[index + 1] = count


@inlined
def _keep_visible(scene: Scene, body: Body, sight: float, found: Found, count: int) -> int:
    bodies, room, kept = scene.people.bodies, scene.terrain.sight_room, 0
    if sight < room[int(body.y), int(body.x)] - 1:
        return count
    for index in range(count):
        other = bodies[found.rows[index]]
        found.rows[kept], found.squared_m[kept] = found.rows[index], found.squared_m[index]
        kept += is_clear(room, body.x, body.y, other.x, other.y)
    return kept


@inlined
def _drop_sheltered(scene: Scene, body: Body, found: Found, count: int) -> int:
    bodies, kept = scene.people.bodies, 0
    for index in range(0 if is_sheltered(scene.sanctuary, body) else count):
        other = bodies[found.rows[index]]
        found.rows[kept], found.squared_m[kept] = found.rows[index], found.squared_m[index]
        kept += not is_sheltered(scene.sanctuary, other)
    return kept


@inlined
def _list_the_hurt(scene: Scene, body: Body, found: Found, count: int, hurt: Found) -> int:
    bodies, kinds, wounded = scene.people.bodies, scene.people.kinds, 0
    for index in range(count):
        other = bodies[found.rows[index]]
        hurt.rows[wounded], hurt.squared_m[wounded] = found.rows[index], found.squared_m[index]
        ally = scene.stances[body.faction, other.faction] == Stance.ALLY
        wounded += ally & (other.health < kinds[other.archetype].max_health)
    return wounded


@inlined
def _count_allies(scene: Scene, row: int, found: Found, count: int) -> int:
    """Leave only foes in `found`, and return how many they are."""
    bodies, kinds, sense = scene.people.bodies, scene.people.kinds, scene.senses[row]
    stance_toward, foes, allies, fighting = scene.stances[bodies[row].faction], np.uint64(0), 0, 0
    strength = fleeing = nothing = np.float32(0)
    for index in range(count):
        seen, squared_m = found.rows[index], found.squared_m[index]
        other = bodies[seen]
        # Sums by multiplication, since friend and foe come in no order a branch could learn.
        stance = stance_toward[other.faction]
        ally = stance == Stance.ALLY
        its_strength = np.float32(ally) * np.float32(strength_of(other, kinds))
        its_flight = its_strength if other.retreating else nothing
        strength, fleeing = strength + its_strength, fleeing + its_flight
        allies, fighting = allies + ally, fighting + bool(its_strength > its_flight)
        found.rows[foes], found.squared_m[foes] = seen, squared_m
        foes += np.uint64(stance == Stance.ENEMY)
    sense.allies, sense.fighting_allies = allies, fighting
    sense.ally_strength, sense.fleeing_ally_strength = strength, fleeing
    return int(foes)


@kernel
def count_allies_of(scene: Scene, rows: Indexes, grid: Grid, found: Found) -> None:
    for row in rows:
        body = scene.people.bodies[row]
        sight = scene.tables.natures[body.archetype].sight
        _count_allies(scene, row, found, gather(grid, body.x, body.y, sight, found))


@inlined
def _count_foes(scene: Scene, row: int, found: Found, count: int) -> None:
    bodies, kinds, sense = scene.people.bodies, scene.people.kinds, scene.senses[row]
    fighting = 0
    strength = fleeing = sum_x = sum_y = 0.0
    for index in range(count):
        other = bodies[found.rows[index]]
        its_strength = strength_of(other, kinds)
        its_flight = its_strength if other.retreating else 0.0
        strength, fleeing = strength + its_strength, fleeing + its_flight
        fighting, sum_x, sum_y = (
            fighting + (its_strength > its_flight),
            sum_x + other.x,
            sum_y + other.y,
        )
    sense.enemies, sense.fighting_enemies, sense.unseen_count = count, fighting, 0
    sense.enemy_strength, sense.fleeing_enemy_strength = strength, fleeing
    if count:
        sense.enemy_x, sense.enemy_y = sum_x / count, sum_y / count


@inlined
def _shortlist(into: Shortlist, position: int, row: int, found: Found, count: int) -> None:
    start = into.starts[position]
    count = keep_nearest(found, count, MOST_CANDIDATES)
    for index in range(count):
        into.thinkers[start + index], into.candidates[start + index] = row, found.rows[index]
    into.starts[position + 1] = start + count


@routine
def perceive(
    scene: Scene,
    due: Thinkers,
    grid: Grid,
    presence: Presence,
    noise: Noise,
    found: Found,
    hurt: Found,
    enemies: Shortlist,
    patients: Shortlist,
    threat_range_m: float,
    tick: int,
) -> None:
    bodies, brains, natures = scene.people.bodies, scene.tables.brains, scene.tables.natures
    for position in range(due.starts[len(brains)]):
        row = due.rows[position]
        body, nature = bodies[row], natures[bodies[row].archetype]
        brain, heals = brains[nature.brain], scene.people.kinds[body.archetype].healing > 0
        looks = brain.counts_allies or heals or scene.minds[row].target != NOBODY
        looks = looks or may_have_enemy(presence, grid, body, nature.sight)
        count = gather(grid, body.x, body.y, nature.sight, found) if looks else 0
        wounded = _list_the_hurt(scene, body, found, count, hurt) if heals else 0
        foes = _count_allies(scene, row, found, count)
        if foes:
            if len(scene.sanctuary):
                foes = _drop_sheltered(scene, body, found, foes)
            foes = _keep_visible(scene, body, nature.sight, found, foes)
        if wounded:
            wounded = _keep_visible(scene, body, nature.sight, hurt, wounded)
        _count_foes(scene, row, found, foes)
        if foes:
            meet_enemy(scene.minds[row], brain, tick)
        _shortlist(enemies, position, row, found, foes)
        _shortlist(patients, position, row, hurt, wounded)
        if brain.memory_ticks > 0:
            remember(scene, brain, noise, threat_range_m, row, enemies, position, tick)
