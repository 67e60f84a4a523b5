"""Works out the odds of each personality, for each archetype in each faction that fields it."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from warhost.agents.schema import BirthFact, MindSpec, PersonalitySpec
from warhost.core.records import FloatTable, IntTable
from warhost.rules.compiler import RuleCompiler
from warhost.rules.schema import Choice
from warhost.rules.weighing import weigh
from warhost.world.tables import WorldTables


def personality_odds(
    specs: Mapping[str, PersonalitySpec], archetypes: Sequence[MindSpec], world: WorldTables
) -> tuple[FloatTable, IntTable]:
    """Lines of weights, and the line of each [archetype, faction]. Line 0 allows none."""
    names = world.names
    fielded: Collection[tuple[int, int]] = sorted(
        {
            (names.index("archetype", archetype), names.index("faction", spawn.faction))
            for spawn in world.spawns
            for archetype in spawn.roster
        }
    )
    kinds, factions = np.array(fielded, np.intp).reshape(-1, 2).T
    lines = np.zeros((len(archetypes), len(world.stances)), np.int32)
    lines[kinds, factions] = np.arange(1, len(fielded) + 1)

    def look_up(fact: BirthFact, argument: int) -> ArrayLike:
        if fact == BirthFact.STAT:
            return np.asarray(world.stats[kinds, argument])
        return np.asarray(
            world.traits[kinds, argument] + world.faction_traits[factions, argument] > 0
        )

    odds = np.zeros((len(fielded) + 1, len(specs)), np.float32)
    for column, (name, spec) in enumerate(specs.items()):
        listed = np.array([name in archetypes[kind].personalities for kind in kinds])
        if listed.any():
            rules = RuleCompiler(names)
            rules.add(spec, [spec], Choice.model_construct())
            book = rules.book()
            odds[1:, column] = listed * weigh(
                book, book.programs[0], BirthFact, look_up, len(kinds)
            )
    return odds, lines
