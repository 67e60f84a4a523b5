"""Who is in the part of the map that a page shows, and what they have just done."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost.agents.minds import Ordered
from warhost.simulation import Simulation
from warhost.studio.lookout import Moment
from warhost.studio.questions import Window
from warhost.studio.sight import Answer, Sight, column
from warhost.world.bodies import NO_ROW, State, find_living

MOST_IN_FULL = 2500  # a greater crowd is sent as dots
MOST_SQUADS, MOST_STRIKES, MOST_BARKS, MOST_FLANKERS = 600, 1000, 12, 60
DOTS_A_METRE = 8
BODY_COLUMNS = {"id": "<f8", "x": "<f4", "y": "<f4", "squad": "<i4", "retreating": "u1"} | (
    dict.fromkeys(("archetype", "faction", "intent"), "<i2")
)
SQUAD_COLUMNS = "faction", "alive", "x", "y", "goal_x", "goal_y", "goal", "play", "routed"
# These orders name a place to stand. The rest name somewhere far off, or nowhere.
SLOTTED = [
    Ordered[it].value
    for it in ("MARCH", "HOLD", "SCREEN", "SHELTER", "FORM", "AMBUSH", "PATROL", "COVER")
]


def _within(things: NDArray[Any], window: Window) -> NDArray[np.bool_]:
    xs, ys = things["x"].copy(), things["y"].copy()  # a column is quicker to compare once packed
    inside = (xs >= window.left) & (xs <= window.right) & (ys >= window.top) & (ys <= window.bottom)
    return np.asarray(inside)


def scene(sight: Sight, window: Window, followed: int) -> Answer:
    simulation, world = sight.simulation, sight.simulation.world
    states = world.bodies["state"].copy()
    shown = (
        _within(world.bodies, window) & (states != State.FREE.value) & (states != State.GONE.value)
    )
    rows, dots = np.flatnonzero(shown), np.zeros(0, int)
    if len(rows) > MOST_IN_FULL:
        dots, rows = rows[states[rows] == State.ALIVE.value], rows[:0]
    if (row := find_living(world.bodies, followed)) != NO_ROW:
        rows = np.union1d(rows, [row])
    moments, names = sight.lookout.since(simulation, window.after_tick), simulation.players.names
    players = world.bodies["id"][rows[rows >= world.first_player]].tolist()
    return {
        "entities": _entities(simulation, rows),
        "dots": _dots(world.bodies, dots) if len(dots) else None,
        "players": [(it, names[it]) for it in players if it in names],
        "squads": _squads(simulation.tactics.squads, window),
        "flanks": _flanks(simulation, rows),
        "strikes": _strikes(simulation, moments),
        "barks": [] if len(dots) else _barks(simulation, moments, window),
    }


def _entities(simulation: Simulation, rows: NDArray[Any]) -> Answer:
    world = simulation.world
    bodies, orders = world.bodies[rows], simulation.agents.orders[rows]
    health = bodies["health"] / world.tables.kinds["max_health"][bodies["archetype"]]
    has_slot = np.isin(orders["kind"], SLOTTED) & (bodies["squad"] >= 0)
    return {
        **{name: column(bodies[name], dtype) for name, dtype in BODY_COLUMNS.items()},
        **{f"slot_{it}": column(np.where(has_slot, orders[it], np.nan), "<f4") for it in "xy"},
        "health": column(health, "<f4"),
    }


def _dots(bodies: NDArray[Any], rows: NDArray[Any]) -> Answer:
    return {
        **{axis: column(bodies[axis][rows] * DOTS_A_METRE, "<u2") for axis in "xy"},
        "faction": column(bodies["faction"][rows], "u1"),
        "in_squad": column(bodies["squad"][rows] >= 0, "u1"),
        "a_metre": DOTS_A_METRE,
    }


def _squads(squads: NDArray[Any], window: Window) -> Answer:
    """None at all, if there are too many to tell apart."""
    shown = np.flatnonzero(_within(squads, window) & (squads["alive"] > 0))
    shown = shown[: 0 if len(shown) > MOST_SQUADS else None]
    columns = {name: column(squads[name][shown], "<f4") for name in SQUAD_COLUMNS}
    return columns | {"id": column(shown, "<f4")}


def _flanks(simulation: Simulation, rows: NDArray[Any]) -> list[Answer]:
    bodies = simulation.world.bodies
    rows = rows[simulation.agents.orders["kind"][rows] == Ordered.FLANK.value]
    rows = rows[(bodies["state"][rows] == State.ALIVE.value) & (bodies["squad"][rows] >= 0)]
    return [
        {"id": bodies["id"].item(row), "way": simulation.tactics.way_of_flanker(row)}
        for row in rows[:MOST_FLANKERS].tolist()
    ]


def _strikes(simulation: Simulation, moments: list[Moment]) -> Answer:
    """From all over the map, so that the page can find the fighting."""
    world = simulation.world
    share = MOST_STRIKES // max(len(moments), 1)
    spread = (it.strikes[:: len(it.strikes) // share + 1] for it in moments)
    # As plain bytes, since joining record arrays compares their fields one by one.
    strikes = np.frombuffer(b"".join(it.tobytes() for it in spread), world.strikes.dtype)
    bodies = world.all_bodies
    return {
        **{end: column(bodies["id"][strikes[end]], "<f8") for end in ("source", "target")},
        **{axis: column(bodies[axis][strikes["target"]], "<f4") for axis in "xy"},
        "ability": column(strikes["ability"], "<i2"),
    }


def _barks(simulation: Simulation, moments: list[Moment], window: Window) -> list[Answer]:
    heard = [
        (bark, it.tick)
        for it in moments
        if len(it.barks)
        for bark in it.barks[_within(it.barks, window)][:MOST_BARKS]
    ]
    return [simulation.story.speech.in_words(*it) for it in heard[-MOST_BARKS:]]
