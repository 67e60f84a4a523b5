"""All that follows from a map alone, each part worked out once, when it is first needed."""

import base64
import hashlib
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from warhost.core.records import Floats
from warhost.terrain.features import Features, build_features
from warhost.terrain.ground import SOLID, GroundSpec, build_terrain
from warhost.terrain.jumps import Jumps, build_jumps
from warhost.terrain.mapfile import MapFile, Point
from warhost.terrain.places import Place
from warhost.terrain.regions import Analysis, analyse
from warhost.terrain.ways import Wayfinder, Ways, ground_tolls
from warhost.terrain.zones import Zones, build_zones


class Atlas:
    def __init__(self, source: MapFile, grounds: Mapping[str, GroundSpec]) -> None:
        self.source, self.grounds = source, grounds
        self.terrain = build_terrain(source, grounds)
        self._ways: dict[int, Ways] = {}
        self._places: dict[Place, Place] = {}

    @cached_property
    def digest(self) -> str:
        hasher = hashlib.sha256(repr(self.terrain.cost.shape).encode())
        for cells in (self.terrain.cost, (self.terrain.sight_room == 0) * np.uint8(SOLID)):
            hasher.update(cells.data)
        return hasher.hexdigest()[:16]

    @cached_property
    def picture(self) -> str:
        """For drawing: base64 of zlib, of two bytes a cell: twice its ground, plus 1 if blocked."""
        cells = (self.source.ground.astype("<u2") * 2 + self.source.blocked).astype("<u2")
        return base64.b64encode(zlib.compress(cells.tobytes(), 1)).decode()

    @cached_property
    def zones(self) -> Zones:
        return build_zones(self.terrain)

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.source.blocked)

    @cached_property
    def features(self) -> Features:
        return build_features(self.zones, self.analysis)

    @cached_property
    def tolls(self) -> Floats:
        return ground_tolls(self.terrain, self.zones)

    @cached_property
    def jumps(self) -> Jumps:
        """On open, even ground every way is straight, and nobody searches."""
        cost = self.terrain.cost
        return build_jumps(cost[:0] if cost.max() == cost.min() else cost)

    def ways_to(self, spots: Iterable[Point]) -> list[Ways]:
        """It keeps those that it was last asked for."""
        zones, finder = (
            [self.zones.zone_at.item(int(y), int(x)) for x, y in spots],
            Wayfinder(self.zones),
        )
        self._ways = {it: self._ways.get(it) or finder.ways_to(it) for it in zones}
        return [self._ways[it] for it in zones]

    def adopt(self, places: dict[str, Place]) -> dict[str, Place]:
        """The same places, but as last adopted where they have not changed, with what they know."""
        self._places = {it: self._places.get(it, it) for it in places.values()}
        return {name: self._places[it] for name, it in places.items()}
