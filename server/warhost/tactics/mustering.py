"""Squads as their spawns first set them up."""

import numpy as np

from warhost.core.records import table
from warhost.tactics.compiler import TacticsTables
from warhost.tactics.squads import MOST_MEMBERS, NO_GOAL, NO_PLAY, NO_SQUAD, SQUAD, Squads, Task
from warhost.world.bodies import LONG_AGO, NO_ROW
from warhost.world.events import NO_FACTION
from warhost.world.seating import Group
from warhost.world.world import World


def muster(world: World, tables: TacticsTables, groups: list[Group], squads: Squads) -> None:
    if not groups:
        return
    spawns, xs, ys, rosters = zip(*groups, strict=True)
    used, which = np.unique(spawns, return_inverse=True)
    patterns = table(SQUAD, (_pattern(world, tables, it) for it in used.tolist()))
    raw = f"V{SQUAD.itemsize}"  # many times quicker than field by field
    np.take(patterns.view(raw), which, out=squads.view(raw))
    squads["first_row"], places = [it.start for it in rosters], np.arange(MOST_MEMBERS)
    is_filled = places < squads["own"][:, None]
    squads["members"] = (squads["first_row"][:, None] + places) * is_filled
    world.bodies["squad"][squads["members"][is_filled]] = np.nonzero(is_filled)[0]
    squads["route_step"] = np.arange(len(squads)) % 2 * 2 - 1
    for axis, spots in (("x", xs), ("y", ys)):
        squads[axis] = squads[f"home_{axis}"] = spots
        squads[f"goal_{axis}"][squads["arrived"]] = squads[axis][squads["arrived"]]


def _pattern(world: World, tables: TacticsTables, index: int) -> dict[str, object]:
    """What all copies of a spawn have in common."""
    spawn, route, names = tables.spawns[index], tables.routes[index], world.tables.names
    archetypes = [names.index("archetype", it) for it in spawn.roster]
    kinds = world.tables.kinds[np.repeat(archetypes, list(spawn.roster.values()))]
    key, goal = spawn.goal_key, tables.waypoints[route.start].tolist() if route else (0, 0)
    return {
        "faction": names.index("faction", spawn.faction),
        "drill": list(tables.specs).index(spawn.tactics),
        "own": len(kinds),
        "headcount": len(kinds),
        "reserve": bool(spawn.reserve),
        "garrison": spawn.garrison,
        "controlled": bool(tables.controller_of(spawn)),
        "full_strength": (kinds["max_health"] * kinds["output"]).sum(),
        "leader": NO_ROW,
        "ward": NO_ROW,
        "enemy_faction": NO_FACTION,
        "play": NO_PLAY,
        "favourite": NO_PLAY,
        "aiding": NO_SQUAD,
        "asked_tick": LONG_AGO,
        "contact_tick": LONG_AGO,
        "trap_for_x": -1,
        "task": Task.HOLD if key in (None, "garrison") else Task[str(key).upper()],
        "goal": NO_GOAL,
        "goal_x": goal[0],
        "goal_y": goal[1],
        "arrived": not route or bool(spawn.patrol),
        "escorts": names.index("archetype", spawn.escort),
        "route_start": route.start,
        "route_count": len(route),
        "route_at": -1,
    }
