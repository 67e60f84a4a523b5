"""Where each fact about an NPC and its target comes from."""

from warhost.agents.facts import Fact
from warhost.agents.learning.habits import NO_HABIT, habit_of, repeats
from warhost.agents.learning.sides import favour, side_of
from warhost.agents.learning.tables import Learning
from warhost.agents.minds import is_in_bounds
from warhost.agents.scene import Scene
from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import ByteTable, Ints, IntTable
from warhost.core.schema import TICK_S
from warhost.rules.program import LARGEST
from warhost.terrain.cover import nearest_cover
from warhost.terrain.lines import is_clear, length
from warhost.terrain.zones import are_joined
from warhost.world.abilities import NO_ABILITY
from warhost.world.bodies import LONG_AGO, NO_ROW, NOBODY, Bodies, Stance, row_of
from warhost.world.fighters import Fighters
from warhost.world.threat import taunter_of, threat_of


@routine
def count_crowds(
    bodies: Bodies, fighters: Fighters, stances: ByteTable, crowds: IntTable, places: Ints
) -> None:
    """Each counts only those before it, or a crowd would all give up their target together."""
    for row in range(len(bodies)):
        crowds[0, row] = crowds[1, row] = 0
    for row in range(len(bodies)):
        if fighters[row].target != NOBODY:
            other = row_of(fighters[row].target)
            hostile = int(stances[bodies[row].faction, bodies[other].faction] == Stance.ENEMY)
            places[row] = crowds[hostile, other]
            crowds[hostile, other] += 1


@inlined
def _unseen_time(scene: Scene, row: int, other: int, tick: int) -> float:
    sense, memory, wound = scene.senses[row], scene.memories[row], scene.people.wounds[row]
    for index in range(sense.unseen_count):
        if sense.unseen[index] == other:
            target = scene.people.bodies[other].id
            told = memory.clue_tick if memory.clue_of == target else LONG_AGO
            felt = wound.tick if wound.attacker == target else LONG_AGO
            return float(max(tick - max(told, felt), 1)) * TICK_S
    return 0.0


@helper
def _habit_fact(
    learning: Learning, bodies: Bodies, fact: int, argument: int, other: int, tick: int
) -> float:
    if fact == Fact.TARGET_FAVOURS:
        return favour(learning, bodies, other, argument, tick)
    player = habit_of(learning, bodies, other, tick)
    if player != NO_HABIT and fact == Fact.TARGET_REPEATS:
        return repeats(learning, learning.habits[player], argument, tick)
    if player == NO_HABIT or learning.habits[player].next_move == NO_ABILITY:
        return LARGEST if fact == Fact.TARGET_NEXT_TIME else 0.0
    habit = learning.habits[player]
    if fact == Fact.TARGET_NEXT:
        return float(habit.chance) if habit.next_move == argument else 0.0
    if fact == Fact.TARGET_NEXT_CHANCE:
        return float(habit.chance)
    if fact == Fact.TARGET_NEXT_HARM:
        return float(learning.harms[habit.next_move])
    return float(habit.due_tick - tick) * TICK_S


@inlined
def target_fact(scene: Scene, fact: int, argument: int, row: int, other: int, tick: int) -> float:
    """Those from HAS_TARGET to COVER_DISTANCE."""
    if other == NO_ROW:
        return LARGEST if fact == Fact.TARGET_DISTANCE or fact == Fact.TARGET_NEXT_TIME else 0.0
    people, terrain = scene.people, scene.terrain
    body, target = people.bodies[row], people.bodies[other]
    if fact == Fact.TARGET_DISTANCE:
        return length(target.x - body.x, target.y - body.y)
    if fact == Fact.TARGET_UNSEEN_TIME:
        return _unseen_time(scene, row, other, tick)
    if fact == Fact.TARGET_IS_CURRENT:
        return bool(scene.minds[row].target == target.id)
    if fact == Fact.TARGET_IS_ORDERED:
        return bool(scene.orders[row].target == target.id)
    if fact == Fact.TARGET_IN_BOUNDS:
        return is_in_bounds(
            scene.orders[row], people.kinds[body.archetype].reach, target.x, target.y
        )
    if fact == Fact.TARGET_HIT_ME:
        return bool(people.wounds[row].attacker == target.id)
    if fact == Fact.TARGET_THREAT:
        return threat_of(people.threat, row, target.id)
    if fact == Fact.TARGET_TAUNTS:
        return bool(taunter_of(people.threat, row, tick) == target.id)
    if fact == Fact.TARGET_CROWD:
        if people.fighters[row].target == target.id:
            return float(scene.places_in_crowd[row])
        hostile = scene.stances[body.faction, target.faction] == Stance.ENEMY
        return float(scene.crowds[int(hostile), other])
    if fact == Fact.TARGET_IN_OPEN:
        return bool(is_clear(terrain.room, body.x, body.y, target.x, target.y))
    if fact == Fact.TARGET_REACHABLE:
        return are_joined(scene.zones, body.x, body.y, target.x, target.y)
    if fact == Fact.TARGET_SIDE:
        return bool(side_of(people.bodies, people.fighters, row, other) == argument)
    if fact == Fact.HARM_DONE:
        climbs = scene.learning.climbs
        is_trying = row < len(climbs) and climbs[row].body == body.id
        is_trying = is_trying and climbs[row].target == target.id
        return float(climbs[row].target_health - target.health) if is_trying else 0.0
    if Fact.TARGET_REPEATS <= fact < Fact.COVER_DISTANCE:
        return _habit_fact(scene.learning, people.bodies, fact, argument, other, tick)
    if fact == Fact.COVER_DISTANCE:
        scene.hiding.threat_xs[0], scene.hiding.threat_ys[0] = target.x, target.y
        found, x, y = nearest_cover(terrain, body.x, body.y, scene.hiding, 1)
        return length(x - body.x, y - body.y) if found else LARGEST
    return 1.0
