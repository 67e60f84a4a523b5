"""What the forward model knows of each archetype, compiled from the tables of live combat."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import Floats, FloatTable, record, table
from warhost.core.schema import TICK_S, Names
from warhost.rules.program import NO_PROGRAM, Rulebook
from warhost.rules.weighing import weigh
from warhost.world.abilities import Ability, Aim
from warhost.world.formulas import LARGEST_AMOUNT, BlowFact
from warhost.world.kinds import NO_SLOT, Kind
from warhost.world.tables import WorldTables

PIXELS_PER_M = 32  # whole positions keep a mirrored battle exactly mirrored
LEAST_DAMAGE_PER_TICK = 0.1  # so that even the harmless are worth killing
SLOWEST = 0.01  # pixels a tick; anything slower stands still
LONGEST_TICKS = 1_000_000  # of one wait, so that the model's clocks stay within 32 bits
# Facts that hold still through a fight. Luck does not, but it evens out.
STEADY_FACTS = {"max_health", "reach", "dps", "healing", "stat", "has_trait", "luck"}

UNIT_TYPE = record(
    speed=np.float64,  # pixels a tick
    max_health=np.float32,
    damage_per_tick=np.float32,  # before armour
    reach=np.int32,  # pixels
    slot=np.int32,  # where the archetype keeps its attack, or NO_SLOT
    cooldown_ticks=np.int32,
    first_lock_ticks=np.int32,  # it cannot move for so long after opening fire
    repeat_lock_ticks=np.int32,  # nor for so long after each later shot
    move_penalty_ticks=np.int32,  # added to the cooldown of a shot that follows a step
)

UnitType = Annotated[Any, UNIT_TYPE]


class Model(NamedTuple):
    types: Annotated[NDArray[Any], UNIT_TYPE]  # by archetype
    damage: FloatTable  # [attacker, target]: of one attack


@dataclass(frozen=True)
class SearchTables:
    names: Names
    model: Model
    objections: list[str | None]  # by archetype

    def why_not(self, archetype: int) -> str | None:
        """Why the model can only approximate an archetype, or None if it represents it."""
        return self.objections[archetype]


def compile_search(world: WorldTables, book: Rulebook) -> SearchTables:
    types, objections = [], []
    damage = np.zeros((len(world.kinds), len(world.kinds)), np.float32)
    for archetype, (name, kind) in enumerate(
        zip(world.names.of("archetype"), world.kinds, strict=True)
    ):
        abilities = [world.abilities[it] for it in kind.abilities[: kind.ability_count]]
        objection = _objection(abilities, book)
        slot = _main_slot(kind, abilities)
        attack = None if slot == NO_SLOT else abilities[slot]
        period = 1 if attack is None else int(attack.cooldown_ticks) + int(attack.cast_ticks)
        usual = float(kind.dps) * period * TICK_S
        damage[archetype] = usual if objection else _damage(world, book, archetype, attack)
        types.append(_unit_type(world, archetype, min(period, LONGEST_TICKS), usual, slot))
        objections.append(objection and f"{name} {objection}")
    return SearchTables(world.names, Model(table(UNIT_TYPE, types), damage), objections)


def _objection(abilities: list[Ability], book: Rulebook) -> str | None:
    if any(it.aim != Aim.ENEMY for it in abilities):
        return "heals or helps its own side"
    if len(abilities) != 1:
        return "has several attacks" if abilities else "has no attack"
    (attack,) = abilities
    changing = [word for word in _facts_of(attack, book) if _plain(word) not in STEADY_FACTS]
    objections = {
        "attacks only when told to": attack.special,
        "has to cast its attack": attack.cast_ticks,
        "strikes an area": attack.radius,
        "applies a timed effect": attack.effect_count,
        "taunts or interrupts": attack.taunt_ticks or attack.interrupts,
        "spends energy to attack": attack.cost,
        "fires a projectile": attack.flight_speed,
        f"deals damage that depends on {' and '.join(changing)}": changing,
    }
    return next((words for words, holds in objections.items() if holds), None)


def _facts_of(attack: Ability, book: Rulebook) -> list[str]:
    if attack.formula == NO_PROGRAM:
        return []
    program = book.programs[attack.formula]
    slots = book.facts[program.facts_start : program.facts_start + program.fact_count]
    return [fact.word for fact in BlowFact if fact.value in slots["fact"]]


def _plain(word: str) -> str:
    return word.removeprefix("target_")


def _main_slot(kind: Kind, abilities: list[Ability]) -> int:
    """The attack that gives an archetype its reach, and a usual one before a special."""
    attacks = [
        (bool(it.special), slot)
        for slot, it in enumerate(abilities)
        if it.aim == Aim.ENEMY and it.range == kind.reach
    ]
    return min(attacks)[1] if attacks else NO_SLOT


def _damage(world: WorldTables, book: Rulebook, attacker: int, attack: Ability) -> Floats:
    """What an attack does to each archetype, by the program that live blows run."""
    if attack.formula == NO_PROGRAM:
        return np.full(len(world.kinds), attack.amount, np.float32)

    def look_up(fact: BlowFact, argument: int) -> Any:
        word = _plain(fact.word)
        whose = attacker if word == fact.word else slice(None)
        if word in ("stat", "has_trait"):
            return (world.stats if word == "stat" else world.traits)[whose, argument]
        return 0.5 if word == "luck" else world.kinds[word][whose]

    amounts = weigh(book, book.programs[attack.formula], BlowFact, look_up, len(world.kinds))
    return amounts.clip(0, LARGEST_AMOUNT).ravel()


def _unit_type(
    world: WorldTables, archetype: int, cooldown: int, damage: float, slot: int
) -> dict[str, float]:
    kind, stats = world.kinds[archetype], world.names.known["stat"]

    def ticks_of(stat: str, least: int) -> int:
        written = float(world.stats[archetype, stats[stat]]) if stat in stats else 0
        return min(max(round(written), least), cooldown)

    # Rounded, or the float32 that holds 4 m/s might make a step a pixel short.
    speed = round(float(kind.speed) * PIXELS_PER_M * TICK_S, 4)
    return {
        "speed": speed if speed >= SLOWEST else 0,
        "max_health": kind.max_health,
        "damage_per_tick": max(damage / (cooldown + 1), LEAST_DAMAGE_PER_TICK),
        "reach": round(float(kind.reach) * PIXELS_PER_M),
        "slot": slot,
        "cooldown_ticks": cooldown,
        "first_lock_ticks": ticks_of("first_lock", 1),  # every action takes a tick at least
        "repeat_lock_ticks": ticks_of("repeat_lock", 1),
        "move_penalty_ticks": ticks_of("move_penalty", 0),
    }
