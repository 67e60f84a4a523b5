"""Squads, through an edit of the world."""

import numpy as np

from warhost.core.carrying import GONE, Carrier, Legend
from warhost.tactics.lore import carrying as carrying_lore
from warhost.tactics.squads import MOST_MEMBERS, NO_PLAY, NO_SQUAD, Squads, Task
from warhost.tactics.tactics import Tactics
from warhost.terrain.ground import put_ashore
from warhost.world.bodies import LONG_AGO, NO_ROW
from warhost.world.carrying import carried_rows, names_in
from warhost.world.world import World

FROM_CONTENT = "drill full_strength reserve garrison controlled route_start route_count escorts"
FROM_ITS_SPAWN = "task goal goal_x goal_y arrived via_count route_at home_x home_y charge"
KINDS = {
    **dict.fromkeys(("leader", "ward", "foes"), "row"),
    **dict.fromkeys(("faction", "enemy_faction"), "faction"),
    **dict.fromkeys(("play", "barred", "forced_play", "favourite"), "play"),
    **dict.fromkeys(("charge", "mark"), "id"),
    "task": "task",
    "goal": "goal",
    "aiding": "squad",
}


def legend(world: World, tactics: Tactics) -> Legend:
    tables = tactics.tables
    return {
        "task": names_in(Task),
        "goal": world.tables.names.of("goal"),
        "play": [f"{drill}/{name}" for drill, it in tables.specs.items() for name in it.plays],
        "spawn.tactics": [it.tactics for it in tables.spawns],
        "spawn.orders": [
            [it.goal_key, it.escort, [list(each) for each in tables.waypoints[route].tolist()]]
            for it, route in zip(tables.spawns, map(list, tables.routes), strict=True)
        ],
        **(carrying_lore.legend(tactics.lore) if tactics.lore else {}),
    }


def carry(world: World, tactics: Tactics, carrier: Carrier) -> None:
    squads, fresh = tactics.squads, tactics.squads.copy()
    carrier.learn_by_first_row("squad", "squads")
    carrier.copy_between(carrier.old["squads"], squads, ["squad"], (), KINDS)
    carrier.copy("parts", "row")
    for field in FROM_CONTENT.split():
        squads[field] = fresh[field]
    seats = world.seat_by_row[squads["first_row"]]
    spawns = world.seating.seats["spawn"][seats]
    has_moved = ~np.isin(seats, carrier.numbers("unmoved seat"), kind="table")
    if (reassigned := carrier.edited("spawn.orders")[spawns] | has_moved).any():
        for field in FROM_ITS_SPAWN.split():
            squads[field][reassigned] = fresh[field][reassigned]
    retrained = carrier.edited("spawn.tactics")[spawns]
    squads["play"][retrained] = NO_PLAY
    squads["barred_until"][(squads["barred"] == GONE) | retrained[:, None]] = 0
    squads["forced_until"][(squads["forced_play"] == GONE) | retrained] = 0
    if carrier.differs("content"):
        squads["foreseen"] = squads["doubt"] = squads["stranger"] = 0
    if not carrier.keeps("row"):
        squads["foe_count"] = 0
    if not carrier.keeps("faction"):
        squads["engaged"] &= squads["enemy_faction"] != GONE
    if not carrier.keeps("squad"):
        _call_the_roll(world, carrier, squads, fresh)
    if carrier.differs("map"):
        _find_their_feet(world, squads, fresh)
    else:
        carrier.copy("assaults", "squad")
    if tactics.lore:
        carrying_lore.carry(tactics.lore, carrier)
    squads["favourite"][~tactics.lore.trials["is_open"] if tactics.lore else ...] = NO_PLAY


def _call_the_roll(world: World, carrier: Carrier, squads: Squads, fresh: Squads) -> None:
    """Those who had merged into a squad that is gone return to their own, and its guests leave."""
    numbers, bodies = carrier.numbers("squad"), world.all_bodies
    stayed = carried_rows(world, carrier)
    own = np.full(world.capacity, NO_SQUAD)
    is_listed = np.arange(MOST_MEMBERS) < fresh["own"][:, None]
    own[fresh["members"][is_listed]] = np.nonzero(is_listed)[0]
    hosts = carrier.renumbered("squad", bodies["squad"][stayed])
    bodies["squad"][stayed] = np.where(hosts == GONE, own[stayed], hosts)
    if (numbers == GONE).any():
        members = np.flatnonzero(bodies["squad"] >= 0)
        members = members[np.argsort(bodies["squad"][members], kind="stable")]
        counts = np.bincount(bodies["squad"][members], minlength=len(squads))
        squads["members"][np.arange(MOST_MEMBERS) < counts[:, None]] = members
        squads["headcount"] = counts


def _find_their_feet(world: World, squads: Squads, fresh: Squads) -> None:
    terrain, start = world.tables.terrain, (fresh["x"], fresh["y"])
    for spot in ("", "home_", "goal_", "enemy_", "engaged_", "play_"):
        ashore = put_ashore(terrain, squads[f"{spot}x"], squads[f"{spot}y"], *start)
        squads[f"{spot}x"], squads[f"{spot}y"] = ashore
    squads["via_count"] = squads["turn_counts"] = squads["way_exists"] = squads["trap_set"] = 0
    squads["play"], squads["ways_tick"], squads["trap_for_x"] = NO_PLAY, LONG_AGO, -1
    squads["ward"] = NO_ROW
