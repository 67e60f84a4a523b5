"""The facts that a voice's rules can name, about one giver and each thing it might tell."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.core.schema import TICK_S
from warhost.rules.facts import Facts
from warhost.story.chronicle import Happening
from warhost.world.bodies import Stance
from warhost.world.events import NO_FACTION
from warhost.world.world import World


class Fact(Facts):
    AGE = "s", "Since it happened"
    DISTANCE = "m", "From the giver to the squad"
    SIZE = "count", "Members of the squad who are together"
    HEADCOUNT = "count", "Members that the squad has when whole"
    HOSTILE = "true/false", "The squad is an enemy of the giver"
    FRIENDLY = "true/false", "The squad is an ally of the giver"
    AGAINST_US = "true/false", "The squad's opponent is an ally of the giver"
    AT_HOME = "true/false", "The squad's site is where it spawns"
    PURSUING = "true/false", "This is the squad's goal", "goal"
    HAS_TRAIT = "true/false", "The squad's faction or one of its archetypes has this trait", "trait"


@dataclass(frozen=True)
class Tidings:
    """The happenings that one giver weighs, which are the columns that its rules judge."""

    world: World
    giver: Any  # its body
    happenings: list[Happening]
    squads: NDArray[Any]  # one for each happening

    def look_up(self, fact: Fact, argument: int) -> ArrayLike:
        tables, squads = self.world.tables, self.squads
        stances = self.world.stances[self.giver.faction]
        match fact:
            case Fact.AGE:
                return [(self.world.tick - each.tick) * TICK_S for each in self.happenings]
            case Fact.DISTANCE:
                return np.asarray(np.hypot(squads["x"] - self.giver.x, squads["y"] - self.giver.y))
            case Fact.SIZE:
                return squads["company"]
            case Fact.HEADCOUNT:
                return squads["own"]
            case Fact.HOSTILE:
                return np.asarray(stances[squads["faction"]] == Stance.ENEMY)
            case Fact.FRIENDLY:
                return np.asarray(stances[squads["faction"]] == Stance.ALLY)
            case Fact.AGAINST_US:
                against = np.array([each.against for each in self.happenings])
                return np.asarray((against != NO_FACTION) & (stances[against] == Stance.ALLY))
            case Fact.AT_HOME:
                return np.asarray(
                    (squads["goal_x"] == squads["home_x"]) & (squads["goal_y"] == squads["home_y"])
                )
            case Fact.PURSUING:
                return np.asarray(squads["goal"] == argument)
            case Fact.HAS_TRAIT:
                members = squads["members"]
                real = np.arange(members.shape[1]) < squads["headcount"][:, None]
                carried = tables.traits[self.world.bodies["archetype"][members], argument] * real
                return np.asarray(
                    carried.any(axis=1) | (tables.faction_traits[squads["faction"], argument] > 0)
                )
