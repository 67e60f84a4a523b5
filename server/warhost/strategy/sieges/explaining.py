"""A siege, as its goal's report shows it."""

from typing import Any

from warhost.strategy.ledger import Goal
from warhost.strategy.realm import Realm
from warhost.strategy.sieges.deploying import are_inside
from warhost.strategy.sieges.ground import walls_of


def describe_siege(realm: Realm, goal: Goal) -> dict[str, Any] | None:
    if goal.siege is None:
        return None
    walls, inside = walls_of(realm), are_inside(realm, goal)
    sections, soundness, names = walls.layout.sections, walls.soundness, list(walls.layout.specs)
    lanes = [
        {
            "tactic": it.tactic,
            "state": it.state,
            "wall": names[sections["wall"].item(it.section)],
            "is_gate": sections["is_gate"].item(it.section),
            "x": sections["x"].item(it.section),
            "y": sections["y"].item(it.section),
            "soundness": round(soundness.item(it.section), 2),
            "squads": [squad for squad in it.squads if squad in goal.squads],
        }
        for it in goal.siege.lanes
    ]
    reserve = [it for it in goal.siege.reserve(goal.squads) if it not in inside]
    return {"lanes": lanes, "reserve": reserve, "inside": inside}
