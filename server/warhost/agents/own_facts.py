"""Where each fact about an NPC itself comes from."""

from warhost.agents.facts import Fact
from warhost.agents.minds import FREE, NO_ACTION, Clue, Ordered, morale_shift
from warhost.agents.scene import Scene, refuge
from warhost.agents.steps import ready_slot
from warhost.agents.tables import ANY_SPECIAL
from warhost.core.kernels import inlined
from warhost.core.schema import TICK_S, TICKS_PER_S
from warhost.rules.dice import Purpose, draw
from warhost.rules.program import LARGEST, NO_PROGRAM
from warhost.terrain.lines import length
from warhost.world.areas import is_within
from warhost.world.bodies import NO_ROW, NOBODY, living_row
from warhost.world.factions import base_distance
from warhost.world.kinds import NO_SLOT


@inlined
def _since(then: int, tick: int) -> float:
    return float(tick - then) * TICK_S


@inlined
def mind_fact(scene: Scene, fact: int, argument: int, row: int, tick: int) -> float:
    """Those from NERVE to CLUE_DISTANCE, but for DOING."""
    people, mind, memory = scene.people, scene.minds[row], scene.memories[row]
    body = people.bodies[row]
    nature = scene.tables.natures[body.archetype]
    if fact == Fact.NERVE:
        counter = tick // nature.nerve_ticks if nature.nerve_ticks else mind.engagements
        return draw(scene.seed, body.id, Purpose.NERVE, counter)
    if fact == Fact.WHIM:
        return draw(scene.seed, body.id, Purpose.WHIM, mind.engagements)
    if fact == Fact.IMPULSE:
        return draw(scene.seed, body.id, Purpose.IMPULSE, (tick + row) // TICKS_PER_S)
    if fact == Fact.MORALE_SHIFT:
        return morale_shift(memory, nature.composure_ticks, tick)
    if fact == Fact.ACTION_TIME:
        return 0.0 if mind.action == NO_ACTION else _since(mind.action_tick, tick)
    if fact == Fact.STANCE_TIME:
        return _since(memory.stance_tick, tick)
    if fact == Fact.IN_PHASE:
        if people.lives[row].is_player or scene.tables.brains[nature.brain].phases == NO_PROGRAM:
            return 0.0
        first = scene.tables.brains[nature.brain].first_phase
        return bool(scene.tables.phases[first + memory.phase].name == argument)
    if fact == Fact.PHASE_TIME:
        return _since(memory.phase_tick, tick)
    if fact == Fact.IN_FIGHT:
        return bool(mind.fighting)
    if fact == Fact.FIGHT_TIME:
        return _since(memory.fight_tick, tick) if mind.fighting else 0.0
    if fact == Fact.CALM_TIME:
        return _since(mind.enemy_seen_tick, tick)
    if fact == Fact.HURT_TIME:
        return _since(people.wounds[row].tick, tick)
    if fact == Fact.RESPAWN_TIME:
        return _since(people.lives[row].respawned_tick, tick)
    if fact == Fact.READY or fact == Fact.SPECIAL_READY:
        wanted = argument if fact == Fact.READY else ANY_SPECIAL
        return bool(ready_slot(people, row, wanted, tick) != NO_SLOT)
    if fact == Fact.NO_WAY:
        return bool(people.motors[row].no_way)
    if fact == Fact.NO_COVER:
        return bool(memory.no_cover)
    if fact == Fact.NO_HELP:
        return bool(memory.no_help)
    if fact == Fact.HAS_CALLED:
        return bool(memory.has_called)
    if fact == Fact.SUMMONED:
        return bool(memory.summoned)
    if fact == Fact.SHOT_DISTANCE:
        return float(people.gunnery[row].shot_m) if people.gunnery[row].body == body.id else 0.0
    if fact == Fact.HEALTH_LOST:
        climbs = scene.learning.climbs
        is_trying = row < len(climbs) and climbs[row].body == body.id
        is_trying = is_trying and climbs[row].target != NOBODY
        return float(climbs[row].health - body.health) if is_trying else 0.0
    if fact == Fact.CLUE:
        return bool(memory.clue == argument)
    if memory.clue == Clue.NOTHING:
        return LARGEST
    if fact == Fact.CLUE_TIME:
        return _since(memory.clue_tick, tick)
    return length(memory.clue_x - body.x, memory.clue_y - body.y)


@inlined
def situation_fact(scene: Scene, fact: int, argument: int, row: int) -> float:
    """Those from ALLIES to PATIENT_HEALTH."""
    bodies, sense, order = scene.people.bodies, scene.senses[row], scene.orders[row]
    body, life = bodies[row], scene.people.lives[row]
    if fact == Fact.ALLIES:
        return float(sense.allies)
    if fact == Fact.ENEMIES:
        return float(sense.enemies)
    if fact == Fact.FIGHTING_ALLIES:
        return float(sense.fighting_allies)
    if fact == Fact.FIGHTING_ENEMIES:
        return float(sense.fighting_enemies)
    if fact == Fact.ALLY_STRENGTH:
        return float(sense.ally_strength)
    if fact == Fact.ENEMY_STRENGTH:
        return float(sense.enemy_strength)
    if fact == Fact.FLEEING_ALLY_STRENGTH:
        return float(sense.fleeing_ally_strength)
    if fact == Fact.FLEEING_ENEMY_STRENGTH:
        return float(sense.fleeing_enemy_strength)
    if fact == Fact.INSIDE:
        return is_within(scene.areas, body.x, body.y, argument)
    if fact == Fact.HOME_DISTANCE:
        return length(life.home_x - body.x, life.home_y - body.y)
    if fact == Fact.BASE_DISTANCE:
        return base_distance(scene.bases[body.faction], body.x, body.y)
    if fact == Fact.REFUGE_DISTANCE:
        x, y, _ = refuge(scene.bases[body.faction], life)
        return length(x - body.x, y - body.y)
    if fact == Fact.CUT_OFF:
        x, y, _ = refuge(scene.bases[body.faction], life)
        ahead = (x - body.x) * (sense.enemy_x - body.x) + (y - body.y) * (sense.enemy_y - body.y)
        return bool(ahead > 0)
    if fact == Fact.IN_SQUAD:
        return bool(body.squad >= 0)
    if fact == Fact.IS_LEADER:
        return bool(order.leader == body.id)
    if fact == Fact.LEADER_DISTANCE:
        leader = living_row(bodies, order.leader)
        if leader == NO_ROW:
            return LARGEST
        return length(bodies[leader].x - body.x, bodies[leader].y - body.y)
    if fact == Fact.ORDERED:
        return bool(order.kind == argument)
    if fact == Fact.ORDER_DISTANCE:
        return length(order.x - body.x, order.y - body.y) if order.kind else 0.0
    if fact == Fact.POSTED:
        return bool(order.kind != Ordered.NOTHING and order.slack_m < FREE)
    if fact == Fact.HAS_PATIENT:
        return bool(scene.patient_of[row] != NO_ROW)
    if scene.patient_of[row] == NO_ROW:
        return 1.0
    patient = bodies[scene.patient_of[row]]
    return float(patient.health / scene.people.kinds[patient.archetype].max_health)
