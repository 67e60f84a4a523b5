"""Carries out each decision: begins the action, steps through it, and aims the body's abilities."""

from warhost.agents.births import awaken
from warhost.agents.calling import bark, deliver_call, raise_call
from warhost.agents.minds import NO_ACTION, POSSESSED, Clue, Decisions, Shortlist, take_clue
from warhost.agents.moving import set_moving
from warhost.agents.remembering import is_unseen
from warhost.agents.scene import Scene
from warhost.agents.steering import Steering
from warhost.agents.steps import is_over, ready_slot
from warhost.agents.tables import NO_BARK, ORDERS_INTENT, Action, Brain, Characters, Step, Verb
from warhost.core.kernels import inlined, routine
from warhost.core.records import Indexes
from warhost.terrain.lines import length
from warhost.world.abilities import NO_ABILITY, NO_EFFECT, Aim
from warhost.world.afflictions import NOT_HELD, find_held, release, restate
from warhost.world.blows import afflict
from warhost.world.bodies import NEVER, NO_ROW, NOBODY, Intent
from warhost.world.combat import stop_casting
from warhost.world.events import Happened, Log, note_body
from warhost.world.fighters import aim
from warhost.world.kinds import NO_SLOT
from warhost.world.lives import restore
from warhost.world.motors import halt
from warhost.world.noise import Noise

HOME_M = 1.5


@inlined
def _take_target(scene: Scene, brain: Brain, log: Log, row: int, target: int, tick: int) -> None:
    """A fight begins with a target, and ends after a time with none."""
    body, mind, memory = scene.people.bodies[row], scene.minds[row], scene.memories[row]
    mind.target = NOBODY if target == NO_ROW else scene.people.bodies[target].id
    if target != NO_ROW:
        if not mind.fighting:
            mind.fighting, memory.fight_tick = True, tick
            note_body(log, Happened.FIGHT_BEGAN, body, target, 0)
        mind.busy_tick, enemy = tick, scene.people.bodies[target]
        told = body.squad >= 0 and scene.orders[row].target == enemy.id
        if brain.memory_ticks > 0 and (told or not is_unseen(scene, row, target)):
            take_clue(memory, Clue.SIGHTING, enemy.id, enemy.x, enemy.y, tick)
    elif tick - mind.busy_tick > brain.calm_ticks:
        if mind.fighting:
            note_body(log, Happened.FIGHT_ENDED, body, NO_ROW, 0)
        mind.fighting, mind.busy_tick = False, NEVER
        memory.has_called = memory.summoned = memory.no_cover = memory.no_help = False


@inlined
def _change_action(scene: Scene, log: Log, row: int, chosen: int, tick: int) -> None:
    people, actions, mind = scene.people, scene.tables.actions, scene.minds[row]
    body, afflictions = people.bodies[row], people.afflictions
    if mind.action != NO_ACTION and actions[mind.action].under != NO_EFFECT:
        held = find_held(afflictions, row, actions[mind.action].under)
        if held != NOT_HELD:
            release(afflictions, row, held)
            restate(afflictions, row, people.motors[row], people.fighters[row])
    retreats = chosen != NO_ACTION and actions[chosen].retreats
    if people.fighters[row].casting and (
        retreats or people.abilities[people.casts[row].ability].special
    ):
        stop_casting(people, row, tick)
    mind.action, mind.action_tick = chosen, tick
    if retreats != body.retreating:
        scene.memories[row].stance_tick = tick
        if retreats:
            note_body(log, Happened.RETREATED, body, NO_ROW, 0)
    body.retreating = retreats
    body.surrendered = retreats and actions[chosen].surrenders
    if chosen != NO_ACTION and actions[chosen].under != NO_EFFECT:
        afflict(people, log, row, actions[chosen].under, body.id, NEVER, tick)


@inlined
def _move_on(scene: Scene, row: int, action: Action, changed: bool, tick: int) -> bool:
    """Go to the next step if this one is over, and return whether a step begins."""
    mind, steps = scene.minds[row], scene.tables.steps
    if not changed:
        step = steps[action.first_step + mind.step]
        repeats = action.step_count > 1 or step.ability != NO_ABILITY
        if not (repeats and is_over(step, mind, scene.people.fighters[row], tick)):
            return False
    mind.step, mind.step_tick = 0 if changed else (mind.step + 1) % action.step_count, tick
    return True


