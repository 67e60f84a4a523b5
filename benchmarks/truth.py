"""Holds published news against a record of the world. It shares no code with the story tier.

It reads each sentence, in the standard library's English, as well as the facts beside it.
"""

import math
import re
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

from warhost.simulation import Simulation
from warhost.terrain.places import Place
from warhost.world.bodies import NOBODY, Stance, State
from warhost.world.events import Happened

RECORDED_TICKS = 20 * 60 * 8
COMPANY_M, SIEGE_M, RAID_TICKS = 20, 25, 20 * 15
ROUNDING_M = 0.1  # positions are published to a tenth of a metre
RIGHT_THERE_M = 8
WINDS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"]
LETTERS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"]
SPELT = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
ABOUT_A_SITE = {"founded", "captured", "razed", "relieved"}
ABOUT_A_TREATY = {"agreed", "refused", "declared", "lapsed"}

News = dict[str, Any]
Point = tuple[float, float]


class Moment(NamedTuple):
    bodies: NDArray[Any]
    routed: NDArray[np.bool_]  # by row
    fighting: NDArray[np.bool_]
    kills: list[tuple[int, int]]  # each killer's faction and victim's archetype
    stances: NDArray[np.uint8]
    owners: list[int]
    turns: list[dict[str, Any]]


def _closest(place: Place, spot: Point) -> Point:
    """On its line or outline, by trying a point every few centimetres."""
    corners = np.array(place.points + (place.points[:1] if place.shape != "line" else ()))
    points = np.concatenate([np.linspace(*it, 1000) for it in zip(corners, corners[1:])])  # noqa: B905, RUF007
    return tuple(points[np.hypot(*(points - spot).T).argmin()])


def _middle(place: Place) -> Point:
    return tuple((np.min(place.points, axis=0) + np.max(place.points, axis=0)) / 2)


def _gap(place: Place, spot: Point) -> float:
    if place.shape == "area":
        inside = Path(place.points).contains_point(spot)
        return 0 if inside else math.dist(_closest(place, spot), spot)
    return max(math.dist(_closest(place, spot), spot) - place.radius, 0)


def _lies(place: Place, spot: Point, wind: int) -> bool:
    x, y = _closest(place, spot) if place.shape == "line" else _middle(place)
    slack = math.degrees(math.atan2(2 * ROUNDING_M, math.dist((x, y), spot)))
    degrees = math.degrees(math.atan2(spot[1] - y, spot[0] - x))
    return abs(math.remainder(degrees - 45 * wind, 360)) <= 22.5 + slack


def _is_at(place: Place, spot: Point) -> bool:
    central = place.shape != "area" or math.dist(_middle(place), spot) <= RIGHT_THERE_M + ROUNDING_M
    return _gap(place, spot) <= ROUNDING_M and central


