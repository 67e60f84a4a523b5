"""Compiles abilities, effects and archetypes into tables."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from warhost.core.records import FloatTable, table
from warhost.core.schema import TICK_S, Names, ticks
from warhost.rules.compiler import RuleCompiler
from warhost.rules.program import NO_PROGRAM
from warhost.rules.weighing import weigh
from warhost.world.abilities import ABILITY, EFFECT, MOST_APPLIED, Abilities, Aim, Effects
from warhost.world.arms_schema import AbilitySpec, EffectSpec
from warhost.world.formulas import BlowFact
from warhost.world.kinds import KIND, MOST_ABILITIES, Kinds
from warhost.world.schema import BodySpec, PhysicsSpec


def compile_abilities(
    specs: Iterable[AbilitySpec], physics: PhysicsSpec, rules: RuleCompiler, names: Names
) -> Abilities:
    def ability(spec: AbilitySpec) -> dict[str, Any]:
        amount, effects = spec.amount, [names.index("effect", name) for name in spec.applies]
        row = {
            "formula": NO_PROGRAM,
            "range": spec.range,
            "cost": spec.cost,
            "threat": spec.threat,
            "cooldown_ticks": ticks(spec.cooldown),
            "busy_ticks": 0
            if spec.quick
            else ticks(min(spec.cooldown, physics.global_cooldown - spec.cast)),
            "cast_ticks": spec.cast and ticks(spec.cast),
            "pushback_ticks": spec.pushback and ticks(spec.pushback),
            "taunt_ticks": spec.taunts and ticks(spec.taunts),
            "flight_speed": spec.projectile or 0,
            "effect_count": len(effects),
            "effects": effects + [0] * (MOST_APPLIED - len(effects)),
            "aim": Aim[spec.aimed_at.upper()],
            "interrupts": spec.interrupts,
            "blockable": bool(spec.damage) and not spec.taunts,
            "quick": spec.quick,
            "special": spec.is_special,
            "lobs": names.index("stat", spec.lobs),
            "strays": bool(spec.lobs or spec.misses),
        }
        if misses := spec.misses:
            row["least_miss"], row["first_miss"] = misses.least, max(misses.first - misses.least, 0)
            row["miss_kept"] = misses.keeps**physics.difficulty
        if isinstance(amount, str):
            row["formula"] = rules.add_value(BlowFact, {}, amount)
        else:
            row["amount"] = amount
        if area := spec.area:
            row["radius"], row["around_self"] = area.radius, area.around == "self"
            row["cone"] = math.cos(math.radians(area.arc / 2)) if area.arc else -2
        return row

    return table(ABILITY, map(ability, specs))


def compile_effects(specs: Iterable[EffectSpec]) -> Effects:
    rows = (
        {
            "lasts_ticks": ticks(spec.lasts),
            "damage": spec.damage,
            "heal": spec.heal,
            "shield": spec.shield,
            "speed": spec.speed,
            "dealt": spec.damage_dealt,
            "taken": spec.damage_taken,
            "stuns": spec.stun,
            "immune": spec.immune,
        }
        for spec in specs
    )
    return table(EFFECT, rows)


def compile_kinds(
    specs: Iterable[BodySpec],
    abilities: Mapping[str, AbilitySpec],
    effects: Mapping[str, EffectSpec],
    names: Names,
) -> Kinds:
    def best_rate(spec: BodySpec, aim: str) -> tuple[float, float]:
        """The highest amount a second, and the range of the ability that gives it."""
        aimed = [abilities[it] for it in spec.abilities if abilities[it].aimed_at == aim]
        usual = [it for it in aimed if not it.is_special] or aimed
        return max(((_rate(it, spec, effects, names), it.range) for it in usual), default=(0, 0))

    def kind(spec: BodySpec) -> dict[str, Any]:
        (dps, reach), (healing, heal_reach) = best_rate(spec, "enemy"), best_rate(spec, "ally")
        slots = [names.index("ability", name) for name in spec.abilities]
        return {
            "max_health": spec.health,
            "speed": spec.speed,
            "recovery": spec.recovery,
            "dps": dps,
            "healing": healing,
            "output": np.float32(dps) + np.float32(healing),
            "reach": reach,
            "heal_reach": heal_reach,
            "longest_reach": max((abilities[it].range for it in spec.abilities), default=0),
            "shield_m": spec.shield,
            "max_energy": spec.energy,
            "energy_per_s": spec.energy_regen,
            "ability_count": len(slots),
            "abilities": slots + [0] * (MOST_ABILITIES - len(slots)),
        }

    return table(KIND, map(kind, specs))


def _rate(
    ability: AbilitySpec, user: BodySpec, effects: Mapping[str, EffectSpec], names: Names
) -> float:
    period_s = ticks(ability.cooldown) * TICK_S + ability.cast
    lingering = sum(
        (it.damage if ability.aimed_at == "enemy" else it.heal) * min(it.lasts, period_s)
        for it in map(effects.__getitem__, ability.applies)
    )
    return (usual_amount(ability, user, names) + lingering) / period_s


def usual_amount(ability: AbilitySpec, user: BodySpec, names: Names) -> float:
    """What it does with middling luck, from a fresh user to its half-beaten twin."""
    if not isinstance(ability.amount, str):
        return ability.amount

    def look_up(fact: BlowFact, argument: int) -> float:
        if fact.word == "stat":
            return user.stats.get(names.of("stat")[argument], 0)
        if fact.word == "has_trait":
            return names.of("trait")[argument] in user.traits
        usual = {"health": 1, "energy": 1, "target_health": 0.5, "luck": 0.5}
        sizes = {"max_health": user.health, "target_max_health": user.health}
        return (usual | sizes | {"target_distance": ability.range}).get(fact.word, 0)

    rules = RuleCompiler(names)
    rules.add_value(BlowFact, {}, ability.amount)
    book = rules.book()
    return min(max(float(weigh(book, book.programs[0], BlowFact, look_up, 1)[0, 0]), 0), 1e9)


def name_table(rows: Iterable[Mapping[str, float]], kind: str, names: Names) -> FloatTable:
    """A line per entry, and a column per name of this kind: its traits, say, or its stats."""
    columns = names.of(kind)
    lines = [[row.get(name, 0) for name in columns] for row in rows]
    return np.array(lines, np.float32).reshape(len(lines), len(columns))


def membership(rows: Iterable[Iterable[str]], kind: str, names: Names) -> FloatTable:
    """As `name_table`, with a 1 for each name that an entry lists."""
    return name_table((dict.fromkeys(row, 1) for row in rows), kind, names)
