"""Sets the board out as a faction believes the war to stand."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import Bytes
from warhost.strategy.foresight.board import (
    BOARD_SITES,
    FREE,
    MOST_GARRISONS,
    MOST_HOSTS,
    NO_ARMY,
    NO_MOVE,
    NO_PLACE,
    NO_WAY,
    NOBODY,
    THEM,
    US,
    Board,
)
from warhost.strategy.foresight.grouping import Members, groups_of, middle_of
from warhost.strategy.ledger import NO_OWNER, NO_SITE, Spot
from warhost.strategy.realm import Realm
from warhost.world.bodies import Bodies, Stance
from warhost.world.kinds import Kinds, strength_of
from warhost.world.neighbours import Found, Grid, gather

BEYOND_M = 150  # enemies further than this outside the board's places are left off it
SLIGHT = 0.03  # of a faction's own strength: a lesser army changes nothing
GOOD_PART = 0.25
IN_SIGHT_S = 10
SIDES = {Stance.ALLY.value: US, Stance.ENEMY.value: THEM}


class Host(NamedTuple):
    x: float
    y: float
    zone: int
    heads: float
    strength: float
    speed: float


@kernel
def _garrison(
    grid: Grid,
    found: Found,
    bodies: Bodies,
    kinds: Kinds,
    stances: Bytes,
    commanded: Bytes,
    x: float,
    y: float,
    radius: float,
) -> tuple[float, float]:
    heads, strength = 0.0, 0.0
    for row in found.rows[: gather(grid, x, y, radius, found)]:
        if stances[bodies[row].faction] == Stance.ALLY and not commanded[row]:
            own = strength_of(bodies[row], kinds)
            heads, strength = heads + (own > 0), strength + own
    return heads, strength


class Surveyor:
    def __init__(self, realm: Realm, board: Board) -> None:
        self._realm, self._board, self._terms = realm, board, board.terms[0]
        self._commanded = np.zeros(realm.theatre.world.capacity, np.uint8)
        for rows in map(realm.forces.rows, realm.forces.all.tolist()):
            self._commanded[rows.start : rows.stop] = True
        self.sites: list[int] = []  # of the world, by place
        self.sides: list[int] = []  # of those
        self._places = 0

    def begin(self, spots: Sequence[Spot], zone: int) -> None:
        """With the sites among `spots`, and then the nearest to `zone` that either side holds."""
        realm, board = self._realm, self._board
        all_sites, stances = realm.theatre.sites.all, realm.intel.stances.tolist()
        sides = [
            NOBODY if it == NO_OWNER else SIDES.get(stances[it], NOBODY)
            for it in realm.ledger.owners
        ]
        walks = board.walks[:, zone].tolist()
        held = (site for site, side in enumerate(sides) if side != NOBODY)
        nearest = sorted((it for it in held if walks[it] < math.inf), key=walks.__getitem__)
        named = (it.site for it in spots if it.site != NO_SITE)
        self.sites = list(dict.fromkeys([*named, *nearest]))[:BOARD_SITES]
        self.sides = [sides[it] for it in self.sites]
        for place, site in enumerate(self.sites):
            it, at = all_sites[site], realm.theatre.sites.zones[site]
            falls_after_s = it.falls_after_s if it.can_fall else math.inf
            board.places[place] = it.x, it.y, at, site, NO_ARMY, it.worth, falls_after_s
        board.positions[:1].view(np.uint8)[:] = 0
        start = board.positions[0]
        start["owners"][: len(self.sites)], start["moves"] = self.sides, NO_MOVE
        self._terms["sites"] = self._places = len(self.sites)
        self._terms["armies"] = 0

    def place(self, x: float, y: float, quarry: int = NO_ARMY) -> int:
        zone = self._realm.bounds.zone_at(x, y)
        way = self._board.walks[:, zone].argmin() if self.sites else NO_WAY
        self._board.places[self._places] = x, y, zone, way, quarry, 0, math.inf
        self._places += 1
        return self._places - 1

    def field(self, hosts: Sequence[Host], side: int, order: int = FREE) -> None:
        """One that cannot move takes no order."""
        armies, first = self._board.positions[0]["armies"], self._terms["armies"]
        for index, (x, y, zone, heads, strength, speed) in enumerate(hosts, first):
            army = x, y, zone, heads, strength / heads, speed, side, order if speed else FREE
            armies[index] = (*army, NO_PLACE, NO_ARMY, False, False, heads, strength, 0)
        self._terms["armies"] = first + len(hosts)

    def detachments(self, places: NDArray[np.intp], groups: list[Members]) -> list[Host]:
        """Of the squads at these `places` among the faction's."""
        forces = self._realm.forces
        squads, speeds = forces.all[places], forces.speeds[places]
        columns = (forces.of[name][squads] for name in ("x", "y", "alive", "strength"))
        return _hosts(groups, forces.zones(squads), speeds, *columns)

    def garrisons(self, least: float) -> list[Host]:
        """Those of its side who stand at its sites, and take no orders from it."""
        realm, world, found = self._realm, self._realm.theatre.world, []
        seen = world.grid, world.found, world.bodies, world.tables.kinds, realm.intel.stances
        for site in (it for it, side in zip(self.sites, self.sides, strict=True) if side == US):
            it = realm.theatre.sites.all[site]
            heads, strength = _garrison(*seen, self._commanded, it.x, it.y, it.radius)
            if strength > least:
                found.append(Host(it.x, it.y, realm.theatre.sites.zones[site], heads, strength, 0))
        return sorted(found, key=lambda it: -it.strength)[:MOST_GARRISONS]

    def enemies(self, own: Sequence[Host], expected: float) -> list[Host]:
        """The strongest first, with those that it has lost track of or only expects."""
        realm, tables = self._realm, self._realm.theatre.world.tables
        ghosts = realm.intel.ghosts
        ghosts = ghosts[realm.intel.hostile() & ~ghosts["fell"] & (ghosts["strength"] > 0)]
        places = self._board.places[: self._places]
        near = np.ones(len(ghosts), bool)
        for axis, name in enumerate("xy"):
            ends = [*places[name].tolist(), *(it[axis] for it in own)]
            near &= (ghosts[name] > min(ends) - BEYOND_M) & (ghosts[name] < max(ends) + BEYOND_M)
        ghosts = ghosts[near]
        strengths = ghosts["strength"] * ghosts["trust"]
        placed = ghosts[ghosts["placed"]]
        xs, ys = placed["x"], placed["y"]
        # Whatever cannot take a site is only in the way.
        speeds = tables.kinds["speed"][placed["archetype"]]
        speeds *= realm.theatre.sites.conquerors[placed["faction"]]
        zones = tables.zones.zone_at[ys.astype(np.intp), xs.astype(np.intp)]
        groups = groups_of(xs, ys, speeds > 0, MOST_HOSTS)
        hosts = _hosts(groups, zones, speeds, xs, ys, placed["trust"], strengths[ghosts["placed"]])
        whole = max(float(strengths.sum()), expected)
        hosts = self._with_unseen(hosts, whole, max(own, key=lambda it: it.strength))
        least = SLIGHT * sum(it.strength for it in own)
        return sorted((it for it in hosts if it.strength > least), key=lambda it: -it.strength)

    def _with_unseen(self, seen: list[Host], whole: float, like: Host) -> list[Host]:
        """Where a good part of the enemy is, the rest is close by. Or else it is out of sight."""
        unseen = whole - sum(it.strength for it in seen)
        main = max((it for it in seen if it.speed), key=lambda it: it.strength, default=None)
        at = main[:3] if main and main.strength > GOOD_PART * whole else self._lair()
        if at is None:
            return seen
        return [*seen, Host(*at, like.heads * unseen / like.strength, unseen, like.speed)]

    def _lair(self) -> tuple[float, float, int] | None:
        """The first enemy site that it cannot see into."""
        for place, side in zip(self._board.places.tolist(), self.sides, strict=False):
            if side == THEM and self._realm.intel.unseen_s[place[2]] > IN_SIGHT_S:
                return place[0], place[1], place[2]
        return None


def _hosts(
    groups: list[Members],
    zones: NDArray[Any],
    speeds: NDArray[Any],
    xs: NDArray[Any],
    ys: NDArray[Any],
    heads: NDArray[Any],
    strengths: NDArray[Any],
) -> list[Host]:
    hosts = []
    for group in groups:
        at = middle_of(group, xs, ys)
        sums = float(heads[group].sum()), float(strengths[group].sum())
        hosts.append(Host(xs.item(at), ys.item(at), zones.item(at), *sums, speeds[group].min()))
    return hosts
