"""Warnings about rules that are valid, and probably not what was meant."""

from collections.abc import Iterator, Mapping

from warhost.agents.facts import Fact
from warhost.agents.minds import MOST_CANDIDATES
from warhost.agents.schema import BrainSpec
from warhost.content.document import Fields, origin_at
from warhost.content.mistakes import Mistakes, Origin
from warhost.core.schema import TICK_S, Names, ticks
from warhost.rules.bounds import ranges_of
from warhost.rules.layouts import Working, working_of
from warhost.rules.parser import Scope
from warhost.rules.terms import FactTerm

# What a fact that searches the map costs, in ordinary steps.
SEARCHING_FACTS: dict[int, int] = {Fact.COVER_DISTANCE: 5000, Fact.TARGET_IN_OPEN: 50}
NEVER_ALLOWED = "its `allow` is never true"
COSTLY_STEPS_PER_S = 200_000  # for one NPC in a crowded fight: about ten times the standard soldier

Review = tuple[dict[str, str], int]  # why each dead action is so, and the steps of a decision

_reviews: dict[str, Review] = {}  # of the latest world's brains, most of which an edit leaves alone


def advise_on_brains(
    document: Fields, brains: Mapping[str, BrainSpec], names: Names, warnings: Mistakes
) -> None:
    def origin(brain: str, action: str) -> tuple[str, Origin]:
        return action, origin_at(document, document.origin, ["brains", brain, "actions", action])

    known, keys = dict(_reviews), {name: repr(document["brains"][name]) for name in brains}
    _reviews.clear()
    _reviews.update(
        {it: known.get(it) or _review(brains[name], names) for name, it in keys.items()}
    )
    dead = {name: _reviews[it][0] for name, it in keys.items()}
    live = {origin(name, it) for name in brains for it in brains[name].actions.keys() - dead[name]}
    for name, brain in brains.items():
        for action, reason in dead[name].items():
            # Overriding a value is the usual way to switch an inherited action off.
            if reason != NEVER_ALLOWED or origin(name, action) not in live:
                warnings.add(
                    origin(name, action)[1],
                    f"the action {action!r} of brain {name!r} can never be chosen: {reason}",
                )
        steps = _reviews[keys[name]][1]
        if (per_s := steps / (ticks(brain.think) * TICK_S)) > COSTLY_STEPS_PER_S:
            warnings.add(
                origin_at(document, document.origin, ["brains", name]),
                f"brain {name!r} is costly, at up to {per_s:,.0f} steps a second for each NPC. "
                "Think less often, or move work such as cover_distance out of `targets`, "
                "which runs for every enemy",
            )


def _review(brain: BrainSpec, names: Names) -> Review:
    deciding, ranking = (Scope(brain.FACTS, brain.values, names) for _ in range(2))
    terms = {name: working_of(deciding, action) for name, action in brain.actions.items()}
    for option in filter(None, (brain.targets, brain.patients)):
        working_of(ranking, option)
    dead = dict(_never_chosen(brain, deciding, terms))
    return dead, _steps(deciding) + MOST_CANDIDATES * _steps(ranking)


def _never_chosen(
    brain: BrainSpec, scope: Scope, terms: Mapping[str, Working]
) -> Iterator[tuple[str, str]]:
    ranges = ranges_of(scope.terms)
    weights = {name: ranges[working.weight] for name, working in terms.items()}
    surest = max(weights, key=lambda name: weights[name][0], default="")
    for name, (_, most) in weights.items():
        if ranges[terms[name].allow] == (0, 0):
            if brain.actions[name].allow is not False:  # a plain `false` is meant
                yield name, NEVER_ALLOWED
        elif most <= 0:
            yield name, "its weight is never above zero"
        elif brain.pick == "best" and most < weights[surest][0]:
            yield name, f"{surest!r} is always allowed, and always weighs more"


def _steps(scope: Scope) -> int:
    return sum(
        SEARCHING_FACTS.get(it.fact, 1) if isinstance(it, FactTerm) else 1 for it in scope.terms.all
    )
