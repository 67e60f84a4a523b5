"""Follows one run, and answers the facts that its expectations name."""

import math
from collections import Counter, deque
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from warhost.agents.facts import Fact as OwnFact
from warhost.core.schema import TICK_S, Names, ticks
from warhost.lab.anomalies import Watcher
from warhost.lab.scenarios.facts import OF_STORY, OF_WAR, Fact
from warhost.lab.scenarios.stories import Listener
from warhost.lab.scenarios.wars import war_fact
from warhost.simulation import Outcome, Simulation
from warhost.tactics.lore.explaining import advice_to
from warhost.world.bodies import State
from warhost.world.census import allegiances
from warhost.world.events import Happened, ask_for

Rows = NDArray[np.intp]

# Those that count the members for whom a brain's own fact holds.
COUNTED = {
    Fact.RETREATING: "retreating",
    Fact.LEADING: "is_leader",
    Fact.UNDER: "has_effect",
    Fact.FLAGGED: "has_flag",
    Fact.IN_PHASE: "in_phase",
    Fact.PERSONALITY: "has_personality",
}


class Observer:
    """Call `look` after every tick."""

    def __init__(self, simulation: Simulation, names: Names) -> None:
        self._simulation, self._world, self._names = simulation, simulation.world, names
        self._watcher = Watcher(simulation)
        self._ticks_alive, self._changes, self._barks = np.zeros(
            (3, self._world.capacity), np.int64
        )
        self._retreating = np.zeros(self._world.capacity, bool)
        self._uses: Counter[tuple[int, int]] = Counter()  # by row and ability
        self._kills: Counter[tuple[int, int]] = Counter()  # by the rows of killer and victim
        self._latest_deaths: deque[tuple[int, int, float, float]] = deque()
        self.players: dict[str, int] = {}  # ids, by name
        self._listener = Listener(simulation.story, self.players)
        ask_for(self._world.log, [Happened.USED])

    def look(self, outcome: Outcome) -> None:
        self._listener.hear(outcome)
        self._watcher.look()
        bodies, rows = self._world.bodies, slice(len(self._world.bodies))
        alive = bodies["state"] == State.ALIVE.value
        self._ticks_alive[rows] += alive
        self._changes[rows] += alive & (bodies["retreating"] != self._retreating[rows])
        self._retreating[rows] = bodies["retreating"]
        for kind, row, other, what, x, y in self._world.events.tolist():
            if kind in (Happened.BARKED, Happened.SAID):
                self._barks[row] += 1
            elif kind == Happened.USED:
                self._uses[row, what] += 1
            elif kind == Happened.DIED:
                self._kills[other, row] += 1
                self._latest_deaths.append((self._world.tick, row, x, y))
        while self._latest_deaths and self._latest_deaths[0][0] < self._world.tick - ticks(60):
            self._latest_deaths.popleft()

    def members(self, group: str, living: bool = True) -> Rows:
        bodies, known = self._world.bodies, self._names.known
        if group in known["player"]:
            wanted = bodies["id"] == self.players.get(group)
        elif group in known["archetype"]:
            wanted = bodies["archetype"] == known["archetype"][group]
        else:
            wanted = allegiances(self._world) == known["faction"][group]
        present = (
            bodies["state"] == State.ALIVE.value if living else bodies["state"] != State.FREE.value
        )
        return np.flatnonzero(wanted & present)

    def uses(self) -> Counter[int]:
        """Of any ability so far, by row."""
        totals: Counter[int] = Counter()
        for (row, _), count in self._uses.items():
            totals[row] += count
        return totals

    def gaps(self, rows: Rows, others: Rows, nth: int = 1) -> NDArray[Any]:
        """From each of `rows` to its nth nearest among `others`."""
        bodies = self._world.bodies
        spots = np.stack([bodies["x"], bodies["y"]], axis=1)
        return np.asarray(KDTree(spots[others]).query(spots[rows], [nth])[0])[:, 0]

    def look_up(self, fact: Fact, argument: int) -> float:
        match self._names.unpacked(fact.takes, argument):
            case names if fact in OF_STORY:
                return self._listener.look_up(fact, names)
            case [faction, *names] if fact in OF_WAR:
                return war_fact(self._simulation, fact, faction, names)
            case [group] if fact not in COUNTED:
                return self._of_group(fact, group)
            case [group, *name] if fact in COUNTED:
                index = self._names.packed(fact.takes[1:], name)
                own = OwnFact[COUNTED[fact].upper()]
                return float(self._simulation.agents.read(own, index, self.members(group)).sum())
            case [group, other]:
                return self._of_pair(fact, group, other)
        if fact == Fact.TIME:
            return self._world.tick * TICK_S
        return self._simulation.story.feed.published if fact == Fact.NEWS else self._watcher.count

    def _of_group(self, fact: Fact, group: str) -> float:
        world, rows, ever = self._world, self.members(group), self.members(group, living=False)
        match fact:
            case Fact.HEALTH:
                full = world.tables.kinds["max_health"][world.bodies["archetype"][ever]]
                return _mean(world.bodies["health"][ever] / full)
            case Fact.LIFETIME:
                return _mean(self._ticks_alive[ever]) * TICK_S
            case Fact.SPEED:
                motors = world.motors[rows]
                return _mean(np.hypot(motors["step_x"], motors["step_y"])) / TICK_S
            case Fact.STANCE_CHANGES:
                return int(self._changes[ever].max(initial=0))
            case Fact.BARKS:
                return int(self._barks[ever].sum())
            case Fact.DEATHS:
                victims = set(ever.tolist())
                return sum(count for (_, row), count in self._kills.items() if row in victims)
            case Fact.SPAN if len(rows):
                return math.hypot(*(np.ptp(world.bodies[axis][rows]) for axis in "xy"))
            case Fact.BREADTH if len(rows):
                return float(np.ptp(world.bodies["y"][rows]))
            case Fact.SPACING:
                return float(self.gaps(rows, rows, nth=2).min(initial=np.inf))
        return len(rows)

    def _of_pair(self, fact: Fact, group: str, other: str) -> float:
        world, bodies, rows = self._world, self._world.bodies, self.members(group)
        spots = bodies[["x", "y"]][rows].tolist()
        match fact:
            case Fact.SHOWING:
                return int((bodies["intent"][rows] == self._names.index("intent", other)).sum())
            case Fact.ADVISED:
                lore, squads = self._simulation.tactics.lore, bodies["squad"][rows].tolist()
                advice = (advice_to(lore, it) for it in squads if lore and it >= 0)
                return sum(it["favours"] == other and not it["explores"] for it in advice if it)
            case Fact.INSIDE:
                return sum(world.tables.places[other].gap(x, y) == 0 for x, y in spots)
            case Fact.DISTANCE:
                return _mean(
                    np.array([math.dist(it, world.tables.places[other].centre) for it in spots])
                )
            case Fact.USED:
                ability = self._names.index("ability", other)
                return sum(self._uses[row, ability] for row in self.members(group, False).tolist())
            case Fact.DEATHS_IN:
                ever, place = set(self.members(group, False).tolist()), world.tables.places[other]
                return sum(
                    row in ever and place.gap(x, y) == 0 for _, row, x, y in self._latest_deaths
                )
            case Fact.KILLS:
                ours, theirs = (set(self.members(it, False).tolist()) for it in (group, other))
                return sum(
                    count
                    for (by, row), count in self._kills.items()
                    if by in ours and row in theirs
                )
            case Fact.TARGETING:
                targets = world.fighters["target"][rows]
                return int(np.isin(targets, bodies["id"][self.members(other)]).sum())
            case Fact.THREAT:
                read = self._simulation.agents.read
                held = (read(OwnFact.TARGET_THREAT, 0, rows, it) for it in self.members(other))
                return float(max((it.max(initial=0) for it in held), default=0))
            case Fact.NEAREST:
                return float(self.gaps(rows, self.members(other)).min(initial=np.inf))
        return float(self.gaps(rows, self.members(other)).max(initial=0))


def _mean(values: NDArray[Any]) -> float:
    return float(values.sum()) / max(len(values), 1)
