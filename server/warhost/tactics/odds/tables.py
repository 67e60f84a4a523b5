"""Compiles the networks that squads use, and words their answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from warhost.core.records import table
from warhost.core.schema import Names
from warhost.tactics.odds.foreseeing import NO_NETWORK, Doubt, Seer
from warhost.tactics.odds.network import MEASURES, MOST_FIGHTERS, NETWORK, WORTH
from warhost.tactics.odds.schema import NetworkSpec
from warhost.tactics.squads import Squad

DOUBTS = {
    Doubt.UNASKED: "it has not thought since the world was edited",
    Doubt.PLAYER: "a player is in the fight",
    Doubt.STRANGER: "the network was not trained on {} as it now is",
    Doubt.CROWD: f"its side has more than {MOST_FIGHTERS} fighters",
    Doubt.UNOPPOSED: "one side has no fighters standing",
}


@dataclass(frozen=True)
class Odds:
    asked: Sequence[str | None]  # by drill
    specs: Mapping[str, NetworkSpec]  # those in use
    stamps: Sequence[str]  # by archetype

    def new_seer(self) -> Seer:
        order = list(self.specs)
        return Seer(
            np.array([order.index(it) if it else NO_NETWORK for it in self.asked], np.int32),
            table(NETWORK, map(_network, self.specs.values())),
            table(WORTH, (row for it in self.specs.values() for row in self._worths(it))),
            np.zeros((2, MEASURES), np.float32),
            np.zeros(2, np.int32),
            np.zeros(2, np.float32),
        )

    def _worths(self, spec: NetworkSpec) -> list[dict[str, Any]]:
        """By stamp and not by name, so an edited archetype is unknown and a renamed one is not."""
        known = {
            it.stamp: {"known": True, "alive": it.alive, "healthy": it.healthy}
            for it in spec.archetypes.values()
        }
        return [known.get(it, {}) for it in self.stamps]

    def explain(self, squad: Squad, names: Names) -> dict[str, Any] | None:
        if (name := self.asked[squad.drill]) is None or not squad.engaged:
            return None
        answer = dict.fromkeys(("power", "lanchester", "chance", "because"))
        if squad.doubt != Doubt.NONE:
            because = DOUBTS[Doubt(squad.doubt)].format(names.name("archetype", squad.stranger))
            return answer | {"network": name, "because": because}
        power = float(squad.foreseen)
        chance = (1 + float(np.tanh(self.specs[name].certainty * np.log(power) / 2))) / 2
        figures = {"power": power, "lanchester": float(squad.by_law), "chance": chance}
        return answer | {"network": name} | {key: round(it, 3) for key, it in figures.items()}


def _network(spec: NetworkSpec) -> dict[str, Any]:
    layers = ("ours", "theirs", "bias", "output")
    return {"overrules": spec.overrules, "direct": spec.direct} | {
        key: [getattr(it, key) for it in spec.neurons] for key in layers
    }
