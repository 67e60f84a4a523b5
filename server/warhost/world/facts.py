"""Facts about one body, which brains and damage formulas ask of both a user and a target."""

from warhost.core.kernels import inlined
from warhost.rules.facts import Facts
from warhost.world.afflictions import NOT_HELD, find_held
from warhost.world.fighters import energy_of
from warhost.world.kinds import strength_of
from warhost.world.population import Population
from warhost.world.qualities import WORLD, has_trait, stat_of


class BodyFact(Facts):
    HEALTH = "0..1", "Its health, as a share of the full"
    MAX_HEALTH = "points", "Its full health"
    ENERGY = "0..1", "Its energy, as a share of the full"
    STRENGTH = "strength", "Its health points times its damage and healing a second"
    REACH = "m", "Range of its most damaging ability"
    DPS = "per s", "Damage of its most damaging ability"
    HEALING = "per s", "Healing of its best heal"
    RETREATING = "true/false", "Its current action is marked `retreats` or `surrenders`"
    SURRENDERED = "true/false", "Its current action is marked `surrenders`"
    CASTING = "true/false", "It is in the middle of a cast"
    IS_PLAYER = "true/false", "It is a player"
    HAS_TRAIT = "true/false", "Its archetype or faction has this trait", "trait"
    STAT = "number", "Its archetype's stat, with its personality and its own variation", "stat"
    HAS_FLAG = "true/false", "This flag is set on it, or on the world", "flag"
    HAS_EFFECT = "true/false", "It is under this timed effect", "effect"
    HAS_PERSONALITY = "true/false", "This is its personality", "personality"


BODY_FACT_COUNT = len(BodyFact)


@inlined
def body_fact(people: Population, fact: int, argument: int, row: int, tick: int) -> float:
    body, qualities = people.bodies[row], people.qualities
    kind = people.kinds[body.archetype]
    if fact == BodyFact.HEALTH:
        return float(body.health / kind.max_health)
    if fact == BodyFact.MAX_HEALTH:
        return float(kind.max_health)
    if fact == BodyFact.ENERGY:
        return energy_of(people.energies[row], kind, tick) / max(float(kind.max_energy), 1e-9)
    if fact == BodyFact.STRENGTH:
        return strength_of(body, people.kinds)
    if fact == BodyFact.REACH:
        return float(kind.reach)
    if fact == BodyFact.DPS:
        return float(kind.dps)
    if fact == BodyFact.HEALING:
        return float(kind.healing)
    if fact == BodyFact.RETREATING:
        return bool(body.retreating)
    if fact == BodyFact.SURRENDERED:
        return bool(body.surrendered)
    if fact == BodyFact.CASTING:
        return bool(people.fighters[row].casting)
    if fact == BodyFact.IS_PLAYER:
        return bool(people.lives[row].is_player)
    if fact == BodyFact.HAS_TRAIT:
        return has_trait(qualities, body, argument)
    if fact == BodyFact.STAT:
        return stat_of(qualities, body, row, argument)
    if fact == BodyFact.HAS_FLAG:
        return bool(qualities.flags[row, argument] | qualities.flags[WORLD, argument])
    if fact == BodyFact.HAS_EFFECT:
        return bool(find_held(people.afflictions, row, argument) != NOT_HELD)
    return bool(qualities.personalities[row] == argument)
