"""Compiles tactics and patrol routes into tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from warhost.core.records import table
from warhost.core.schema import Names, ticks
from warhost.rules.compiler import RuleCompiler
from warhost.tactics.schema import PlaySpec, SquadSpawnSpec, TacticsSpec, TroopSpec
from warhost.tactics.squads import (
    DRILL,
    PLAY,
    TROOP,
    WAYPOINT,
    Drills,
    Leave,
    Plays,
    Role,
    Troops,
    Waypoints,
)
from warhost.terrain.ground import Terrain
from warhost.terrain.mapfile import Point
from warhost.terrain.places import Place


@dataclass(frozen=True)
class TacticsTables:
    drill_names: list[str]
    drills: Drills
    plays: Plays
    troops: Troops
    spawns: Sequence[SquadSpawnSpec]
    routes: list[range]  # of waypoints, by spawn
    waypoints: Waypoints


def compile_tactics(
    specs: Mapping[str, TacticsSpec],
    archetypes: Iterable[TroopSpec],
    spawns: Sequence[SquadSpawnSpec],
    places: Mapping[str, Place],
    terrain: Terrain,
    rules: RuleCompiler,
    names: Names,
) -> TacticsTables:
    drills: list[dict[str, Any]] = []
    plays: list[dict[str, Any]] = []
    for spec in specs.values():
        flanks = [(it.flank.width, it.flank.depth) for it in spec.plays.values() if it.flank]
        width, depth = max(flanks, default=(0, 0))
        drills.append(
            {
                "think_ticks": ticks(spec.think),
                "calm_ticks": ticks(spec.calm_after),
                "plays": rules.add(spec, spec.plays.values(), spec),
                "first_play": len(plays),
                "earshot_m": spec.earshot,
                "pace": spec.march.pace,
                "spacing_m": spec.march.spacing,
                "wait_beyond_m": spec.march.wait_beyond,
                "waiting_pace": spec.march.waiting_pace,
                "arrive_m": spec.march.arrive_within,
                "flank_m": width,
                "depth_m": depth,
            }
        )
        plays += [_play(names.index("play", name), play) for name, play in spec.plays.items()]
    routes: list[range] = []
    waypoints: list[Point] = []
    for spawn in spawns:
        first = len(waypoints)
        for place in (places[name] for name in spawn.patrol):
            passes_through = place.shape == "area" and len(spawn.patrol) > 1
            waypoints += [place.anchor(terrain)] if passes_through else place.stops(terrain)
        routes.append(range(first, len(waypoints)))
    troops = [{"role": Role[spec.role.upper()], "rank": spec.rank} for spec in archetypes]
    return TacticsTables(
        list(specs),
        table(DRILL, drills),
        table(PLAY, plays),
        table(TROOP, troops),
        spawns,
        routes,
        table(WAYPOINT, ({"x": x, "y": y} for x, y in waypoints)),
    )


def _play(name: int, spec: PlaySpec) -> dict[str, Any]:
    row: dict[str, Any] = {"name": name, "leave": Leave[(spec.leave or "stay").upper()]}
    if screen := spec.screen:
        row |= {
            "screen_share": screen.share,
            "screen_m": screen.distance,
            "standoff_m": screen.standoff,
        }
    if flank := spec.flank:
        row |= {"flank_share": flank.share, "flank_m": flank.width, "depth_m": flank.depth}
    return row
