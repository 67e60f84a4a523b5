"""Compiles tactics and patrol routes into tables."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from warhost.core.records import table
from warhost.core.schema import Names, ticks
from warhost.rules.compiler import RuleCompiler
from warhost.rules.program import NO_PROGRAM
from warhost.rules.schema import Choice, Option
from warhost.tactics.focusing import MarkFact
from warhost.tactics.schema import PlaySpec, SquadSpawnSpec, TacticsSpec, TroopSpec
from warhost.tactics.tables import (
    DRILL,
    PLAY,
    SHOOTER_REACH_M,
    TROOP,
    WAYPOINT,
    Drills,
    Leave,
    Plays,
    Role,
    Shape,
    Troops,
    Waypoints,
)
from warhost.terrain.ground import Terrain
from warhost.terrain.mapfile import Point
from warhost.terrain.places import Place

Row = dict[str, Any]


@dataclass(frozen=True)
class TacticsTables:
    specs: Mapping[str, TacticsSpec]  # those in use, in the order of `drills`
    drills: Drills
    plays: Plays
    troops: Troops
    spawns: Sequence[SquadSpawnSpec]
    routes: list[range]  # of waypoints, by spawn
    waypoints: Waypoints
    chokepoints: Waypoints  # empty if no squad can be sent to lay an ambush

    def controller_of(self, spawn: SquadSpawnSpec) -> str | None:
        return spawn.control or self.specs[spawn.tactics].control if spawn.squad else None

    @property
    def controllers(self) -> set[str]:
        """All that could be run, fallbacks included."""
        controlled = [spawn for spawn in self.spawns if self.controller_of(spawn)]
        fallbacks = {self.specs[spawn.tactics].fallback for spawn in controlled}
        return {str(self.controller_of(spawn)) for spawn in controlled} | fallbacks


def compile_tactics(
    specs: Mapping[str, TacticsSpec],
    troops: Troops,
    spawns: Sequence[SquadSpawnSpec],
    places: Mapping[str, Place],
    terrain: Terrain,
    chokepoints: Iterable[Point],
    rules: RuleCompiler,
    names: Names,
) -> TacticsTables:
    drills: list[Row] = []
    plays: list[Row] = []
    for spec in specs.values():
        drills.append(_drill(spec, rules) | {"first_play": len(plays)})
        plays += [_play(name, play, spec, names) for name, play in spec.plays.items()]
    routes: list[range] = []
    waypoints: list[Point] = []
    for spawn in spawns:
        first = len(waypoints)
        for place in (places[name] for name in spawn.stops):
            walked = spawn.patrol and not (place.shape == "area" and len(spawn.patrol) > 1)
            waypoints += place.stops(terrain) if walked else [place.anchor(terrain)]
        routes.append(range(first, len(waypoints)))
    return TacticsTables(
        specs,
        table(DRILL, drills),
        table(PLAY, plays),
        troops,
        spawns,
        routes,
        _points(waypoints),
        _points(chokepoints),
    )


def compile_troops(troops: Iterable[tuple[TroopSpec, float, float]]) -> Troops:
    """Each archetype with its sight, and the range of its furthest harmful ability."""
    rows = (
        {
            "role": Role[spec.role.upper()],
            "rank": spec.rank,
            "sight": sight,
            "cover_m": furthest if furthest > SHOOTER_REACH_M else 0,
        }
        for spec, sight, furthest in troops
    )
    return table(TROOP, rows)


def _points(points: Iterable[Point]) -> Waypoints:
    return table(WAYPOINT, ({"x": x, "y": y} for x, y in points))


def _drill(spec: TacticsSpec, rules: RuleCompiler) -> Row:
    plays = spec.plays.values()
    failures = [Option.model_construct(allow=play.fails) for play in plays]
    can_fail = any(play.fails is not False for play in plays)
    return {
        "think_ticks": ticks(spec.think),
        "calm_ticks": ticks(spec.calm_after),
        "vacancy_ticks": ticks(spec.longest_vacancy),
        "plays": rules.add(spec, plays, spec),
        "failures": rules.add(spec, failures, Choice.model_construct()) if can_fail else NO_PROGRAM,
        "marks": rules.add_value(MarkFact, {}, spec.marks),
        "questions": (
            rules.add_values(spec.FACTS, spec.values, spec.learns.questions.values())
            if spec.learns
            else NO_PROGRAM
        ),
        "earshot_m": spec.earshot,
        "merge_below": spec.merge_below,
        "answers": spec.gives_aid,
        "formation": Shape[spec.march.formation.upper()],
        "pace": spec.march.pace,
        "spacing_m": spec.march.spacing,
        "wait_beyond_m": spec.march.wait_beyond,
        "waiting_pace": spec.march.waiting_pace,
        "arrive_m": spec.march.arrive_within,
        "flank_m": max((play.flank.width for play in plays if play.flank), default=0),
        "detour_m": spec.longest_flank,
        "ambush_m": spec.ambush_distance,
    }


def _play(name: str, spec: PlaySpec, drill: TacticsSpec, names: Names) -> Row:
    row: Row = {
        "name": names.index("play", name),
        "leave": Leave[(spec.leave or "stay").upper()],
        "bark": names.index("bark", spec.bark),
        "retry_ticks": ticks(drill.retry_after if spec.retry_after is None else spec.retry_after),
        "aid_m": spec.asks_aid,
        "raid_share": spec.raid.share if spec.raid else 0,
        "cover_share": spec.cover.share if spec.cover else 0,
        "bound_ticks": ticks(spec.leapfrog.bound) if spec.leapfrog else 0,
        "detour_s": spec.focus.detour if spec.focus else 0,
        "lies_in_wait": spec.ambush is not None,
        "studied": spec.studied,
        "trap_m": spec.ambush.distance if spec.ambush else 0,
        "trap_slack_m": spec.ambush.slack if spec.ambush else 0,
    }
    if formation := spec.formation:
        row["formation"] = Shape[formation.shape.upper()]
        row["pace"], row["slack_m"] = formation.pace, formation.slack
    if screen := spec.screen:
        row["screen_share"], row["screen_m"] = screen.share, screen.distance
        row["standoff_m"], row["intercept_m"] = screen.standoff, screen.intercept
    if relief := spec.relieve:
        row["relief_hunters"], row["relief_health"] = relief.attackers, relief.health
        row["relief_m"] = relief.within
    if flank := spec.flank:
        row["flank_share"], row["flank_m"] = flank.share, flank.width
        row["head_start_s"] = flank.head_start
        row["flank_angle"], row["wings"] = math.radians(flank.angle), 1 + flank.pincer
    return row
