"""Compiles brains into tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from warhost.agents.calm import WHEN_CALM
from warhost.agents.facts import need_allies_counted
from warhost.agents.minds import ORDER_INTENTS
from warhost.agents.schema import ActionSpec, BrainSpec, MindSpec, StepSpec
from warhost.agents.tables import (
    ACTION,
    ANY_SPECIAL,
    BRAIN,
    NATURE,
    ORDERS_INTENT,
    PHASE,
    STEP,
    BrainTables,
    Verb,
)
from warhost.core.records import table
from warhost.core.schema import Names, ticks
from warhost.rules.compiler import RuleCompiler
from warhost.rules.program import NO_PROGRAM
from warhost.rules.schema import Choice, Option, Ranking
from warhost.world.bodies import Intent
from warhost.world.land import ZoneFact

Row = dict[str, Any]


def intent_of(name: str, action: ActionSpec, step: StepSpec) -> str | None:
    """What clients are shown during a step; None to show the order being obeyed."""
    return step.shows or action.shows or (None if step.do == "obey" else name)


def intent_names(brains: Iterable[BrainSpec]) -> list[str]:
    actions = [each for brain in brains for each in brain.actions.items()]
    shown = [intent_of(name, action, step) for name, action in actions for step in action.sequence]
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
    rows: list[Row] = []
    actions: list[Row] = []
    steps: list[Row] = []
    phases: list[Row] = []
    for brain in brains.values():
        rows.append(
            _brain(brain, rules) | {"first_action": len(actions), "first_phase": len(phases)}
        )
        phases += _phases(brain, names)
        for name, action in brain.actions.items():
            actions.append(_action(name, action, names) | {"first_step": len(steps)})
            for step in action.sequence:
                intent = intent_of(name, action, step)
                shown = ORDERS_INTENT if intent is None else intents.index(intent)
                steps.append(_step(step, rules, names) | {"intent": shown})
    return BrainTables(
        table(BRAIN, rows),
        table(ACTION, actions),
        table(STEP, steps),
        table(PHASE, phases),
        table(NATURE, (_nature(spec, brains, names) for spec in archetypes)),
        np.array([intents.index(name) for name in ORDER_INTENTS.values()], np.int32),
    )


def _brain(brain: BrainSpec, rules: RuleCompiler) -> Row:
    def ranking(spec: Ranking | None) -> int:
        return NO_PROGRAM if spec is None else rules.add(brain, [spec], spec)

    first = rules.programs
    endings = [Option.model_construct(allow=phase.until) for phase in brain.phases.values()]
    actions, calm_actions = rules.add_with_shortcut(brain, brain.actions.values(), brain, WHEN_CALM)
    return {
        "think_ticks": ticks(brain.think),
        "calm_ticks": ticks(brain.calm_after),
        "memory_ticks": brain.memory and ticks(brain.memory),
        "calls": any(action.calls for action in brain.actions.values()),
        "targets": ranking(brain.targets),
        "patients": ranking(brain.patients),
        "actions": actions,
        "calm_actions": calm_actions,
        "phases": rules.add(brain, endings, Choice.model_construct()) if endings else NO_PROGRAM,
        "counts_allies": asks_of_allies(rules, first),
    }


def asks_of_allies(rules: RuleCompiler, since: int) -> bool:
    return need_allies_counted(it.fact for it in rules.asked(since))


def _phases(brain: BrainSpec, names: Names) -> list[Row]:
    order = list(brain.phases)
    return [
        {"name": names.index("phase", name), "then": order.index(it.then) if it.then else index + 1}
        for index, (name, it) in enumerate(brain.phases.items())
    ]


def _action(name: str, action: ActionSpec, names: Names) -> Row:
    return {
        "name": names.index("action", name),
        "step_count": len(action.sequence),
        "bark": names.index("bark", action.bark),
        "under": names.index("effect", action.under),
        "call_m": action.calls.within if action.calls else 0,
        "call_ticks": ticks(action.calls.after) if action.calls else 0,
        "commits": any(it.lasts or it.ability or it.special for it in action.sequence),
        "retreats": action.retreats or action.surrenders,
        "surrenders": action.surrenders,
    }


def _step(step: StepSpec, rules: RuleCompiler, names: Names) -> Row:
    return {
        "verb": Verb[str(step.do).upper()],
        "pace": step.pace,
        "radius": step.radius or 0,
        "distance": -1 if step.distance is None else step.distance,
        "potential": NO_PROGRAM
        if step.field is None
        else rules.add_value(ZoneFact, {}, step.field),
        "ability": ANY_SPECIAL if step.special else names.index("ability", step.ability),
        "lasts_ticks": step.lasts and ticks(step.lasts),
        "strikes": step.strikes or step.do == "attack",
        "heals": step.heals or step.do == "heal",
    }


def _nature(spec: MindSpec, brains: Mapping[str, BrainSpec], names: Names) -> Row:
    row = {"sight": spec.sight, "hearing": spec.hearing, "voice": names.index("voice", spec.voice)}
    if (brain := brains.get(spec.brain)) is None:
        return row | {"brain": -1, "composure_ticks": 1}
    return row | {
        "brain": list(brains).index(spec.brain),
        "nerve_ticks": 0 if brain.nerve_lasts is None else ticks(brain.nerve_lasts),
        "composure_ticks": ticks(brain.composure),
    }
