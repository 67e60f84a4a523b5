"""What this tick's thinkers can see: the odds around them, and whom they might target."""

from warhost.agents.minds import (
    MOST_CANDIDATES,
    NO_ACTION,
    Mind,
    Minds,
    Senses,
    Shortlist,
    Thinkers,
)
from warhost.agents.tables import Brains, Natures
from warhost.core.kernels import inlined, kernel
from warhost.core.records import ByteTable
from warhost.terrain.lines import mean_along
from warhost.world.bodies import NOBODY, Bodies, Stance, State
from warhost.world.kinds import Kinds, strength_of
from warhost.world.lives import LONG_AGO
from warhost.world.neighbours import Found, Grid, gather, keep_nearest

RUN = 8  # neighbouring rows think on the same tick, and so share their cache lines


@kernel
def call_thinkers(
    everyone: Thinkers, brains: Brains, bodies: Bodies, minds: Minds, due: Thinkers, tick: int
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
                if minds[row].body != bodies[row].id:
                    _blank(minds[row], bodies[row].id)
        due.starts[index + 1] = count


@inlined
def _blank(mind: Mind, body: int) -> None:
    mind.body, mind.target, mind.action = body, NOBODY, NO_ACTION
    mind.enemy_seen_tick, mind.engagements = LONG_AGO, 0


@inlined
def _drop_hidden(cover: ByteTable, bodies: Bodies, row: int, found: Found, count: int) -> int:
    body, kept = bodies[row], 0
    for index in range(count):
        other = bodies[found.rows[index]]
        found.rows[kept], found.squared_m[kept] = found.rows[index], found.squared_m[index]
        kept += mean_along(cover, body.x, body.y, other.x, other.y) == 0
    return kept


@inlined
def _shortlist(into: Shortlist, position: int, row: int, found: Found, count: int) -> None:
    start = into.starts[position]
    count = keep_nearest(found, count, MOST_CANDIDATES)
    for index in range(count):
        into.thinkers[start + index], into.candidates[start + index] = row, found.rows[index]
    into.starts[position + 1] = start + count


@kernel
def perceive(
    due: Thinkers,
    brains: Brains,
    natures: Natures,
    minds: Minds,
    senses: Senses,
    bodies: Bodies,
    kinds: Kinds,
    stances: ByteTable,
    cover: ByteTable,
    room: ByteTable,
    grid: Grid,
    found: Found,
    hurt: Found,
    enemies: Shortlist,
    patients: Shortlist,
    tick: int,
) -> None:
    for position in range(due.starts[len(brains)]):
        row = due.rows[position]
        body, nature = bodies[row], natures[bodies[row].archetype]
        count = gather(grid, body.x, body.y, nature.sight, found)
        if nature.sight >= room[int(body.y), int(body.x)] - 1:
            count = _drop_hidden(cover, bodies, row, found, count)

        allies = foes = wounded = 0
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
            if heals and ally and other.health < kinds[other.archetype].max_health:
                hurt.rows[wounded], hurt.squared_m[wounded] = seen, squared_m
                wounded += 1

        sense, mind = senses[row], minds[row]
        sense.allies, sense.enemies = allies, foes
        sense.ally_strength, sense.fleeing_ally_strength = ally_strength, ally_fleeing
        sense.enemy_strength, sense.fleeing_enemy_strength = foe_strength, foe_fleeing
        if foes:
            sense.enemy_x, sense.enemy_y = sum_x / foes, sum_y / foes
            brain = brains[nature.brain]
            mind.engagements += tick - mind.enemy_seen_tick > brain.calm_ticks + brain.think_ticks
            mind.enemy_seen_tick = tick
        _shortlist(enemies, position, row, found, foes)
        _shortlist(patients, position, row, hurt, wounded)
