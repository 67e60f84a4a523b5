"""A walled site's upkeep: its walls follow its owner, are rebuilt, and keep it from falling."""

import math

import numpy as np

from warhost.core.schema import ticks
from warhost.strategy.ledger import NO_OWNER
from warhost.strategy.sieges.manning import man_the_walls
from warhost.strategy.sites import Sites
from warhost.tactics.squads import Squads
from warhost.world import lives
from warhost.world.bodies import Bodies, Stance
from warhost.world.neighbours import gather_rows
from warhost.world.walls.walls import Walls
from warhost.world.world import World


class Fort:
    def __init__(self, world: World, walls: Walls, sites: Sites, squads: Squads, site: int) -> None:
        self._world, self._walls, self._sites, self._squads = world, walls, sites, squads
        self._site, layout = site, walls.layout
        self._specs = list(layout.specs.values())
        own = [at for at, it in enumerate(self._specs) if it.site == sites.all[site].name]
        self._sections = np.flatnonzero(np.isin(layout.sections["wall"], own))
        self._keep, self._alarm_m = layout.keeps[own[0]], max(self._specs[it].alarm for it in own)
        self._middle = x, y = sites.all[site].x, sites.all[site].y
        furthest = max(
            math.dist(it, (x, y)) for it in layout.sections[["x", "y"]][self._sections].tolist()
        )
        self._radius_m = furthest + self._alarm_m
        if (owner := sites.owners.item(site)) != NO_OWNER:
            world.bodies["faction"][walls.rows[self._sections]] = owner
            for section in self._sections.tolist():
                walls.build(section, 1)

    def keep(self) -> None:
        """Call it once a second."""
        world, walls, owner = self._world, self._walls, self._sites.owners.item(self._site)
        rows = walls.rows[self._sections]
        if owner == NO_OWNER:  # razed
            for row in rows[walls.standing[self._sections]].tolist():
                lives.remove(world.people, row)
            return
        world.bodies["faction"][rows] = owner
        near = world.bodies[gather_rows(world.grid, *self._middle, self._radius_m, world.found)]
        are_armed = world.tables.kinds["dps"][near["archetype"]] > 0
        foes = near[(world.stances[owner][near["faction"]] == Stance.ENEMY.value) & are_armed]
        cells = foes["y"].astype(np.intp), foes["x"].astype(np.intp)
        if self._keep not in walls.layout.wards[cells]:  # its radius may reach beyond the wall
            holding = self._sites.holdings[self._site]
            holding.siege_s, holding.besieger = 0, NO_OWNER
        self._rebuild(near, foes)
        man_the_walls(world, walls, self._squads, self._sections, owner, foes, self._alarm_m)

    def _rebuild(self, near: Bodies, foes: Bodies) -> None:
        """Not while an enemy is at hand, nor on top of anyone."""
        world, walls, layout = self._world, self._walls, self._walls.layout
        trodden = layout.section_at[near["y"].astype(np.intp), near["x"].astype(np.intp)]
        for section in self._sections[~walls.standing[self._sections]].tolist():
            it = layout.sections[section]
            spec, fell = self._specs[it["wall"]], world.lives["died_tick"].item(walls.rows[section])
            is_due = spec.rebuilt_after is not None and world.tick - fell >= ticks(
                spec.rebuilt_after
            )
            is_calm = (np.hypot(foes["x"] - it["x"], foes["y"] - it["y"]) > spec.alarm).all()
            if is_due and is_calm and section not in trodden:
                walls.build(section, spec.rebuilt_with)


def forts_of(world: World, sites: Sites, squads: Squads) -> list[Fort]:
    if (walls := world.walls) is None:
        return []
    walled = {it.site for it in walls.layout.specs.values()}
    return [
        Fort(world, walls, sites, squads, at)
        for at, it in enumerate(sites.all)
        if it.name in walled
    ]
