"""What each brain's rules cost, found by timing them again on those who have just thought."""

from time import perf_counter
from typing import Any

import numpy as np

from warhost.agents.facts import Fact
from warhost.agents.judging import judge
from warhost.core.records import Indexes, Ints, table
from warhost.rules.program import COLUMNS, NO_PROGRAM, PROGRAM, blank_sheet
from warhost.simulation import Simulation
from warhost.studio.sight import Answer
from warhost.studio.sources import line_of

MOST_LISTED = 8
BUDGET_S = 0.002  # for one measuring, which takes the brains in turn
KEPT = 0.6  # of the last figure, in the next


class Costs:
    def __init__(self) -> None:
        self._content, self._turn = "", 0
        self._found: dict[tuple[str, str], Answer] = {}

    def measure(self, simulation: Simulation) -> list[Answer]:
        """Between two ticks. The costliest come first."""
        if self._content != (content := simulation.content.definition.fingerprint):
            self._content, self._found = content, {}
        brains, deadline = list(simulation.content.brains_in_use), perf_counter() + BUDGET_S
        for _ in brains:
            self._turn = (self._turn + 1) % len(brains)
            self._time_brain(simulation, self._turn, brains[self._turn])
            if perf_counter() > deadline:
                break
        return sorted(self._found.values(), key=lambda it: -it["ms"])[:MOST_LISTED]

    def _time_brain(self, simulation: Simulation, index: int, name: str) -> None:
        agents = simulation.agents
        brain, (first, stop) = agents.tables.brains[index], agents.due.starts[index : index + 2]
        work = {"actions": (agents.due.rows[first:stop], agents.enemies.chosen[first:stop])}
        for rule, listed in (("targets", agents.enemies), ("patients", agents.patients)):
            pairs = slice(listed.starts[first], listed.starts[stop])
            work[rule] = listed.thinkers[pairs], listed.candidates[pairs]
        for rule, (rows, others) in work.items():
            if brain[rule] == NO_PROGRAM:
                continue
            ms, fact = _timed(simulation, agents.book.programs[brain[rule]], rows, others)
            was = self._found.get((name, rule), {"ms": ms, "judged": len(rows), "fact": None})
            self._found[name, rule] = {
                "brain": name,
                "rule": rule,
                "ms": KEPT * was["ms"] + (1 - KEPT) * ms,
                "judged": KEPT * was["judged"] + (1 - KEPT) * len(rows),
                "fact": fact or was["fact"],
                "line": line_of(simulation.content.definition, "brains", name, rule),
            }


def _timed(
    simulation: Simulation, program: Any, rows: Indexes, others: Ints
) -> tuple[float, str | None]:
    """In ms for all these rows, and the fact that takes longest to find."""
    agents, sheet = simulation.agents, blank_sheet(simulation.agents.book)

    def seconds(part: Any, count: int) -> float:
        some = rows[:count], others[:count]
        began = perf_counter()
        judge(agents.scene, agents.book, part, *some, sheet, simulation.world.tick)
        return perf_counter() - began

    if not (count := min(len(rows), COLUMNS)):
        return 0, None
    seconds(program, count)  # which brings the sheet into cache, as a tick has it
    ms = 1000 * max(seconds(program, count) - seconds(program, 0), 0) * len(rows) / count
    if count < COLUMNS or not program["fact_count"]:  # with few, the call outweighs any one fact
        return ms, None
    slots = range(program["facts_start"], program["facts_start"] + program["fact_count"])
    alone = table(PROGRAM, [{"facts_start": it, "fact_count": 1} for it in slots])
    dearest = slots[int(np.argmax([seconds(it, count) for it in alone]))]
    return ms, list(Fact)[agents.book.facts[dearest]["fact"]].word