@inlined
def _aim_abilities(scene: Scene, row: int, step: Step, just_begun: bool, tick: int) -> None:
    people, patient = scene.people, scene.patient_of[row]
    body, fighter, enemy = people.bodies[row], people.fighters[row], scene.minds[row].target
    ally = body.id if patient == NO_ROW else people.bodies[patient].id
    slot = NO_SLOT
    if step.ability != NO_ABILITY and (just_begun or fighter.once):
        slot = ready_slot(people, row, step.ability, tick)
    if slot == NO_SLOT:
        healing = step.heals and patient != NO_ROW
        aim(fighter, ally if healing else enemy if step.strikes else NOBODY, NO_SLOT, False)
        return
    at = people.abilities[people.kinds[body.archetype].abilities[slot]].aim
    target = enemy if at == Aim.ENEMY else ally if at == Aim.ALLY else body.id
    aim(fighter, target, slot, target != NOBODY)


@inlined
def _reset(scene: Scene, characters: Characters, log: Log, row: int, tick: int) -> None:
    """The fight lasts until it is home, or as near as it can get. There it starts afresh."""
    people, mind = scene.people, scene.minds[row]
    body, life, motor = people.bodies[row], people.lives[row], people.motors[row]
    mind.busy_tick = tick
    stuck = people.kinds[body.archetype].speed == 0 or (motor.no_way and tick > mind.step_tick)
    if stuck or length(life.home_x - body.x, life.home_y - body.y) <= HOME_M:
        if mind.fighting:
            note_body(log, Happened.FIGHT_ENDED, body, NO_ROW, 0)
        restore(people, row)
        awaken(scene, characters, row, tick)
        note_body(log, Happened.RESET, body, NO_ROW, 0)


@routine
def act(
    scene: Scene,
    steering: Steering,
    characters: Characters,
    noise: Noise,
    due: Indexes,
    decisions: Decisions,
    enemies: Shortlist,
    log: Log,
    tick: int,
) -> None:
    people, tables = scene.people, scene.tables
    for position in range(len(due)):
        row, chosen, target = due[position], decisions[position].action, enemies.chosen[position]
        body, mind, memory = people.bodies[row], scene.minds[row], scene.memories[row]
        is_possessed = chosen == POSSESSED
        chosen = NO_ACTION if is_possessed else chosen
        brain, changed = tables.brains[tables.natures[body.archetype].brain], chosen != mind.action
        _take_target(scene, brain, log, row, target, tick)
        if brain.calls and tick >= memory.call_tick and not people.fighters[row].stunned:
            deliver_call(scene, steering.grid, steering.found, row, tick)
        if body.squad >= 0 and scene.orders[row].bark != NO_BARK:
            bark(scene, characters, noise, log, row, target, scene.orders[row].bark, tick)
            scene.orders[row].bark = NO_BARK
        if changed:
            _change_action(scene, log, row, chosen, tick)
        if is_possessed:
            continue
        if chosen == NO_ACTION:
            halt(people.motors[row])
            aim(people.fighters[row], NOBODY, NO_SLOT, False)
            body.intent = Intent.IDLE
            continue
        action = tables.actions[chosen]
        just_begun = _move_on(scene, row, action, changed, tick)
        step = tables.steps[action.first_step + mind.step]
        if just_begun and mind.step == 0:
            mind.weight = decisions[position].weight if action.commits else 0
            note_body(log, Happened.BEGAN, body, target, action.name)
            bark(scene, characters, noise, log, row, target, action.bark, tick)
            if action.call_m > 0 and step.verb != Verb.SEEK_HELP:
                raise_call(memory, body, action.call_m, tick + action.call_ticks)
        _aim_abilities(scene, row, step, just_begun, tick)
        candidates = enemies.candidates[enemies.starts[position] : enemies.starts[position + 1]]
        set_moving(scene, steering, row, action, step, target, candidates, just_begun, tick)
        obeyed = step.intent == ORDERS_INTENT
        body.intent = tables.order_intents[scene.orders[row].kind] if obeyed else step.intent
        if step.verb == Verb.RESET:
            _reset(scene, characters, log, row, tick)
