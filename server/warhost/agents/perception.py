"""What this tick's thinkers can see: the odds around them, and whom they might target."""

from warhost.agents.minds import MOST_CANDIDATES, Shortlist, Thinkers, meet_enemy
from warhost.agents.remembering import remember
from warhost.agents.scene import Scene
from warhost.agents.tables import Brains
from warhost.core.kernels import inlined, routine
from warhost.core.records import ByteTable
from warhost.terrain.lines import mean_along
from warhost.world.areas import keeps_the_peace
from warhost.world.bodies import Bodies, Stance, State
from warhost.world.kinds import strength_of
from warhost.world.neighbours import Found, Grid, gather, keep_nearest
from warhost.world.noise import Noise

RUN = 8  # neighbouring rows think on the same tick, and so share their cache lines


@routine
def call_thinkers(
    everyone: Thinkers, brains: Brains, bodies: Bodies, due: Thinkers, tick: int
) -> None:
    """List in `due` the living NPCs whose turn it is."""
    count = 0
    for index in range(len(brains)):
        period, stop = brains[index].think_ticks, everyone.starts[index + 1]
        for run in range(
            everyone.starts[index] + (tick + index) % period * RUN, stop, period * RUN
        ):
            for position in range(run, min(run + RUN, stop)):
                row = everyone.rows[position]
                due.rows[count] = row
                count += bodies[row].state == State.ALIVE
        due.starts[index + 1] = count


@inlined
def _drop_hidden(cover: ByteTable, bodies: Bodies, row: int, found: Found, count: int) -> int:
    body, kept = bodies[row], 0
    for index in range(count):
        other = bodies[found.rows[index]]
        found.rows[kept], found.squared_m[kept] = found.rows[index], found.squared_m[index]
        kept += mean_along(cover, body.x, body.y, other.x, other.y) == 0
    return kept


@inlined
def _drop_sheltered(scene: Scene, row: int, found: Found, count: int) -> int:
    bodies, kept = scene.people.bodies, 0
    for index in range(count):
        other = bodies[found.rows[index]]
        found.rows[kept], found.squared_m[kept] = found.rows[index], found.squared_m[index]
        hostile = scene.stances[bodies[row].faction, other.faction] == Stance.ENEMY
        kept += not (hostile and keeps_the_peace(scene.sanctuary, bodies[row], other))
    return kept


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
    noise: Noise,
    found: Found,
    hurt: Found,
    enemies: Shortlist,
    patients: Shortlist,
    threat_range_m: float,
    tick: int,
) -> None:
    bodies, kinds, stances = scene.people.bodies, scene.people.kinds, scene.stances
    brains, natures = scene.tables.brains, scene.tables.natures
    cover, room = scene.terrain.cover, scene.terrain.room
    for position in range(due.starts[len(brains)]):
        row = due.rows[position]
        body, nature = bodies[row], natures[bodies[row].archetype]
        count = gather(grid, body.x, body.y, nature.sight, found)
        if nature.sight >= room[int(body.y), int(body.x)] - 1:
            count = _drop_hidden(cover, bodies, row, found, count)
        if len(scene.sanctuary):
            count = _drop_sheltered(scene, row, found, count)

        allies = foes = wounded = fighting_allies = fighting_foes = 0
        ally_strength = foe_strength = ally_fleeing = foe_fleeing = sum_x = sum_y = 0.0
        heals, stance_toward = kinds[body.archetype].healing > 0, stances[body.faction]
        for index in range(count):
            seen, squared_m = found.rows[index], found.squared_m[index]
            other = bodies[seen]
            # Sums by multiplication, since friend and foe come in no order a branch could learn.
            ally = stance_toward[other.faction] == Stance.ALLY
            foe = stance_toward[other.faction] == Stance.ENEMY
            strength = strength_of(other, kinds)
            fleeing = strength if other.retreating else 0.0
            ally_strength, ally_fleeing = (
                ally_strength + ally * strength,
                ally_fleeing + ally * fleeing,
            )
            foe_strength, foe_fleeing = foe_strength + foe * strength, foe_fleeing + foe * fleeing
            sum_x, sum_y = sum_x + foe * other.x, sum_y + foe * other.y
            found.rows[foes], found.squared_m[foes] = seen, squared_m
            allies, foes = allies + ally, foes + foe
            fighting = strength > fleeing
            fighting_allies += ally & fighting
            fighting_foes += foe & fighting
            if heals and ally and other.health < kinds[other.archetype].max_health:
                hurt.rows[wounded], hurt.squared_m[wounded] = seen, squared_m
                wounded += 1

        sense, mind = scene.senses[row], scene.minds[row]
        sense.allies, sense.enemies, sense.unseen_count = allies, foes, 0
        sense.fighting_allies, sense.fighting_enemies = fighting_allies, fighting_foes
        sense.ally_strength, sense.fleeing_ally_strength = ally_strength, ally_fleeing
        sense.enemy_strength, sense.fleeing_enemy_strength = foe_strength, foe_fleeing
        brain = brains[nature.brain]
        if foes:
            sense.enemy_x, sense.enemy_y = sum_x / foes, sum_y / foes
            meet_enemy(mind, brain, tick)
        _shortlist(enemies, position, row, found, foes)
        _shortlist(patients, position, row, hurt, wounded)
        if brain.memory_ticks > 0:
            remember(scene, brain, noise, threat_range_m, row, enemies, position, tick)
