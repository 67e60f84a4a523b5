"""Compiles hooks into tables."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from warhost.core.records import ByteTable, table
from warhost.core.schema import Names, ticks
from warhost.hooks.schema import NARROWED_BY, DeedSpec, HookSpec
from warhost.hooks.tables import DEED, HOOK, Doing, HookTables, To
from warhost.rules.compiler import RuleCompiler
from warhost.rules.program import LARGEST, NO_PROGRAM
from warhost.world.events import Happened

NAMES_A = {
    Doing.SPAWN: "reserve",
    Doing.DISMISS: "reserve",
    Doing.SET: "flag",
    Doing.CLEAR: "flag",
    Doing.APPLY: "effect",
    Doing.BARK: "bark",
}


@dataclass(frozen=True)
class Hookbook:
    names: list[str]  # in the order of their table
    tables: HookTables
    lines: list[tuple[str, str]]  # what they say and announce, each with its hook's name
    places: set[str]  # whose entering or leaving they wait for


def compile_hooks(
    specs: Mapping[str, HookSpec],
    actions: Collection[str],
    voiced: bool,
    rules: RuleCompiler,
    names: Names,
) -> Hookbook:
    """Call it after the brains, whose `actions` these are. What could never matter is left out."""
    specs = {name: it for name, it in specs.items() if it.action is None or it.action in actions}
    conditions = {
        name: NO_PROGRAM if it.when is True else rules.add_value(it.FACTS, it.values, it.when)
        for name, it in specs.items()
    }
    matters = {Doing.MORALE: "morale_shift" in rules.named("fact"), Doing.BARK: voiced}
    doing = {name: [it for it in specs[name].do if matters.get(it.doing, True)] for name in specs}
    order = sorted(filter(doing.get, specs), key=lambda name: _kind(specs[name]))
    hooks: list[dict[str, Any]] = []
    deeds: list[dict[str, Any]] = []
    lines: list[tuple[str, str]] = []

    def what(name: str, deed: DeedSpec) -> int:
        given = getattr(deed, deed.doing.name.lower())
        if deed.doing in NAMES_A:
            return names.index(NAMES_A[deed.doing], given)
        if deed.doing in (Doing.MORALE, Doing.HEALTH):
            return rules.add_value(HookSpec.FACTS, specs[name].values, given)
        lines.append((name, given))
        return len(lines) - 1

    for name in order:
        spec, (key, _) = specs[name], NARROWED_BY.get(specs[name].on, ("place", False))
        hooks.append(
            {
                "what": names.index(key, getattr(spec, key)),
                "when": conditions[name],
                "first_deed": len(deeds),
                "deed_count": len(doing[name]),
                "cooldown_ticks": spec.cooldown and ticks(spec.cooldown),
            }
        )
        deeds += [
            {
                "doing": deed.doing,
                "what": what(name, deed),
                "to": To[deed.to.upper()],
                "within_m": LARGEST if deed.within is None else deed.within,
                "here": deed.here,
            }
            for deed in doing[name]
        ]

    def about(kind: str) -> ByteTable:
        known = names.of(kind)
        wanted = [[not specs[it].who or each in specs[it].who for each in known] for it in order]
        return np.array(wanted, np.uint8).reshape(len(order), len(known))

    starts = np.searchsorted([_kind(specs[name]) for name in order], range(len(Happened) + 1))
    tables = HookTables(
        starts.astype(np.int32),
        table(HOOK, hooks),
        table(DEED, deeds),
        about("archetype"),
        about("faction"),
    )
    return Hookbook(order, tables, lines, {it.place for it in specs.values() if it.place})


def _kind(spec: HookSpec) -> int:
    return Happened[spec.on.upper()].value
