"""The places that factions own, and how they change hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import Bytes, ByteTable, Floats, FloatTable, IntTable, record, table
from warhost.strategy.ledger import NO_OWNER, Goods, Spot, spot_at
from warhost.terrain.ways import Ways
from warhost.world.areas import is_sheltered
from warhost.world.bodies import Bodies, Stance
from warhost.world.kinds import Kinds, strength_of
from warhost.world.neighbours import Found, Grid, gather
from warhost.world.world import World

HOLDING = record(
    x=np.float32,
    y=np.float32,
    radius=np.float32,
    overrun=np.float32,
    owner=np.int32,
    besieger=np.int32,  # the strongest enemy of those who have overrun it, or NO_OWNER
    siege_s=np.float32,
    attacked=np.bool_,
)

Holdings = Annotated[NDArray[Any], HOLDING]


@dataclass(frozen=True)
class Site:
    name: str
    x: float
    y: float
    radius: float
    first_owner: int
    can_fall: bool
    overrun: float
    falls_after_s: float
    worth: float
    yields: Goods  # a minute


class Sites:
    def __init__(self, world: World, sites: Sequence[Site], conquerors: Bytes) -> None:
        self._world, self.all, self.conquerors = world, sites, conquerors
        self.holdings = table(
            HOLDING,
            (
                {"x": it.x, "y": it.y, "radius": it.radius, "overrun": it.overrun}
                | {"owner": it.first_owner, "besieger": NO_OWNER}
                for it in sites
            ),
        )
        self.owners, zone_at = self.holdings["owner"], world.tables.zones.zone_at
        self.zones = np.array([zone_at[int(it.y), int(it.x)] for it in sites], np.int32)
        self.ways = world.tables.atlas.ways_to((it.x, it.y) for it in sites)
        self._falls_after_s = np.array(
            [it.falls_after_s if it.can_fall else np.inf for it in sites]
        )
        self._walks_from = lru_cache(2 * len(conquerors))(
            partial(_work_out_walks, self.ways, len(world.tables.zones.spots))
        )
        self._strengths = np.zeros(len(conquerors), np.float32)

    @cached_property
    def way_tables(self) -> tuple[FloatTable, IntTable]:
        """The `ways` for kernels: their costs and their next zones, each as [site, zone]."""
        shape = len(self.ways), len(self._world.tables.zones.spots)
        return (
            np.array([it.costs for it in self.ways], np.float32).reshape(shape),
            np.array([it.onward for it in self.ways], np.int32).reshape(shape),
        )

    def spot(self, site: int) -> Spot:
        return spot_at(self.all[site].x, self.all[site].y, site)

    def walks_from(self, sites: Sequence[int]) -> Floats:
        """To each zone from the nearest of them."""
        return self._walks_from(tuple(sites))

    def nearest(
        self, among: Sequence[int], zone: int, appeal: Mapping[int, float] | None = None
    ) -> int | None:
        """By the walk from a zone, over its `appeal`. None if none of them can be walked to."""
        walks = {
            site: (self.ways[site].costs.item(zone) + self.all[site].radius)
            / max((appeal or {}).get(site, 1), 1e-9)
            for site in among
        }
        site = min(walks, key=walks.__getitem__, default=None)
        return None if site is None or walks[site] == np.inf else site

    def falling(self) -> list[tuple[int, int]]:
        """Call it once a second. Each site that has been overrun long enough, and by whom."""
        world = self._world
        _watch(
            self.holdings,
            world.grid,
            world.found,
            world.bodies,
            world.tables.kinds,
            world.stances,
            world.tables.sanctuary,
            self.conquerors,
            self._strengths,
        )
        due = np.flatnonzero(self.holdings["siege_s"] > self._falls_after_s).tolist()
        return [(site, self.holdings["besieger"].item(site)) for site in due]

    def hand_over(self, site: int, owner: int) -> None:
        holding = self.holdings[site]
        holding.owner, holding.besieger, holding.siege_s, holding.attacked = owner, NO_OWNER, 0, 0


def _work_out_walks(ways: list[Ways], zones: int, sites: tuple[int, ...]) -> Floats:
    nowhere = np.full(zones, np.inf, np.float32)
    return reduce(np.minimum, (ways[site].costs for site in sites), nowhere)


@kernel
def _watch(
    holdings: Holdings,
    grid: Grid,
    found: Found,
    bodies: Bodies,
    kinds: Kinds,
    stances: ByteTable,
    sanctuary: ByteTable,
    conquerors: Bytes,
    strengths: Floats,
) -> None:
    for site in holdings:
        if site.owner == NO_OWNER:
            continue
        for faction in range(len(strengths)):
            strengths[faction] = 0
        for index in range(gather(grid, site.x, site.y, site.radius, found)):
            body = bodies[found.rows[index]]
            if not (body.retreating or is_sheltered(sanctuary, body)):
                strengths[body.faction] += strength_of(body, kinds)
        attack, defence, strongest = 0.0, 0.0, NO_OWNER
        for faction in range(len(strengths)):
            if stances[site.owner, faction] == Stance.ALLY:
                defence += strengths[faction]
            elif stances[site.owner, faction] == Stance.ENEMY and conquerors[faction]:
                attack += strengths[faction]
                if strongest == NO_OWNER or strengths[faction] > strengths[strongest]:
                    strongest = faction
        overrun, site.attacked = attack > site.overrun * defence, attack > 0
        site.besieger = strongest if overrun else NO_OWNER
        site.siege_s = site.siege_s + 1 if overrun else max(site.siege_s - 1, 0.0)
