"""An action's steps: when one is over, and whether the action is still to be seen through."""

from warhost.agents.minds import NO_ACTION, Mind
from warhost.agents.tables import ANY_SPECIAL, BrainTables, Step, Verb
from warhost.core.kernels import inlined
from warhost.world.abilities import NO_ABILITY, Aim
from warhost.world.combat import is_ready
from warhost.world.fighters import Fighter
from warhost.world.kinds import NO_SLOT
from warhost.world.population import Population


@inlined
def ready_slot(people: Population, row: int, wanted: int, tick: int) -> int:
    """Where a body has an ability, or ANY_SPECIAL, that it could use now; or NO_SLOT."""
    kind = people.kinds[people.bodies[row].archetype]
    for slot in range(kind.ability_count):
        ability = people.abilities[kind.abilities[slot]]
        any_will_do = wanted == ANY_SPECIAL and ability.special and ability.aim == Aim.ENEMY
        if (any_will_do or kind.abilities[slot] == wanted) and is_ready(people, row, slot, tick):
            return slot
    return NO_SLOT


@inlined
def is_over(step: Step, mind: Mind, fighter: Fighter, tick: int) -> bool:
    timed_out = tick - mind.step_tick >= step.lasts_ticks
    if step.ability == NO_ABILITY:
        return bool(timed_out)
    return bool(not fighter.casting and (not fighter.once or (timed_out and step.lasts_ticks > 0)))


@inlined
def is_committed(
    tables: BrainTables, mind: Mind, fighter: Fighter, has_target: bool, tick: int
) -> bool:
    """Whether the current action holds against any that is no heavier than it was."""
    if mind.action == NO_ACTION or mind.weight == 0:
        return False
    action = tables.actions[mind.action]
    at = mind.step + is_over(tables.steps[action.first_step + mind.step], mind, fighter, tick)
    if at == action.step_count:
        return False
    step = tables.steps[action.first_step + at]
    if at == mind.step and step.ability != NO_ABILITY and fighter.casting:
        return True
    aimed = step.verb == Verb.ATTACK or step.verb == Verb.KEEP_DISTANCE
    held = step.lasts_ticks > 0 or action.step_count > 1
    return bool(held and (has_target or not aimed))
