"""Where the designer lets a faction go."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import Floats
from warhost.strategy.intel import squares
from warhost.strategy.ledger import Spot
from warhost.world.bodies import Stance
from warhost.world.tables import WorldTables

OUT_OF_BOUNDS_TOLL = 1000  # a squad that finds itself there can still walk out


def safe_zones(tables: WorldTables) -> NDArray[np.bool_]:
    """Those that any part of a safe area lies in."""
    safe, zone_at = np.zeros(len(tables.zones.spots), bool), tables.zones.zone_at
    if len(tables.sanctuary):
        safe[zone_at[(tables.sanctuary > 0) & (zone_at >= 0)]] = True
    return safe


def hunts_players(tables: WorldTables, faction: int) -> bool:
    players = tables.names.index("faction", tables.players.faction)
    return bool(tables.stances[faction, players] == Stance.ENEMY)


class Bounds:
    def __init__(
        self,
        tables: WorldTables,
        allowed: NDArray[np.bool_],
        tolls: Floats,
        site_size: float,
    ) -> None:
        self.allowed, self._zone_at, self._spots = allowed, tables.zones.zone_at, tables.zones.spots
        self.tolls = np.where(allowed, tolls, OUT_OF_BOUNDS_TOLL).astype(np.float32)
        islands = tables.zones.spots["island"]
        self.is_fenced = bool((np.isin(islands, islands[allowed]) & ~allowed).any())
        zones, spots = np.flatnonzero(allowed), tables.zones.spots
        xs, ys = spots["x"][zones], spots["y"][zones]
        off_centre = np.hypot(xs % site_size - site_size / 2, ys % site_size - site_size / 2)
        central_first = np.argsort(off_centre, kind="stable")
        _, firsts = np.unique(squares(xs, ys, site_size)[central_first], True)
        self.posts = zones[central_first[firsts]]  # one zone in each square, to be looked at

    def zone_at(self, x: float, y: float) -> int:
        return int(self._zone_at.item(int(y), int(x)))

    def spot_in(self, zone: int) -> tuple[float, float]:
        x, y, _ = self._spots.item(zone)
        return x, y

    def within(self, spots: Iterable[Spot]) -> list[Spot]:
        zone_at, allowed = self._zone_at.item, self.allowed.item
        return [
            it for it in spots if (zone := zone_at(int(it.y), int(it.x))) >= 0 and allowed(zone)
        ]
