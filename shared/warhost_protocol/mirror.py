"""Decodes snapshots into the view that they describe."""

from collections.abc import Mapping
from typing import Any, TypedDict

import numpy as np

from warhost_protocol.layout import FULL_HEALTH, HEADER, SECTIONS, UNITS_PER_M


class Entity(TypedDict):
    id: int
    archetype: str
    faction: str
    x: float
    y: float
    health: float
    intent: str


class Strike(TypedDict):
    source: int
    target: int
    ability: str


class Snapshot(TypedDict):
    type: str
    tick: int
    entities: list[Entity]
    strikes: list[Strike]


_HEALTH = [round(level / FULL_HEALTH, 3) for level in range(FULL_HEALTH + 1)]


class Mirror:
    """Follows one socket's binary snapshots, given its `welcome`."""

    def __init__(self, welcome: Mapping[str, Any]) -> None:
        self._archetypes, self._intents = welcome["archetypes"], welcome["intents"]
        self._factions, self._abilities = welcome["factions"], welcome["abilities"]
        self._slots: dict[int, Entity] = {}

    def apply(self, frame: bytes) -> Snapshot:
        """The same snapshot as a JSON client gets. Entities are updated in place."""
        _, tick, *counts = np.frombuffer(frame, HEADER, 1).item()
        sections, offset = [], HEADER.itemsize
        for layout, count in zip(SECTIONS, counts, strict=True):
            sections.append(np.frombuffer(frame, layout, count, offset).tolist() if count else [])
            offset += count * layout.itemsize
        leaves, enters, moves, changes, strikes = sections

        slots = self._slots
        for (slot,) in leaves:
            del slots[slot]
        for slot, entity, archetype, faction, x, y, health, intent in enters:
            slots[slot] = {
                "id": entity,
                "archetype": self._archetypes[archetype],
                "faction": self._factions[faction],
                "x": x / UNITS_PER_M,
                "y": y / UNITS_PER_M,
                "health": _HEALTH[health],
                "intent": self._intents[intent],
            }
        for slot, dx, dy in moves:
            slots[slot]["x"] += dx / UNITS_PER_M
            slots[slot]["y"] += dy / UNITS_PER_M
        for slot, health, intent in changes:
            slots[slot]["health"], slots[slot]["intent"] = _HEALTH[health], self._intents[intent]
        return {
            "type": "snapshot",
            "tick": tick,
            "entities": list(slots.values()),
            "strikes": [
                {
                    "source": slots[source]["id"],
                    "target": slots[target]["id"],
                    "ability": self._abilities[ability],
                }
                for source, target, ability in strikes
            ],
        }
