"""Facts about a spot on the map, which brains, strategies and formulas all share."""

from typing import NamedTuple

import numpy as np

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import Bytes, ByteTable, Floats, FloatTable, Ints
from warhost.rules.facts import Facts
from warhost.rules.machine import bounded, evaluate
from warhost.rules.program import COLUMNS, LARGEST, Rulebook, blank_sheet
from warhost.terrain.features import Features
from warhost.world.bodies import Stance
from warhost.world.layers import Layers, Maps, Source


class ZoneFact(Facts):
    INFLUENCE = "layer's", "A layer's value at the spot, over all factions", "layer"
    ALLY_INFLUENCE = "layer's", "Its value there over own and allied factions", "layer"
    ENEMY_INFLUENCE = "layer's", "Its value there over hostile factions", "layer"
    CHOKEPOINT_DISTANCE = "m", "The walk from the spot to a chokepoint; vast with none"
    IN_DEAD_END = "true/false", "The spot is in a region with one way in"


# Another tier's facts begin with these, so that each has the same number there as here.
ZONE_FACT_COUNT = len(ZoneFact)
SHAPE_FACTS = {ZoneFact.CHOKEPOINT_DISTANCE.word, ZoneFact.IN_DEAD_END.word}


class Land(NamedTuple):
    layers: Layers
    maps: Maps
    stances: ByteTable
    features: Features  # empty if no rule in use names one of SHAPE_FACTS


@kernel
def read_zones(land: Land, fact: int, layer: int, faction: int, zones: Ints, out: Floats) -> None:
    gaps = 0
    for index in range(len(zones)):
        gaps += zones[index] - zones[0] != index
    if len(zones) and gaps == 0 and fact < ZoneFact.CHOKEPOINT_DISTANCE:
        _read_run(land, fact, layer, faction, zones[0], out[: len(zones)])
    else:
        for index in range(len(zones)):
            out[index] = zone_fact(land, fact, layer, faction, zones[index])


@inlined
def add_to(values: Floats, more: Floats) -> None:
    for index in range(len(values)):
        values[index] += more[index]


@inlined
def _adds_to(land: Land, fact: int, layer: int, faction: int, other: int) -> bool:
    """Whether another faction's map is part of what this one reads."""
    source = land.layers[layer].source
    if source == Source.GROUND:
        return other == 0
    if fact == ZoneFact.INFLUENCE:
        return bool(source != Source.FORMULA or other == faction)
    stance = Stance.ALLY if fact == ZoneFact.ALLY_INFLUENCE else Stance.ENEMY
    return bool(land.stances[faction, other] == stance)


@kernel
def _mark_lines(land: Land, fact: int, layer: int, faction: int, are_read: Bytes) -> None:
    for other in range(len(are_read)):
        are_read[other] = _adds_to(land, fact, layer, faction, other)


def lines_read(land: Land, fact: int, layer: int, faction: int) -> list[int]:
    """The factions whose maps of a layer make up this one's reading."""
    _mark_lines(land, fact, layer, faction, are_read := np.zeros(len(land.stances), np.uint8))
    return list(np.flatnonzero(are_read).tolist())


@helper
def zone_fact(land: Land, fact: int, layer: int, faction: int, zone: int) -> float:
    if fact == ZoneFact.CHOKEPOINT_DISTANCE:
        return bounded(land.features[zone].chokepoint_m)
    if fact == ZoneFact.IN_DEAD_END:
        return bool(land.features[zone].dead_end)
    slot, total = land.layers[layer].slot, 0.0
    for other in range(len(land.stances)):
        if _adds_to(land, fact, layer, faction, other):
            total += land.maps[slot, other, zone]
    return bounded(total)


@inlined
def _read_run(land: Land, fact: int, layer: int, faction: int, first: int, out: Floats) -> None:
    """As `zone_fact`, for zones in a row, which can be added up many at a time."""
    for index in range(len(out)):
        out[index] = 0
    for other in range(len(land.stances)):
        if _adds_to(land, fact, layer, faction, other):
            add_to(out, land.maps[land.layers[layer].slot, other, first:])
    for index in range(len(out)):
        out[index] = min(max(out[index], np.float32(-LARGEST)), np.float32(LARGEST))


@kernel
def work_out(
    land: Land,
    book: Rulebook,
    formula: int,
    faction: int,
    zones: Ints,
    sheet: FloatTable,
    out: Floats,
) -> None:
    """A formula's value in each of `zones`, as one faction sees it."""
    program = book.programs[formula]
    for start in range(0, len(zones), COLUMNS):
        block = zones[start : start + COLUMNS]
        for slot in range(program.fact_count):
            wanted = book.facts[program.facts_start + slot]
            read_zones(land, wanted.fact, wanted.argument, faction, block, sheet[slot])
        evaluate(program, book.code, sheet, len(block))
        values, into = sheet[program.weights_slot], out[start:]
        for column in range(len(block)):
            into[column] = values[column]


def layers_read_by(book: Rulebook, formula: int) -> set[tuple[int, int]]:
    """Each as a fact and a layer."""
    program = book.programs[formula]
    slots = book.facts[program.facts_start :][: program.fact_count].tolist()
    return {(fact, layer) for fact, layer in slots if fact < ZoneFact.CHOKEPOINT_DISTANCE}


class Survey:
    """A Land, for plain Python to read. `zones` are all of them if not given."""

    def __init__(self, land: Land, book: Rulebook) -> None:
        self._land, self._book, self._sheet = land, book, blank_sheet(book)
        self._every_zone = np.arange(land.maps.shape[2], dtype=np.int32)

    def read(self, fact: int, layer: int, faction: int, zones: Ints | None = None) -> Floats:
        zones = self._every_zone if zones is None else zones
        values = np.empty(len(zones), np.float32)
        read_zones(self._land, int(fact), layer, faction, zones, values)
        return values

    def work_out(self, formula: int, faction: int) -> Floats:
        values = np.empty(len(self._every_zone), np.float32)
        work_out(self._land, self._book, formula, faction, self._every_zone, self._sheet, values)
        return values
