"""Write docs/facts.md from the declarations in the source: `python -m docs.make_reference`."""

from collections.abc import Iterable
from pathlib import Path

from warhost.agents.schema import BirthFact, BrainSpec
from warhost.lab.scenarios.schema import ScenarioSpec
from warhost.rules.functions import FUNCTIONS, VARIADIC
from warhost.story.schema import VoiceSpec
from warhost.strategy.schema import StrategySpec
from warhost.tactics.focusing import MarkFact
from warhost.tactics.schema import TacticsSpec
from warhost.world.formulas import BlowFact

PAGE = Path(__file__).parent / "facts.md"
INTRODUCTION = """\
# Functions and facts

What an expression can name; [rules.md](rules.md) explains the language.
`python -m docs.make_reference` writes this page from the source."""
TIERS = {
    "`brains` and `hooks`": (
        BrainSpec.FACTS,
        "About one NPC. The target is the candidate being weighed under `targets` and `patients`,\n"
        "and the chosen enemy under `actions`. In a hook: the event's subject and other party.",
    ),
    "`abilities`": (BlowFact, "About the user of an ability, and one body that it hits."),
    "`personalities`": (BirthFact, "About one newborn NPC."),
    "`tactics`": (TacticsSpec.FACTS, "About one squad that is in a fight."),
    "`marks`": (MarkFact, "About one enemy of a squad."),
    "`strategies`": (StrategySpec.FACTS, "About one squad, and one site that it might be sent to."),
    "`voices`": (VoiceSpec.FACTS, "About one giver, and one thing that has happened to a squad."),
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
