"""Scripts, searches and evaluations by name."""

from collections.abc import Callable, Collection
from typing import Any, Literal, NamedTuple, get_args

from warhost.search import abcd, grouped, ngs, pgs, uctcd
from warhost.search.climbing import new_climbs
from warhost.search.evaluation import Evaluation, new_sandbox
from warhost.search.model import Model
from warhost.search.scripts import Script

ScriptName = Literal[
    "random", "attack_closest", "attack_weakest", "kiting", "attack_value", "nok_av", "kiting_av"
]
SearchName = Literal["pgs", "ngs", "abcd", "uctcd", "grouped"]
ControllerName = Literal[ScriptName, SearchName]
EvaluationName = Literal["playout", "ltd", "ltd2", "lanchester"]

CONTROLLERS: tuple[str, ...] = get_args(ControllerName)
SCRIPTS: dict[str, int] = {name: Script[name.upper()].value for name in get_args(ScriptName)}
EVALUATIONS: dict[str, int] = {
    name: Evaluation[name.upper()].value for name in get_args(EvaluationName)
}


class Search(NamedTuple):
    run: Callable[..., int]
    new_scratch: Callable[[], Any]
    usual_work: int  # a limit for one decision that suits eight a side
    lasts_ticks: int  # how long its answer stands in a duel: 1 for a search at every round


SEARCHES: dict[str, Search] = {
    "pgs": Search(pgs.search, new_climbs, 10_000, 1),
    "ngs": Search(ngs.search, new_climbs, 40_000, 1),
    "abcd": Search(abcd.search, abcd.new_stack, 10_000, 1),
    "uctcd": Search(uctcd.search, uctcd.new_tree, 10_000, 1),
    "grouped": Search(grouped.search, new_climbs, 10_000, grouped.FOLLOW_TICKS),
}


def unused_kernels(controllers: Collection[str]) -> tuple[str, ...]:
    """The prefixes that `prepare_kernels` may skip if only these controllers are used."""
    if not controllers:
        return ("warhost.search.",)
    unused = [name for name in SEARCHES if name not in controllers]
    if {"pgs", "ngs", "grouped"}.isdisjoint(controllers):
        unused.append("climbing")
    return tuple(f"warhost.search.{module}." for module in unused)


class Searcher:
    """Holds a battle, and the scratch space of whichever searches are run on it."""

    def __init__(self, model: Model) -> None:
        self.box = new_sandbox(model)
        self._scratch: dict[str, Any] = {}

    def search(self, name: str, evaluation: str, side: int, work_limit: int) -> int:
        """Give scripts or orders to a side that has a free unit, and return the work spent.

        The limit is checked before each playout, so the last one may overrun it.
        """
        search = SEARCHES[name]
        if name not in self._scratch:
            self._scratch[name] = search.new_scratch()
        return search.run(self.box, self._scratch[name], side, EVALUATIONS[evaluation], work_limit)
