"""Archetypes and their abilities, as the tables that kernels read."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined
from warhost.core.records import FloatTable, record, table
from warhost.core.schema import TICK_S, Names, ticks
from warhost.world.bodies import Body
from warhost.world.schema import MOST_ABILITIES, AbilitySpec, BodySpec, PhysicsSpec

ABILITY = record(
    amount=np.float32,
    range=np.float32,
    cooldown_ticks=np.int32,
    busy_ticks=np.int32,  # before any other ability can follow it
    heals=np.bool_,
)
KIND = record(
    max_health=np.float32,
    speed=np.float32,
    recovery=np.float32,  # share of full health regained a second, once left alone
    dps=np.float32,  # of its most damaging ability
    healing=np.float32,  # a second, of its best heal
    reach=np.float32,  # of its most damaging ability: where it stops to fight
    heal_reach=np.float32,
    longest_reach=np.float32,
    ability_count=np.int32,
    abilities=(np.uint32, MOST_ABILITIES),
)

Abilities = Annotated[NDArray[Any], ABILITY]
Kinds = Annotated[NDArray[Any], KIND]


@inlined
def strength_of(body: Body, kinds: Kinds) -> float:
    """What a body is worth in a fight: how long it lasts times what it does meanwhile."""
    kind = kinds[body.archetype]
    return float(body.health * (kind.dps + kind.healing))


def compile_abilities(specs: Iterable[AbilitySpec], physics: PhysicsSpec) -> Abilities:
    return table(
        ABILITY,
        (
            {
                "amount": spec.heal or spec.damage,
                "range": spec.range,
                "cooldown_ticks": ticks(spec.cooldown),
                "busy_ticks": ticks(min(spec.cooldown, physics.global_cooldown)),
                "heals": spec.heal > 0,
            }
            for spec in specs
        ),
    )


def compile_kinds(
    specs: Iterable[BodySpec], abilities: Mapping[str, AbilitySpec], names: Names
) -> Kinds:
    def kind(spec: BodySpec) -> dict[str, Any]:
        own = [abilities[name] for name in spec.abilities]
        dps, reach = _best_rate((each.damage, each) for each in own)
        healing, heal_reach = _best_rate((each.heal, each) for each in own)
        slots = [names.index("ability", name) for name in spec.abilities]
        return {
            "max_health": spec.health,
            "speed": spec.speed,
            "recovery": spec.recovery,
            "dps": dps,
            "healing": healing,
            "reach": reach,
            "heal_reach": heal_reach,
            "longest_reach": max((each.range for each in own), default=0),
            "ability_count": len(slots),
            "abilities": slots + [0] * (MOST_ABILITIES - len(slots)),
        }

    return table(KIND, map(kind, specs))


def _best_rate(amounts: Iterable[tuple[float, AbilitySpec]]) -> tuple[float, float]:
    """The highest amount a second, and the range of the ability that gives it."""
    rates = [(amount / (ticks(it.cooldown) * TICK_S), it.range) for amount, it in amounts if amount]
    return max(rates, default=(0, 0))


def name_table(rows: Iterable[Mapping[str, float]], kind: str, names: Names) -> FloatTable:
    """A line per entry, and a column per name of this kind: its traits, say, or its stats."""
    columns = names.of(kind)
    lines = [[row.get(name, 0) for name in columns] for row in rows]
    return np.array(lines, np.float32).reshape(len(lines), len(columns))