class Checker:
    """Call `watch` after every tick, and then `faults` for each item that the tick published."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._world = simulation, simulation.world
        self._defined, self._places = simulation.content.definition, self._world.tables.places
        self._moments: deque[Moment] = deque(maxlen=RECORDED_TICKS)
        self._factions, self._sites = (
            list(self._defined.factions),
            simulation.strategy.theatre.sites,
        )
        self._in_a_band = self._world.bodies["squad"] >= 0
        for group in self._world.seating.groups([True] * len(self._world.tables.spawns)):
            spawn: Any = self._world.tables.spawns[group.spawn]
            self._in_a_band[group.rows.start : group.rows.stop] |= bool(
                spawn.called or spawn.habitat
            )
        self._by_words = {it.called: it for it in self._places.values() if it.in_news}
        self._sights = np.array([it.sight for it in self._defined.archetypes.values()])

    def watch(self) -> None:
        bodies, simulation = self._world.bodies.copy(), self._simulation
        routed, engaged = (
            np.append(simulation.tactics.squads[it], False)[bodies["squad"]]
            for it in ("routed", "engaged")
        )
        fighting = engaged | (self._world.fighters["target"][: len(bodies)] != NOBODY)
        deaths = self._world.events[self._world.events["kind"] == Happened.DIED]
        kills = [(bodies[it.other].faction, bodies[it.subject].archetype) for it in deaths]
        owners, turns = self._sites.owners.tolist(), simulation.strategy.annals.fresh
        stances = self._world.stances.copy()
        self._moments.append(Moment(bodies, routed, fighting, kills, stances, owners, turns))

    def faults(self, news: News) -> list[str]:
        index = news["witnessed"] - self._world.tick - 1
        then, before = self._moments[index], self._moments[max(index - 1, -len(self._moments))]
        faults = [*self._of_places(news), *self._of_words(news)]
        if news["kind"] in ABOUT_A_SITE:
            faults += self._of_site(news, then)
        elif news["kind"] in ABOUT_A_TREATY:
            said = news["kind"], news["faction"], news["against"], news["deal"]
            made = [(it["turn"], it["faction"], it["other"], it["what"]) for it in then.turns]
            faults += [] if said in made else ["no such treaty"]
        elif news["kind"] not in ("deed", "announced"):
            faults += [*self._of_band(news, then, before), *self._of_witness(news, then)]
            faults += self._of_deed(news, index)
        return faults

    def _of_places(self, news: News) -> Iterator[str]:
        spot = news["x"], news["y"]
        for fix in news["where"]:
            place = self._places[fix["landmark"]]
            if abs(_gap(place, spot) - fix["distance"]) > 2 * ROUNDING_M:
                yield f"not {fix['distance']} m from {place.name}"
            if not (
                _lies(place, spot, LETTERS.index(fix["bearing"]))
                if fix["bearing"]
                else _is_at(place, spot)
            ):
                yield f"not {fix['bearing'] or 'at'} {place.name}"

    def _of_words(self, news: News) -> Iterator[str]:
        text, winds = news["text"], "|".join(sorted(WINDS, key=len, reverse=True))
        names = "|".join(map(re.escape, self._by_words))
        spot = tuple(news["bound_for"]) if "trouble" in text or "to those" in text else None
        spot = spot or (news["x"], news["y"])
        pattern = rf"(?:(\d+) paces )?(?:({winds})( side)? of|\b(at|along)) ({names})"
        claims = re.findall(pattern, text)
        for paces, wind, side, _, called in claims:
            place = self._by_words[called]
            if paces and abs(_gap(place, spot) - int(paces)) > 5 + ROUNDING_M:
                yield f"not {paces} paces from {called}"
            if wind and not _lies(place, spot, WINDS.index(wind)):
                yield f"not {wind} of {called}"
            if side and _gap(place, spot) > ROUNDING_M:
                yield f"not within {called}"
            if not wind and not _is_at(place, spot):
                yield f"not at {called}"
        for called in re.findall(names, text, re.IGNORECASE):
            site = self._places[news["site"]].called if news["site"] else ""
            if called.lower() != site.lower() and called not in [it[-1] for it in claims]:
                yield f"{called} is named for no reason"
        yield from self._of_numbers(news)

    def _of_numbers(self, news: News) -> Iterator[str]:
        age_min = max(round((news["tick"] - news["witnessed"]) / 1200), 1)
        meant = {"minute": age_min, "raids": news["times"], "times": news["times"]}
        pattern = rf"(?<!not )\b(\d+|{'|'.join(SPELT[1:])})\b(?: (minute|raids|times|paces))?"
        for number, unit in re.findall(pattern, news["text"].lower()):
            value = int(number) if number.isdigit() else SPELT.index(number)
            if unit != "paces" and value != meant.get(unit, news["size"]):
                yield f"not {number} {unit or 'strong'}"
        if (news["tick"] - news["witnessed"] >= 1200) != ("minute" in news["text"]):
            yield "its age is misstated"

    def _of_site(self, news: News, then: Moment) -> Iterator[str]:
        index = [it.name for it in self._sites.all].index(news["site"])
        owner = -1 if news["kind"] == "razed" else self._factions.index(news["faction"])
        if then.owners[index] != owner or _gap(self._places[news["site"]], (news["x"], news["y"])):
            yield f"{news['site']} was not so"

    def _of_band(self, news: News, then: Moment, before: Moment) -> Iterator[str]:
        bodies, count = then.bodies[: len(self._in_a_band)], len(self._in_a_band)
        gaps = np.hypot(bodies["x"] - news["x"], bodies["y"] - news["y"])
        theirs = self._in_a_band & (bodies["faction"] == self._factions.index(news["faction"]))
        if news["kind"] == "wiped_out":
            fallen = theirs & (bodies["state"] == State.CORPSE) & (gaps <= ROUNDING_M)
            living = bodies["squad"][bodies["state"] == State.ALIVE]
            if not any(it < 0 or it not in living for it in bodies["squad"][fallen]):
                yield "no band ended there"
            return
        theirs &= bodies["state"] == State.ALIVE
        theirs &= then.routed[:count] == (news["kind"] == "routed")
        if not (theirs & (gaps <= ROUNDING_M)).any():
            yield "none of them stood there"
        # One who appeared on that very tick, or stood on the very edge, may or may not count.
        newborn = bodies["id"] != before.bodies["id"][:count]
        least = np.count_nonzero(theirs & ~newborn & (gaps <= COMPANY_M - ROUNDING_M))
        most = np.count_nonzero(theirs & (gaps <= COMPANY_M + ROUNDING_M))
        if not least <= news["size"] <= most:
            yield f"they were {least}, not {news['size']}"

    def _of_deed(self, news: News, index: int) -> Iterator[str]:
        then, spot = self._moments[index], (news["x"], news["y"])
        there = np.hypot(then.bodies["x"] - spot[0], then.bodies["y"] - spot[1]) <= ROUNDING_M
        if news["kind"] == "fighting" and not then.fighting[there].any():
            yield "they were not fighting"
        if news["kind"] == "raiding":
            killing = (
                self._factions.index(news["faction"]),
                list(self._defined.archetypes).index(news["prey"]),
            )
            lately = range(max(index - RAID_TICKS, -len(self._moments)), index + 1)
            if not any(killing in self._moments[it].kills for it in lately):
                yield f"they had killed no {news['prey']}"
        if news["kind"] == "besieging":
            site = [it.name for it in self._sites.all].index(news["site"])
            held = then.owners[site] == self._factions.index(news["against"])
            if not held or _gap(self._places[news["site"]], spot) > SIEGE_M:
                yield f"they were not before {news['site']}"

    def _of_witness(self, news: News, then: Moment) -> Iterator[str]:
        side = self._factions.index(self._defined.givers[news["giver"]].faction)
        bodies = then.bodies[then.bodies["state"] == State.ALIVE]
        friends = bodies[then.stances[side, bodies["faction"]] == Stance.ALLY]
        gaps = np.hypot(friends["x"] - news["x"], friends["y"] - news["y"])
        if not (gaps <= self._sights[friends["archetype"]] + ROUNDING_M).any():
            yield "nobody on the giver's side was in sight of it"
