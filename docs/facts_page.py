"""facts.md: every function and fact that an expression can name."""

from typing import NamedTuple

from docs.markdown import anchor, table
from warhost.agents.schema import BirthFact, BrainSpec
from warhost.lab.scenarios.schema import ScenarioSpec
from warhost.rules.facts import Facts
from warhost.rules.functions import FUNCTIONS, VARIADIC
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
from warhost.world.land import ZoneFact

INTRODUCTION = """\
# Functions and facts

What an expression can name; [rules.md](rules.md) explains the language.
`python -m docs.make_reference` writes this page from the source."""


class Tier(NamedTuple):
    facts: type[Facts]
    about: str
    beyond: type[Facts] = Facts  # another tier's, which are not listed again


TIERS = {
    "`brains` and `hooks`": Tier(
        BrainSpec.FACTS,
        "About one NPC. The target is the candidate being weighed under `targets` and `patients`,\n"
        "and the chosen enemy under `actions`. In a hook: the event's subject and other party.",
    ),
    "`abilities`": Tier(BlowFact, "About the user of an ability, and one body that it hits."),
    "`personalities`": Tier(BirthFact, "About one newborn NPC."),
    "`tactics`": Tier(TacticsSpec.FACTS, "About one squad that is in a fight."),
    "`marks`": Tier(MarkFact, "About one enemy of a squad."),
    "formulas": Tier(
        ZoneFact, "About one zone, for a layer's `formula`, and for `field`, `of` and `avoids`."
    ),
    "`strategies`": Tier(
        StrategySpec.FACTS,
        "About a faction, and one spot where it has or might open a goal. For `temperaments` the\n"
        "spot is its capital, and for `refuge` a camp. Influence is what the faction believes.",
    ),
    "`tasks`": Tier(
        TaskSpec.FACTS,
        "Those of `strategies`, and these about one goal.",
        StrategySpec.FACTS,
    ),
    "`siege`": Tier(
        SiegeSpec.FACTS,
        "About the spot just behind one section of a wall, and the squads that might go, or have\n"
        "gone, there. Influence is what the faction believes.",
    ),
    "`inside`": Tier(
        InsideSpec.FACTS,
        "Those of `siege` up to `army`, about one squad and one zone behind the wall; and this.",
        SiegeSpec.FACTS,
    ),
    "`economies`": Tier(
        EconomySpec.FACTS,
        "Those of `strategies`, about a camp or under `where` a plot; and these.",
        StrategySpec.FACTS,
    ),
    "`crews`": Tier(CrewSpec.FACTS, "About one squad, for one goal."),
    "`deals` and `postures`": Tier(
        DealSpec.FACTS,
        "Those of `strategies` from `has_trait` to `has_policy`, and these about another faction.",
        FactionView.FACTS,
    ),
    "`habitats`": Tier(HabitatSpec.FACTS, "About one herd, and one spot that it might move to."),
    "`voices` and `quests`": Tier(
        VoiceSpec.FACTS,
        "About one giver, and one tale that they know. Influence is the true map's, as it is now.",
    ),
    "`scenario`": Tier(
        ScenarioSpec.FACTS,
        "About a run. A group is a scripted player, an archetype or a faction.",
    ),
}


def link_to(facts: type[Facts]) -> str:
    section = next(name for name, tier in TIERS.items() if tier.facts is facts)
    return f"facts.md#{anchor(f'Facts in {section}')}"


def page() -> str:
    functions = [(f"`{usage}`", meaning) for usage, meaning in VARIADIC.values()]
    for name, function in FUNCTIONS.items():
        parameters = (
            key if it is None else f"{key}={it}" for key, it in function.parameters.items()
        )
        functions.append((f"`{name}({', '.join(parameters)})`", function.meaning))
    parts = [INTRODUCTION, "## Functions", table("Function | Meaning", functions)]
    for section, tier in TIERS.items():
        own = [it for it in tier.facts if it.name not in tier.beyond.__members__]
        facts = [(f"`{it}`", it.unit, it.meaning) for it in own]
        parts += [f"## Facts in {section}", tier.about, table("Fact | Unit | Meaning", facts)]
    return "\n\n".join(parts) + "\n"
