"""Gathers the names that a world defines, which its entries are then checked against."""

from collections.abc import Iterable
from typing import Any

from warhost.agents.learning.tables import Side
from warhost.agents.minds import Clue, Ordered
from warhost.content.document import Fields
from warhost.content.schema import NAMED
from warhost.core.schema import listed
from warhost.tactics.squads import Task


def defined_names(document: Fields) -> dict[str, list[str]]:
    """Every name that the document defines, whether or not its entry turns out to be valid."""

    def within(holders: Iterable[Any], key: str) -> list[Any]:
        """The keys or items that each holder has under `key`."""
        held = [listed(it.get(key)) for it in holders if isinstance(it, dict)]
        return [each for it in held if isinstance(it, dict | list) for each in it]

    def under(section: str, key: str) -> list[Any]:
        return within(document[section].values(), key)

    hooks = document["hooks"].values()
    deeds = [*within(hooks, "do"), *(it.get("do") for it in hooks if isinstance(it, dict))]
    economies = [it for it in document["economies"].values() if isinstance(it, dict)]
    by_economy = [it.get("buildings") for it in economies]
    buildings = [each for it in by_economy if isinstance(it, dict) for each in it.values()]
    others = {
        "archetype or faction": [*document["archetypes"], *document["factions"]],
        "trait": [
            *document["traits"],
            *under("archetypes", "traits"),
            *under("factions", "traits"),
        ],
        "flag": [*document["flags"], *under("personalities", "flags"), *within(deeds, "set")],
        "stat": [
            *under("archetypes", "stats"),
            *under("archetypes", "varies"),
            *under("personalities", "stats"),
        ],
        "action": under("brains", "actions"),
        "phase": under("brains", "phases"),
        "bark": under("voices", "barks"),
        "reserve": within(document["spawns"], "reserve"),
        "play": under("tactics", "plays"),
        "goal": under("strategies", "goals"),
        "deal": under("strategies", "deals"),
        "story": under("voices", "stories"),
        "temperament": under("strategies", "temperaments"),
        "posture": under("strategies", "postures"),
        "recruit": under("economies", "recruits"),
        "building": under("economies", "buildings"),
        "research": under("economies", "research"),
        "policy": under("economies", "policies"),
        "resource": [
            *under("economies", "start"),
            *under("sites", "yields"),
            *within([document["defaults"]["sites"], *buildings], "yields"),
        ],
        "order": [order.name.lower() for order in Ordered],
        "duty": [task.name.lower() for task in Task],
        "clue": [clue.name.lower() for clue in Clue],
        "side": [side.name.lower() for side in Side],
    }
    return {kind: list(document[section]) for section, (kind, _) in NAMED.items()} | {
        kind: [name for name in names if isinstance(name, str)] for kind, names in others.items()
    }
