"""A brain's curve as it runs and as a designer would have it, beside those who live by it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from warhost.agents.schema import BrainSpec
from warhost.core.errors import UserError
from warhost.core.records import Floats
from warhost.rules.compiler import RuleCompiler
from warhost.rules.curves import Curve, Shape, curves_in, reshaped
from warhost.rules.parser import Source
from warhost.rules.terms import RuleError
from warhost.simulation import Simulation
from warhost.studio.questions import Bend
from warhost.studio.sight import Answer, column
from warhost.world.bodies import GENERATION, NOBODY, State

CHANCE = "retreat_chance"
MOST_SAMPLED, MOST_DRAWN = 2000, 300


def plot(shape: Shape, span: tuple[float, float] | None = None) -> Answer:
    span = span or shape.span
    return {"span": span, "line": shape.line(*span)}


def curve_named(brain: BrainSpec | None, bend: Bend) -> Curve:
    for curve in curves_in(brain.values) if brain else ():
        if (curve.value, curve.index) == (bend.value, bend.index):
            return curve
    raise UserError(f"the brain {bend.brain} has no such curve in {bend.value}")


def against_the_living(simulation: Simulation, bend: Bend) -> Answer:
    brain = simulation.content.brains_in_use.get(bend.brain)
    curve = curve_named(brain, bend)
    assert brain
    running = curve.shape
    if bend.numbers and bend.numbers.keys() != running.numbers.keys():
        raise UserError("the draft has a curve of another kind there; apply it to see that one")
    tried = replace(
        running, numbers={it: bend.numbers.get(it, was) for it, was in running.numbers.items()}
    )
    rows = _users_of(simulation, bend.brain)
    sample = rows[:: len(rows) // MOST_SAMPLED + 1]
    is_retreat = running.function == "retreat"
    # Nobody retreats from nothing, and the odds are then vast.
    tests = [f"{'' if wanted else 'not '}({test})" for test, wanted in curve.when]
    counts = " and ".join(["enemies > 0" if is_retreat else "true", *tests])
    # The brain may temper the curve, so what is reported is the chance that it really acts on.
    outcome = CHANCE if is_retreat and CHANCE in brain.values else running.of(curve.x)
    bent = {bend.value: reshaped(str(brain.values[bend.value]), bend.index, tried.numbers)}
    try:
        asked = [curve.x, "nerve", counts, outcome]
        xs, nerves, counted, now = _read(simulation, brain.values, sample, asked)
        asked = [outcome if outcome == CHANCE else tried.of(curve.x)]
        (then,) = _read(simulation, brain.values | bent, sample, asked)
        lines = plot(running) | {"tried": tried.line(*running.span)}
    except RuleError as error:
        raise UserError(str(error)) from None
    on_it = np.flatnonzero(counted)
    shown = on_it[:: len(on_it) // MOST_DRAWN + 1]
    return lines | {
        "users": len(rows),
        "counted": round(len(on_it) * len(rows) / max(len(sample), 1)),
        "xs": column(xs[shown], "<f4"),
        "ys": column((nerves if is_retreat else then)[shown], "<f4"),
        "breaks": column((nerves < then)[shown] & is_retreat, "u1"),
        "means": [float(it[on_it].mean()) for it in (now, then)] if len(on_it) else None,
    }


def _users_of(simulation: Simulation, brain: str) -> NDArray[np.intp]:
    npcs = simulation.world.bodies[: simulation.world.first_player]
    archetypes = simulation.content.definition.archetypes.values()
    uses_it = np.array([it.brain == brain for it in archetypes])
    return np.flatnonzero(uses_it[npcs["archetype"]] & (npcs["state"] == State.ALIVE.value))


def _read(
    simulation: Simulation, values: Mapping[str, Source], rows: NDArray[np.intp], sources: list[str]
) -> Floats:
    """As [source, row]."""
    compiler = RuleCompiler(simulation.world.tables.names)
    compiler.add_values(BrainSpec.FACTS, values, sources)
    ids = simulation.agents.minds["target"][rows]
    targets = np.where(ids == NOBODY, -1, ids % GENERATION)
    targets[simulation.world.all_bodies["id"][targets] != ids] = -1
    return simulation.agents.judged(compiler.book(), rows, targets)[-len(sources) :]
