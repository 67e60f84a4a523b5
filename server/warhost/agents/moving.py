"""Turns a step's verb into a goal for the body."""

from warhost.agents.calling import nearest_helper, raise_call
from warhost.agents.minds import Clue, Ordered
from warhost.agents.scene import Scene, refuge
from warhost.agents.steering import Steering, climb, take_cover
from warhost.agents.tables import Action, Step, Verb
from warhost.core.kernels import inlined
from warhost.core.records import Ints
from warhost.core.schema import TICK_S
from warhost.rules.dice import Purpose, draw
from warhost.terrain.lines import is_clear, is_walkable, length
from warhost.world.bodies import LONG_AGO, NO_ROW, Body
from warhost.world.kinds import NO_SLOT
from warhost.world.motors import Mode, Motor, chase, drive, halt

STROLL_ENDS_M = 1.0
STROLL_PATIENCE = 2  # times as long as the straight walk would take
AT_POST_M = 0.4
BACKS_OFF_M, BACKED_OFF_M = (
    2.0,
    1.0,
)  # how far inside its distance it starts, and stops, to back off


@inlined
def _wander(scene: Scene, row: int, step: Step, just_begun: bool, tick: int) -> None:
    people, mind, terrain = scene.people, scene.minds[row], scene.terrain
    body, motor, life = people.bodies[row], people.motors[row], people.lives[row]
    under_way = (
        motor.mode == Mode.GO and not motor.no_way and not just_begun and tick < mind.stroll_until
    )
    if under_way and length(motor.goal_x - body.x, motor.goal_y - body.y) >= STROLL_ENDS_M:
        return
    x = life.home_x + step.radius * (2 * draw(scene.seed, body.id, Purpose.WANDER_X, tick) - 1)
    y = life.home_y + step.radius * (2 * draw(scene.seed, body.id, Purpose.WANDER_Y, tick) - 1)
    if is_walkable(terrain.room, x, y) and is_clear(terrain.room, life.home_x, life.home_y, x, y):
        drive(motor, Mode.GO, x, y, 0.0, step.pace)
        # Two strollers can keep each other off one corner, and neither needs to get anywhere.
        stride = max(people.kinds[body.archetype].speed * step.pace * TICK_S, 1e-3)
        mind.stroll_until = tick + int(STROLL_PATIENCE * length(x - body.x, y - body.y) / stride)
    else:
        halt(motor)  # and try another spot at the next decision


@inlined
def _keep_distance(body: Body, motor: Motor, target: Body, metres: float, pace: float) -> None:
    slack = BACKED_OFF_M if motor.mode == Mode.FLEE else BACKS_OFF_M
    if length(target.x - body.x, target.y - body.y) < metres - slack:
        drive(motor, Mode.FLEE, target.x, target.y, 0.0, pace)
    else:
        chase(motor, target.id, metres, pace)


@inlined
def _seek_help(
    scene: Scene, steering: Steering, row: int, action: Action, step: Step, tick: int
) -> None:
    """Run to an ally and call there. With nobody to run to, run from the enemy."""
    people, memory, sense = scene.people, scene.memories[row], scene.senses[row]
    body, motor = people.bodies[row], people.motors[row]
    helper = nearest_helper(scene, steering.grid, steering.found, row, step.radius)
    memory.no_help = helper == NO_ROW or (motor.mode == Mode.CHASE and motor.no_way)
    if memory.no_help:
        drive(motor, Mode.FLEE, sense.enemy_x, sense.enemy_y, 0.0, step.pace)
        return
    ally = people.bodies[helper]
    chase(motor, ally.id, action.call_m / 4, step.pace)
    if length(ally.x - body.x, ally.y - body.y) <= action.call_m / 2 and not memory.has_called:
        raise_call(memory, body, action.call_m, tick + action.call_ticks)


@inlined
def set_moving(
    scene: Scene,
    steering: Steering,
    row: int,
    action: Action,
    step: Step,
    target: int,
    candidates: Ints,
    just_begun: bool,
    tick: int,
) -> None:
    people, memory, sense = scene.people, scene.memories[row], scene.senses[row]
    body, motor, fighter = people.bodies[row], people.motors[row], people.fighters[row]
    kind, life, order = people.kinds[body.archetype], people.lives[row], scene.orders[row]
    verb, pace = step.verb, step.pace
    other = scene.patient_of[row] if verb == Verb.HEAL else target
    if verb in (Verb.ATTACK, Verb.HEAL, Verb.KEEP_DISTANCE) and other != NO_ROW:
        reach = kind.heal_reach if verb == Verb.HEAL else kind.reach
        if fighter.only_slot != NO_SLOT and fighter.target == people.bodies[other].id:
            reach = people.abilities[kind.abilities[fighter.only_slot]].range
        metres = reach if step.distance < 0 else step.distance
        if verb == Verb.KEEP_DISTANCE:
            _keep_distance(body, motor, people.bodies[other], metres, pace)
        else:
            chase(motor, people.bodies[other].id, metres, pace)
    elif verb == Verb.WANDER:
        _wander(scene, row, step, just_begun, tick)
    elif verb == Verb.FLEE and scene.minds[row].enemy_seen_tick != LONG_AGO:
        drive(motor, Mode.FLEE, sense.enemy_x, sense.enemy_y, 0.0, pace)
    elif verb == Verb.OBEY and order.kind != Ordered.NOTHING:
        drive(motor, Mode.GO, order.x, order.y, AT_POST_M, pace * order.pace)
    elif verb == Verb.FALL_BACK:
        x, y, within_m = refuge(scene.bases[body.faction], life)
        drive(motor, Mode.GO, x, y, within_m, pace)
    elif verb in (Verb.GO_HOME, Verb.RESET):
        drive(motor, Mode.GO, life.home_x, life.home_y, AT_POST_M, pace)
    elif verb in (Verb.INVESTIGATE, Verb.AVOID) and memory.clue != Clue.NOTHING:
        mode = Mode.GO if verb == Verb.INVESTIGATE else Mode.FLEE
        drive(motor, mode, memory.clue_x, memory.clue_y, max(step.distance, AT_POST_M), pace)
    elif verb == Verb.SEEK_HELP:
        _seek_help(scene, steering, row, action, step, tick)
    elif verb == Verb.CLIMB:
        climb(scene, steering, row, step, just_begun)
    elif verb == Verb.TAKE_COVER:
        take_cover(scene, row, step, candidates, just_begun)
    else:
        halt(motor)
