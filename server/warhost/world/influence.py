"""Influence maps: for each layer and faction, a value in every zone."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import ByteTable
from warhost.rules.program import Rulebook
from warhost.world import spreading
from warhost.world.bodies import Bodies
from warhost.world.events import Happened, Log, has_any
from warhost.world.land import Land, Survey, layers_read_by, lines_read
from warhost.world.layers import REFRESH_TICKS, UNREAD, Source
from warhost.world.motors import Motors
from warhost.world.tables import WorldTables


class Influence:
    def __init__(self, tables: WorldTables, stances: ByteTable, book: Rulebook) -> None:
        self._tables, self._book = tables, book
        layers = [layer for layer in tables.layers if layer.slot != UNREAD]
        zones, factions = len(tables.zones.spots), len(tables.stances)
        self.maps = np.zeros((len(layers), factions, zones), np.float32)
        layers = [layer for layer in layers if not layer.on_demand]
        self.kept_maps = self.maps[: len(layers)]  # the rest are not state
        self.land = Land(tables.layers, self.maps, stances, tables.features)
        self.survey = Survey(self.land, book)
        self.scratch = spreading.new_scratch(tables.zones)
        self._deaths = [layer for layer in layers if layer.source == Source.DEATHS]
        # One slice of the work is one faction's map of one layer.
        self._slices = [
            (layer, layer.source == Source.FORMULA, faction, self.maps[layer.slot, faction])
            for layer in layers
            for faction in range(factions if layer.source != Source.GROUND else 0)
        ]
        for index, deposits in tables.ground_deposits.items():
            layer = tables.layers[index]
            ground = self.maps[layer.slot, 0]
            spreading.spread_everywhere(ground, self.scratch, deposits, layer.spread_m)

    def update(self, bodies: Bodies, motors: Motors, log: Log, tick: int) -> None:
        tables = self._tables
        shared = tables.traits, tables.faction_traits, tables.zones
        for layer in self._deaths if has_any(log, Happened.DIED) else ():
            spreading.mark_deaths(self.scratch, self.maps, layer, log, bodies, *shared)
        for layer, by_formula, faction, values in self._slices[
            tick % REFRESH_TICKS :: REFRESH_TICKS
        ]:
            if by_formula:
                values[:] = self.survey.work_out(layer["formula"], faction)
            else:
                living = bodies, motors, tables.kinds
                spreading.refresh(self.scratch, values, layer, faction, *living, *shared)

    def draw(self, readings: Iterable[tuple[int, int]], faction: int) -> None:
        """Work out the layers that are only shown, so that a faction can read these facts."""
        self._draw(readings, faction, set())

    def _draw(self, readings: Iterable[tuple[int, int]], faction: int, done: set[object]) -> None:
        for fact, index in readings:
            layer = self._tables.layers[index]
            for line in lines_read(self.land, fact, index, faction) if layer.on_demand else ():
                if (index, line) not in done:
                    done.add((index, line))
                    self._draw(layers_read_by(self._book, layer.formula), line, done)
                    self.maps[layer.slot, line] = self.survey.work_out(layer.formula, line)

    def clear(self, index: int, zones: NDArray[np.bool_]) -> None:
        """For every faction. As with the next, a layer that nothing reads is left alone."""
        if (slot := self._tables.layers[index].slot) != UNREAD:
            self.maps[slot][:, zones] = 0

    def mark(self, index: int, faction: int, x: float, y: float, amount: float) -> None:
        layer, zone = self._tables.layers[index], self._tables.zones.zone_at.item(int(y), int(x))
        if layer.slot != UNREAD and amount > 0:
            values = self.maps[layer.slot, faction]
            spreading.spread(values, self.scratch, zone, float(amount), layer.spread_m)
