"""Compiles brains into tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from warhost.agents.minds import ORDER_INTENTS
from warhost.agents.schema import ActionSpec, BrainSpec, MindSpec
from warhost.agents.tables import ACTION, BRAIN, NATURE, ORDERS_INTENT, BrainTables, Verb
from warhost.core.records import table
from warhost.core.schema import Names, ticks
from warhost.rules.compiler import RuleCompiler
from warhost.rules.program import NO_PROGRAM
from warhost.rules.schema import Ranking
from warhost.world.bodies import Intent
from warhost.world.land import ZoneFact


def intent_of(name: str, action: ActionSpec) -> str | None:
    """What clients are shown during an action; None to show the order being obeyed."""
    return action.shows or (None if action.do == "obey" else name)


def intent_names(brains: Iterable[BrainSpec]) -> list[str]:
    shown = [intent_of(*action) for brain in brains for action in brain.actions.items()]
    builtin = [intent.name.lower() for intent in Intent]
    return list(dict.fromkeys([*builtin, *ORDER_INTENTS.values(), *filter(None, shown)]))


def compile_brains(
    brains: Mapping[str, BrainSpec],
    archetypes: Iterable[MindSpec],
    intents: list[str],
    rules: RuleCompiler,
    names: Names,
) -> BrainTables:
    """`brains` are those in use; an archetype that nobody spawns may lack its own."""
    rows: list[dict[str, Any]] = []
    actions: list[dict[str, Any]] = []

    def ranking(brain: BrainSpec, spec: Ranking | None) -> int:
        return NO_PROGRAM if spec is None else rules.add(brain, [spec], spec)

    for brain in brains.values():
        rows.append(
            {
                "think_ticks": ticks(brain.think),
                "calm_ticks": ticks(brain.calm_after),
                "nerve_ticks": 0 if brain.nerve_lasts is None else ticks(brain.nerve_lasts),
                "targets": ranking(brain, brain.targets),
                "patients": ranking(brain, brain.patients),
                "actions": rules.add(brain, brain.actions.values(), brain),
                "first_action": len(actions),
            }
        )
        for name, action in brain.actions.items():
            intent = intent_of(name, action)
            actions.append(
                {
                    "name": names.index("action", name),
                    "verb": Verb[action.do.upper()],
                    "intent": ORDERS_INTENT if intent is None else intents.index(intent),
                    "pace": action.pace,
                    "radius": action.radius or 0,
                    "potential": NO_PROGRAM
                    if action.field is None
                    else rules.add_value(ZoneFact, {}, action.field),
                    "retreats": action.retreats,
                    "strikes": action.strikes or action.do == "attack",
                }
            )
    order = list(brains)
    natures = [
        {"brain": order.index(spec.brain) if spec.brain in brains else -1, "sight": spec.sight}
        for spec in archetypes
    ]
    return BrainTables(
        table(BRAIN, rows),
        table(ACTION, actions),
        table(NATURE, natures),
        np.array([intents.index(name) for name in ORDER_INTENTS.values()], np.int32),
    )
