"""Follows binary snapshots. The view is arrays, and an entity's dict is made on demand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost_protocol import layout
from warhost_protocol.layout import HEADER, NO_SLOT, SECTIONS, UNITS_PER_M
from warhost_protocol.snapshots import Entity, Snapshot, Strike

SLOTS = 256

_HEALTH = [round(level / layout.FULL_HEALTH, 3) for level in range(layout.FULL_HEALTH + 1)]
_DEGREES = [turn * 360 / layout.FULL_TURN for turn in range(layout.FULL_TURN)]
_NIBBLES = np.array([*range(8), *range(-8, 0)]) / UNITS_PER_M
_STEPS = (_NIBBLES + 1j * _NIBBLES[:, None]).ravel()
_SECTIONS = [
    (name, np.dtype(np.uint8) if each.itemsize == 1 else np.dtype(each.descr))
    for name, each in SECTIONS.items()
]


class Mirror(Mapping[int, Entity]):
    """Those in view, by id."""

    def __init__(self, catalogue: Mapping[str, Any]) -> None:
        self._archetypes, self._factions, self._abilities, self._effects = (
            [it["name"] for it in catalogue[kind]]
            for kind in ("archetypes", "factions", "abilities", "effects")
        )
        self._intents: list[str] = catalogue["intents"]
        self.tick = self.ack = 0
        self.energy = self.speed = 0.0
        self.cooldowns: dict[str, int] = {}
        self.slot_of: dict[int, int] = {}
        # By slot. A spot is x + yj, and a free slot's id and health are 0.
        self.ids, self.spots = np.zeros(SLOTS, np.int64), np.zeros(SLOTS, complex)
        self.healths, self.factions, self._facings = np.zeros((3, SLOTS), np.uint8)
        self._intent_of = np.zeros(SLOTS, np.uint16)
        self._labels: dict[int, tuple[str | None, str]] = {}  # name and archetype
        self._statuses: dict[int, tuple[int, list[tuple[int, ...]]]] = {}  # with their tick
        self._latest: dict[str, NDArray[Any]] = {}
        self._left: list[int] = []

    def apply(self, frame: bytes) -> None:
        _, self.tick, self.ack, energy, speed, *counts = np.frombuffer(frame, HEADER, 1).item()
        self.energy, self.speed = _HEALTH[energy], speed / layout.SPEED_UNITS
        parts: dict[str, NDArray[Any]] = {}
        offset = HEADER.itemsize
        for (name, rows), count in zip(_SECTIONS, counts, strict=True):
            if count:
                parts[name] = np.frombuffer(frame, rows, count, offset)
                offset += count * rows.itemsize
        self._latest, self._left = parts, []
        if "leaves" in parts:
            self._left = [self._leave(slot) for slot in parts["leaves"].tolist()]
        if "enters" in parts:
            self._enter(parts["enters"].tolist(), frame[offset:])
        if "steps" in parts:
            self.spots[self._steppers()] += _STEPS.take(parts["steps"])
        if (leaps := parts.get("leaps")) is not None:
            self.spots[leaps["slot"]] += (leaps["dx"] + 1j * leaps["dy"]) / UNITS_PER_M
        if (turns := parts.get("turns")) is not None:
            self._facings.put(turns["slot"], turns["facing"])
        if (healths := parts.get("healths")) is not None:
            self.healths.put(healths["slot"], healths["health"])
        if (intents := parts.get("intents")) is not None:
            self._intent_of.put(intents["slot"], intents["intent"])
        if "statuses" in parts:
            self._restate(parts["statuses"].tolist())
        for ability, ticks in self._rows("cooldowns"):
            self.cooldowns[self._abilities[ability]] = self.tick + ticks

    def _rows(self, section: str) -> list[Any]:
        return self._latest[section].tolist() if section in self._latest else []

    def entered_slots(self) -> list[int]:
        return [row[0] for row in self._rows("enters")]

    def _steppers(self) -> NDArray[np.intp]:
        return np.unpackbits(self._latest["steppers"], bitorder="little").nonzero()[0]

    def _leave(self, slot: int) -> int:
        entity: int = self.ids.item(slot)
        self.ids[slot] = self.healths[slot] = 0
        del self.slot_of[entity]
        self._statuses.pop(slot, None)
        return entity

    def _enter(self, enters: list[tuple[int, ...]], names: bytes) -> None:
        for slot, entity, archetype, faction, x, y, facing, health, intent, name_bytes in enters:
            self.slot_of[entity], self.ids[slot], self.factions[slot] = slot, entity, faction
            self.spots[slot], self._facings[slot] = complex(x, y) / UNITS_PER_M, facing
            self.healths[slot], self._intent_of[slot] = health, intent
            self._labels[slot] = names[:name_bytes].decode() or None, self._archetypes[archetype]
            names = names[name_bytes:]

    def _restate(self, statuses: list[tuple[int, ...]]) -> None:
        fresh: dict[int, tuple[int, list[tuple[int, ...]]]] = {}
        for slot, kind, what, ticks, target, x, y in statuses:
            whom = 0 if target == NO_SLOT else self.ids.item(target)
            fresh.setdefault(slot, (self.tick, []))[1].append((kind, what, ticks, whom, x, y))
        self._statuses |= fresh

    def __iter__(self) -> Iterator[int]:
        return iter(self.slot_of)

    def __len__(self) -> int:
        return len(self.slot_of)

    def __contains__(self, entity: object) -> bool:
        return entity in self.slot_of

    def __getitem__(self, entity: int) -> Entity:
        return self.in_slot(self.slot_of[entity])

    def in_slot(self, slot: int) -> Entity:
        spot, (name, archetype) = self.spots.item(slot), self._labels[slot]
        entity: Entity = {
            "id": self.ids.item(slot),
            "name": name,
            "archetype": archetype,
            "faction": self._factions[self.factions.item(slot)],
            "x": spot.real,
            "y": spot.imag,
            "facing": _DEGREES[self._facings.item(slot)],
            "health": _HEALTH[self.healths.item(slot)],
            "intent": self._intents[self._intent_of.item(slot)],
            "cast": None,
            "effects": {},
        }
        tick, statuses = self._statuses.get(slot, (0, ()))
        for kind, what, ticks, target, x, y in statuses:
            if kind == layout.UNDER_EFFECT:
                ends = None if ticks == layout.ENDLESS else tick + ticks
                entity["effects"][self._effects[what]] = ends
            elif kind == layout.CASTING:
                entity["cast"] = {
                    "ability": self._abilities[what],
                    "ends": tick + ticks,
                    "target": target or None,
                    "x": x / UNITS_PER_M,
                    "y": y / UNITS_PER_M,
                }
        return entity

    def strikes(self) -> list[Strike]:
        """Those of the latest snapshot."""
        strikes, ids = [], self.ids.tolist()
        for source, target, ability, *more in (*self._rows("hits"), *self._rows("strikes")):
            strike: Strike = {
                "source": ids[source] or None,
                "target": ids[target],
                "ability": self._abilities[ability],
            }
            if more:
                strike["flight"], strike["amount"] = more[0], more[3] / layout.AMOUNT_UNITS
                strike["x"], strike["y"] = more[1] / UNITS_PER_M, more[2] / UNITS_PER_M
            strikes.append(strike)
        return strikes

    def snapshot(self) -> Snapshot:
        """The latest, as a JSON client gets it."""
        entered = self.entered_slots()
        renewed = (self._abilities[ability] for ability, _ in self._rows("cooldowns"))
        return {
            "type": "snapshot",
            "tick": self.tick,
            "ack": self.ack,
            "energy": self.energy,
            "speed": self.speed,
            "leave": self._left,
            "enter": list(map(self.in_slot, entered)),
            "change": self._changes(entered),
            "strikes": self.strikes(),
            "cooldowns": {name: self.cooldowns[name] for name in renewed},
        }

    def _changes(self, entered: list[int]) -> list[dict[str, Any]]:
        changes: dict[int, dict[str, Any]] = defaultdict(dict)
        moved = self._steppers().tolist() if "steps" in self._latest else []
        moved += [row[0] for row in self._rows("leaps")]
        for slot, spot in zip(moved, self.spots[moved].tolist(), strict=True):
            changes[slot] = {"x": spot.real, "y": spot.imag}
        for slot, facing in self._rows("turns"):
            changes[slot]["facing"] = _DEGREES[facing]
        for slot, health in self._rows("healths"):
            changes[slot]["health"] = _HEALTH[health]
        for slot, intent in self._rows("intents"):
            changes[slot]["intent"] = self._intents[intent]
        for slot in {row[0] for row in self._rows("statuses")}.difference(entered):
            entity = self.in_slot(slot)
            changes[slot] |= {"cast": entity["cast"], "effects": entity["effects"]}
        return [{"id": self.ids.item(slot), **changes[slot]} for slot in sorted(changes)]
