"""What came of a search, for a terminal and for `--json`."""

from dataclasses import asdict
from typing import Any

from warhost.lab.tuning.aiming import SECONDS_WITHIN, Target, Tuned
from warhost.lab.tuning.bouts import HABITS
from warhost.lab.tuning.breeding import Bred
from warhost.lab.tuning.trials import Measure


def as_data(result: Tuned | Bred) -> dict[str, Any]:
    if isinstance(result, Bred):
        personalities = {
            name: {"stats": stats, "viable": name not in result.unviable}
            | asdict(result.alone[name])
            for name, stats in result.stats.items()
        }
        return {
            "personalities": personalities,
            "alike": result.alike,
            "after": asdict(result.mixed),
        }
    pairs = zip(result.knobs, result.values, strict=True)
    return {
        "values": {knob.span.name: value for knob, value in pairs},
        "before": asdict(result.before),
        "after": asdict(result.after),
        "out_of_reach": result.out_of_reach,
    }


def in_words(result: Tuned | Bred, target: Target) -> str:
    return "\n".join(_bred(result, target) if isinstance(result, Bred) else _tuned(result, target))


def _tuned(tuned: Tuned, target: Target) -> list[str]:
    lines, has_edge = [], False
    for knob, value in zip(tuned.knobs, tuned.values, strict=True):
        span = knob.span
        was = "unset" if knob.present is None else span.text(knob.present)
        edge = {span.low: " (its lower bound)", span.high: " (its upper bound)"}.get(value, "")
        has_edge |= bool(edge)
        lines.append(f"{span.name}: {was} -> {span.text(value)}{edge}")
    lines += ["On seeds that it did not tune on, with 95% intervals:"]
    lines += [f"  before: {_outcome(tuned.before)}", f"  after:  {_outcome(tuned.after)}"]
    if tuned.reached:
        return [*lines, f"Reached: {_aim(target)}."]
    if tuned.out_of_reach:
        advice = "Nothing tried within these bounds comes close. Widen them, or name other values."
    elif has_edge:
        advice = "Widen the bounds that it ran into, or name other values."
    else:
        advice = "Try more --runs and --check, or name another value."
    return [*lines, f"NOT reached: {_aim(target)}. {advice}"]


def _bred(bred: Bred, target: Target) -> list[str]:
    lines = ["On seeds that it did not breed on, with 95% intervals:"]
    for name, stats in bred.stats.items():
        measure = bred.alone[name]
        habits = (f"{it.name} {measure.habits[it.name]} {it.unit}" for it in HABITS)
        lines.append(f"{name}: {', '.join(f'{stat} {it:g}' for stat, it in stats.items())}")
        lines += [f"  {_outcome(measure)}", f"  {', '.join(habits)}"]
    lines.append(f"mixed: {_outcome(bred.mixed)}")
    if bred.reached:
        return [*lines, f"Reached: each is distinct, and against each the party {_aim(target)}."]
    unfair = bred.unviable + ["the mix"] * (not target.has_wins(bred.mixed))
    if unfair:
        lines.append(f"NOT reached with {', '.join(unfair)}: {_aim(target)}.")
    if bred.alike:
        pairs = "; ".join(" and ".join(it) for it in bred.alike)
        lines.append(f"NOT reached: these cannot be told apart: {pairs}.")
    return [*lines, "Try a lower --count, a wider --within, or other stats and bounds."]


def _outcome(measure: Measure) -> str:
    (low, high), first = measure.wins_interval, measure.first_seed
    time = f", in {measure.seconds} s" if measure.seconds else ""
    return (
        f"wins {measure.wins:.1%} ({low:.1%} to {high:.1%}){time}, "
        f"on seeds {first} to {first + measure.runs - 1}"
    )


def _aim(target: Target) -> str:
    aims = []
    if target.wins is not None:
        aims.append(f"wins {100 * target.wins:g}% to within {100 * target.within:g} points")
    if target.seconds is not None:
        aims.append(f"takes {target.seconds:g} s to within {SECONDS_WITHIN:.0%}")
    return ", and ".join(aims)
