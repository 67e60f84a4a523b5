"""Decodes snapshots into the view that they describe."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

import numpy as np

from warhost_protocol.layout import (
    CASTING,
    ENDLESS,
    FULL_ENERGY,
    FULL_HEALTH,
    FULL_TURN,
    HEADER,
    NO_SLOT,
    SECTIONS,
    UNDER_EFFECT,
    UNITS_PER_M,
)


class Cast(TypedDict):
    ability: str
    ends: int  # a tick
    target: int | None
    x: float  # the middle of its area
    y: float
    facing: float  # degrees from east, through south


class Entity(TypedDict):
    id: int
    archetype: str
    faction: str
    x: float
    y: float
    health: float
    intent: str
    cast: NotRequired[Cast]
    effects: NotRequired[dict[str, int | None]]  # each with the tick when it ends, if that is known


class Strike(TypedDict):
    source: int
    target: int
    ability: str
    flight: int  # ticks until a projectile lands; 0 for a hit
    x: float  # where it was aimed, which is the middle of any area
    y: float


class Snapshot(TypedDict):
    type: str
    tick: int
    energy: float
    entities: list[Entity]
    strikes: list[Strike]


_HEALTH = [round(level / FULL_HEALTH, 3) for level in range(FULL_HEALTH + 1)]


class Mirror:
    """Follows one socket's binary snapshots, given its `welcome`."""

    def __init__(self, welcome: Mapping[str, Any]) -> None:
        self._archetypes, self._intents = welcome["archetypes"], welcome["intents"]
        self._factions, self._abilities = welcome["factions"], welcome["abilities"]
        self._effects = welcome["effects"]
        self._slots: dict[int, Entity] = {}

    def apply(self, frame: bytes) -> Snapshot:
        """The same snapshot as a JSON client gets. Entities are updated in place."""
        _, tick, energy, *counts = np.frombuffer(frame, HEADER, 1).item()
        sections, offset = [], HEADER.itemsize
        for layout, count in zip(SECTIONS, counts, strict=True):
            sections.append(np.frombuffer(frame, layout, count, offset).tolist() if count else [])
            offset += count * layout.itemsize
        leaves, enters, moves, changes, strikes, statuses = sections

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
        self._restate(statuses, tick)
        return {
            "type": "snapshot",
            "tick": tick,
            "energy": round(energy / FULL_ENERGY, 3),
            "entities": list(slots.values()),
            "strikes": [
                {
                    "source": slots[source]["id"],
                    "target": slots[target]["id"],
                    "ability": self._abilities[ability],
                    "flight": flight,
                    "x": x / UNITS_PER_M,
                    "y": y / UNITS_PER_M,
                }
                for source, target, ability, flight, x, y in strikes
            ],
        }

    def _restate(self, statuses: list[tuple[int, ...]], tick: int) -> None:
        slots = self._slots
        for slot, *_ in statuses:
            slots[slot].pop("cast", None)
            slots[slot].pop("effects", None)
        for slot, kind, what, ticks, target, x, y, facing in statuses:
            if kind == UNDER_EFFECT:
                ends = None if ticks == ENDLESS else tick + ticks
                slots[slot].setdefault("effects", {})[self._effects[what]] = ends
            elif kind == CASTING:
                slots[slot]["cast"] = {
                    "ability": self._abilities[what],
                    "ends": tick + ticks,
                    "target": None if target == NO_SLOT else slots[target]["id"],
                    "x": x / UNITS_PER_M,
                    "y": y / UNITS_PER_M,
                    "facing": round(facing * 360 / FULL_TURN, 1),
                }
