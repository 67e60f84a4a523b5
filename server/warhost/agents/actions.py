"""Turns each decision into a goal for the body and a target for its abilities."""

from warhost.agents.facts import Scene, refuge
from warhost.agents.minds import NO_ACTION, Ordered, Shortlist
from warhost.agents.steering import Steering, climb, take_cover
from warhost.agents.tables import ORDERS_INTENT, Action, Verb
from warhost.core.kernels import inlined, kernel
from warhost.core.records import Indexes, Ints
from warhost.core.schema import TICK_S
from warhost.rules.dice import Purpose, draw
from warhost.terrain.lines import is_clear, is_walkable, length
from warhost.world.bodies import NO_ROW, NOBODY, Intent
from warhost.world.combat import Fighters
from warhost.world.events import NO_FACTION, Happened, Log, note
from warhost.world.lives import LONG_AGO
from warhost.world.motors import Mode, chase, drive, halt

STROLL_ENDS_M = 1.0
STROLL_PATIENCE = 2  # times as long as the straight walk would take
AT_POST_M = 0.4


@inlined
def _wander(scene: Scene, row: int, action: Action, just_begun: bool, tick: int) -> None:
    body, motor, life = scene.bodies[row], scene.motors[row], scene.lives[row]
    mind = scene.minds[row]
    under_way = (
        motor.mode == Mode.GO and not motor.no_way and not just_begun and tick < mind.stroll_until
    )
    if under_way and length(motor.goal_x - body.x, motor.goal_y - body.y) >= STROLL_ENDS_M:
        return
    x = life.home_x + action.radius * (2 * draw(scene.seed, body.id, Purpose.WANDER_X, tick) - 1)
    y = life.home_y + action.radius * (2 * draw(scene.seed, body.id, Purpose.WANDER_Y, tick) - 1)
    if is_walkable(scene.terrain.cost, x, y) and is_clear(
        scene.terrain.cost, scene.terrain.room, life.home_x, life.home_y, x, y
    ):
        drive(motor, Mode.GO, x, y, 0.0, action.pace)
        # Two strollers can keep each other off one corner, and neither needs to get anywhere.
        stride = max(scene.kinds[body.archetype].speed * action.pace * TICK_S, 1e-3)
        mind.stroll_until = tick + int(STROLL_PATIENCE * length(x - body.x, y - body.y) / stride)
    else:
        halt(motor)  # and try another spot at the next decision


@inlined
def _carry_out(
    scene: Scene,
    steering: Steering,
    row: int,
    action: Action,
    target: int,
    in_sight: Ints,
    just_begun: bool,
    tick: int,
) -> None:
    body, motor, order = scene.bodies[row], scene.motors[row], scene.orders[row]
    kind, patient = scene.kinds[body.archetype], scene.patient_of[row]
    has_seen_enemy = scene.minds[row].enemy_seen_tick != LONG_AGO
    if action.verb == Verb.ATTACK and target != NO_ROW:
        chase(motor, scene.bodies[target].id, kind.reach, action.pace)
    elif action.verb == Verb.HEAL and patient != NO_ROW:
        chase(motor, scene.bodies[patient].id, kind.heal_reach, action.pace)
    elif action.verb == Verb.WANDER:
        _wander(scene, row, action, just_begun, tick)
    elif action.verb == Verb.CLIMB:
        climb(scene, steering, row, action, just_begun)
    elif action.verb == Verb.TAKE_COVER:
        take_cover(scene, row, action, in_sight, just_begun)
    elif action.verb == Verb.FLEE and has_seen_enemy:
        drive(
            motor, Mode.FLEE, scene.senses[row].enemy_x, scene.senses[row].enemy_y, 0.0, action.pace
        )
    elif action.verb == Verb.FALL_BACK:
        x, y, within_m = refuge(scene.bases[body.faction], scene.lives[row])
        drive(motor, Mode.GO, x, y, within_m, action.pace)
    elif action.verb == Verb.OBEY and order.kind != Ordered.NOTHING:
        drive(motor, Mode.GO, order.x, order.y, AT_POST_M, action.pace * order.pace)
    else:
        halt(motor)


@kernel
def act(
    scene: Scene,
    steering: Steering,
    due: Indexes,
    decisions: Ints,
    enemies: Shortlist,
    order_intents: Ints,
    fighters: Fighters,
    log: Log,
    tick: int,
) -> None:
    for position in range(len(due)):
        row, chosen, target = due[position], decisions[position], enemies.chosen[position]
        body, mind, fighter = scene.bodies[row], scene.minds[row], fighters[row]
        just_begun = chosen != mind.action
        if just_begun:
            mind.action, mind.action_tick = chosen, tick
        mind.target = NOBODY if target == NO_ROW else scene.bodies[target].id
        if chosen == NO_ACTION:
            halt(scene.motors[row])
            fighter.target, body.intent, body.retreating = NOBODY, Intent.IDLE, False
            continue
        action = scene.actions[chosen]
        in_sight = enemies.candidates[enemies.starts[position] : enemies.starts[position + 1]]
        _carry_out(scene, steering, row, action, target, in_sight, just_begun, tick)
        fighter.target = mind.target if action.strikes else NOBODY
        if action.verb == Verb.HEAL and scene.patient_of[row] != NO_ROW:
            fighter.target = scene.bodies[scene.patient_of[row]].id
        if action.retreats and not body.retreating:
            note(log, Happened.RETREATED, row, NO_FACTION, body.x, body.y)
        body.retreating = action.retreats
        obeyed = order_intents[scene.orders[row].kind]
        body.intent = obeyed if action.intent == ORDERS_INTENT else action.intent
