"""Facts about the land at some spots, read from the true maps or from a faction's own."""

import numpy as np
from numpy.typing import ArrayLike

from warhost.core.records import Floats, Ints
from warhost.rules.views import View, fact
from warhost.world.land import Survey, ZoneFact
from warhost.world.tables import WorldTables


def _as_declared(it: ZoneFact) -> tuple[str, str, str]:
    return it.unit, it.meaning, ", ".join(it.takes)


class LandView(View):
    def __init__(
        self, tables: WorldTables, survey: Survey, line: int, xs: Floats, ys: Floats
    ) -> None:
        self._areas, self._survey, self._line = tables.areas, survey, line
        self.xs, self.ys, self.columns = xs, ys, len(xs)
        self._cells = ys.astype(np.intp), xs.astype(np.intp)
        self.zones: Ints = tables.zones.zone_at[self._cells]

    def _gaps(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """[point, spot]"""
        return np.asarray(np.hypot(np.subtract.outer(xs, self.xs), np.subtract.outer(ys, self.ys)))

    def _read(self, it: ZoneFact, layer: int = 0) -> Floats:
        return self._survey.read(it.value, layer, self._line, self.zones)

    @fact(*_as_declared(ZoneFact.INFLUENCE))
    def influence(self, layer: int) -> ArrayLike:
        return self._read(ZoneFact.INFLUENCE, layer)

    @fact(*_as_declared(ZoneFact.ALLY_INFLUENCE))
    def ally_influence(self, layer: int) -> ArrayLike:
        return self._read(ZoneFact.ALLY_INFLUENCE, layer)

    @fact(*_as_declared(ZoneFact.ENEMY_INFLUENCE))
    def enemy_influence(self, layer: int) -> ArrayLike:
        return self._read(ZoneFact.ENEMY_INFLUENCE, layer)

    @fact(*_as_declared(ZoneFact.CHOKEPOINT_DISTANCE))
    def chokepoint_distance(self) -> ArrayLike:
        return self._read(ZoneFact.CHOKEPOINT_DISTANCE)

    @fact(*_as_declared(ZoneFact.IN_DEAD_END))
    def in_dead_end(self) -> ArrayLike:
        return self._read(ZoneFact.IN_DEAD_END)

    @fact("true/false", "The spot is within this place", "place")
    def inside(self, place: int) -> ArrayLike:
        areas = self._areas
        return np.asarray(areas.covers[areas.labels[self._cells], areas.columns[place]])
