"""Write docs/facts.md from the declarations in the source: `python -m docs.make_reference`."""

from collections.abc import Iterable
from pathlib import Path

from warhost.agents.schema import BirthFact, BrainSpec
from warhost.lab.scenarios.schema import ScenarioSpec
from warhost.rules.facts import Facts
from warhost.rules.functions import FUNCTIONS, VARIADIC
from warhost.rules.schema import RuleSet
from warhost.rules.views import View
from warhost.story.schema import VoiceSpec
from warhost.strategy.economy_schema import EconomySpec
from warhost.strategy.facts.faction import FactionView
from warhost.strategy.schema import CrewSpec, DealSpec, StrategySpec
from warhost.strategy.sieges.schema import InsideSpec, SiegeSpec
from warhost.strategy.task_schema import TaskSpec
from warhost.strategy.wildlife import HabitatSpec
from warhost.tactics.focusing import MarkFact
from warhost.tactics.schema import TacticsSpec
from warhost.world.formulas import BlowFact

PAGE = Path(__file__).parent / "facts.md"
INTRODUCTION = """\
# Functions and facts

What an expression can name; [rules.md](rules.md) explains the language.
`python -m docs.make_reference` writes this page from the source."""


def _beyond(own: type[RuleSet], shared: type[RuleSet | View]) -> list[Facts]:
    return [it for it in own.FACTS if it.name not in shared.FACTS.__members__]


TIERS: dict[str, tuple[Iterable[Facts], str]] = {
    "`brains` and `hooks`": (
        BrainSpec.FACTS,
        "About one NPC. The target is the candidate being weighed under `targets` and `patients`,\n"
        "and the chosen enemy under `actions`. In a hook: the event's subject and other party.",
    ),
    "`abilities`": (BlowFact, "About the user of an ability, and one body that it hits."),
    "`personalities`": (BirthFact, "About one newborn NPC."),
    "`tactics`": (TacticsSpec.FACTS, "About one squad that is in a fight."),
    "`marks`": (MarkFact, "About one enemy of a squad."),
    "`strategies`": (
        StrategySpec.FACTS,
        "About a faction, and one spot where it has or might open a goal. For `temperaments` the\n"
        "spot is its capital, and for `refuge` a camp. Influence is what the faction believes.",
    ),
    "`tasks`": (
        _beyond(TaskSpec, StrategySpec),
        "Those of `strategies`, and these about one goal.",
    ),
    "`siege`": (
        SiegeSpec.FACTS,
        "About the spot just behind one section of a wall, and the squads that might go, or have\n"
        "gone, there. Influence is what the faction believes.",
    ),
    "`inside`": (
        _beyond(InsideSpec, SiegeSpec),
        "Those of `siege` up to `army`, about one squad and one zone behind the wall; and this.",
    ),
    "`economies`": (
        _beyond(EconomySpec, StrategySpec),
        "Those of `strategies`, about a camp or under `where` a plot; and these.",
    ),
    "`crews`": (CrewSpec.FACTS, "About one squad, for one goal."),
    "`deals` and `postures`": (
        _beyond(DealSpec, FactionView),
        "Those of `strategies` from `has_trait` to `has_policy`, and these about another faction.",
    ),
    "`habitats`": (HabitatSpec.FACTS, "About one herd, and one spot that it might move to."),
    "`voices` and `quests`": (
        VoiceSpec.FACTS,
        "About one giver, and one tale that they know. Influence is the true map's, as it is now.",
    ),
    "`scenario`": (
        ScenarioSpec.FACTS,
        "About a run. A group is a scripted player, an archetype or a faction.",
    ),
}


def _table(heading: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [heading, " | ".join("---" for _ in heading.split("|")), *map(" | ".join, rows)]
    return "\n".join(f"| {line} |" for line in lines)


def page() -> str:
    functions = [(f"`{usage}`", meaning) for usage, meaning in VARIADIC.values()]
    for name, function in FUNCTIONS.items():
        parameters = (
            key if it is None else f"{key}={it}" for key, it in function.parameters.items()
        )
        functions.append((f"`{name}({', '.join(parameters)})`", function.meaning))
    parts = [INTRODUCTION, "## Functions", _table("Function | Meaning", functions)]
    for section, (declared, about) in TIERS.items():
        facts = [(f"`{it}`", it.unit, it.meaning) for it in declared]
        parts += [f"## Facts in {section}", about, _table("Fact | Unit | Meaning", facts)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
