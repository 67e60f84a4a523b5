"""Bodies, through an edit of the world: what is gone leaves, and the rest take the new rules."""

from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.carrying import GONE, Carrier, Legend
from warhost.core.kernels import kernel
from warhost.core.records import Ints
from warhost.core.state import State as Saved
from warhost.terrain.ground import are_walkable, put_ashore
from warhost.world.afflictions import MOST_HELD, release, restate
from warhost.world.bodies import GENERATION, NEVER, Intent, Stance, State
from warhost.world.events import Happened
from warhost.world.kinds import NO_SLOT
from warhost.world.layers import UNREAD, Layers, Source
from warhost.world.motors import Mode
from warhost.world.population import Population
from warhost.world.seating import SEAT, Seating
from warhost.world.tables import WorldTables
from warhost.world.threat import END, clear_threats

if TYPE_CHECKING:
    from warhost.world.world import World

BLOW_KINDS = {"source": "id", "target": "id", "ability": "ability"}


def names_in(codes: type[IntEnum]) -> list[str]:
    return [it.name.lower() for it in codes]


def slot_names(tables: WorldTables, layers: Layers) -> list[str]:
    """Those of ground have none, and so are not carried: they follow from the map."""
    read = [it for it in zip(tables.names.of("layer"), layers, strict=True) if it[1].slot != UNREAD]
    return [
        "" if layer.source == Source.GROUND else f"{name}: {Source(layer.source).name.lower()}"
        for name, layer in sorted(read, key=lambda it: it[1].slot)
        if not layer.on_demand
    ]


def legend(world: "World") -> Legend:
    tables, names = world.tables, world.tables.names
    abilities = names.of("ability")
    named = "archetype", "faction", "ability", "effect", "personality", "flag", "stat"
    return {kind: names.of(kind) for kind in named} | {
        "state": names_in(State),
        "mode": names_in(Mode),
        "stance": names_in(Stance),
        "event": names_in(Happened),
        "layer": slot_names(tables, tables.layers),
        "map": [tables.atlas.digest, *([tables.walls.digest] if tables.walls else [])],
        "spawn": tables.spawn_keys,
        "spawn.respawn": [it.respawn for it in tables.spawns],
        "spawn.home": [[tables.places[it.at].outline, it.spread] for it in tables.spawns],
        "archetype.health": tables.kinds["max_health"].tolist(),
        "archetype.abilities": [
            [abilities[it] for it in own[:count]]
            for count, own in tables.kinds[["ability_count", "abilities"]].tolist()
        ],
        "effect.hold": [list(it) for it in tables.effects[["speed", "stuns"]].tolist()],
        "classes": [tables.players.archetype, tables.players.classes],
        "faction.stances": tables.stances.tolist(),
    }


def seating_of(saved: Saved, prefix: str = "") -> Seating:
    seats = saved[f"{prefix}seats"][list(SEAT.names or ())].astype(SEAT)
    return Seating(seats, **saved[f"{prefix}seating"])


def carry(world: "World", carrier: Carrier) -> None:
    """It goes first, since it tells the carrier what has become of each row, id and zone."""
    old, new, before = carrier.old, carrier.new, seating_of(carrier.old)
    fresh_lives = world.lives[["respawn_ticks", "home_x", "home_y"]].copy()
    ids = _match_rows(world, carrier, before)
    new["tick"], new["shedding"] = old["tick"], old["shedding"]
    new["rows"] = old["rows"] + world.first_player - before.first_player
    kinds = {"archetype": "archetype", "faction": "faction", "intent": "intent", "state": "state"}
    carrier.copy_between(old["bodies"], new["bodies"], ["row"], (), kinds)
    world.all_bodies["id"] = ids
    carrier.copy("motors", "row", quarry="id", mode="mode")
    carrier.copy("fighters", "row", target="id")
    carrier.copy("wounds", "row", attacker="id")
    carrier.copy("casts", "row", source="id", target="id", ability="ability")
    carrier.copy("gunnery", "row", body="id", target="id")
    carrier.copy("personalities", "row", holds="personality")
    carrier.copy("flags", "flag line", "flag")
    carrier.copy("cooldowns", "", "row")
    carrier.copy("event_totals", "event")
    carrier.copy("influence", "layer", "faction", "zone")
    for name in ("lives", "energies", "routes", "learnt"):
        carrier.copy(name, "row")
    _carry_stances(world, carrier)
    _carry_projectiles(carrier)
    _carry_threat(world, carrier)
    _refit(world, carrier)
    _carry_effects(world, carrier)
    _rehouse(world, carrier, before, fresh_lives)
    _carry_travel(world, carrier, before)
    if world.walls:
        world.walls.carry(carrier)
    world.resume(new)


def _match_rows(world: "World", carrier: Carrier, before: Seating) -> NDArray[np.int64]:
    """Returns the id for each row. No row ever has the same one twice."""
    old, shift = carrier.old["bodies"], world.first_player - before.first_player
    now, was = world.seating.shared_with(before)
    seats = np.full(len(before.seats) + 1, GONE)
    seats[was] = now
    carrier.learn("seat", seats[:-1])
    old_seats, new_seats = before.by_row(), world.seat_by_row[: before.first_player]
    stays = (seats[old_seats] != GONE) | ((old_seats < 0) & (new_seats < 0))
    rows = np.arange(before.capacity)
    rows[: before.first_player][~stays] = GONE
    rows[before.first_player :] += shift
    carrier.learn("row", rows)
    carrier.learn("flag line", np.append(rows, world.capacity))
    spots, zones = carrier.old["zones"], world.tables.zones
    if carrier.differs("map"):
        is_open = are_walkable(world.tables.terrain, spots["x"], spots["y"])
        xs, ys = (np.where(is_open, spots[axis], 0).astype(np.intp) for axis in "xy")
        carrier.learn("zone", np.where(is_open, zones.zone_at[ys, xs], GONE))
    else:
        carrier.learn("zone", np.arange(len(spots)))

    ids, is_new = np.zeros(world.capacity, np.int64), np.zeros(world.capacity, bool)
    ids[: len(old)] = old["id"]
    is_new[: world.first_player] = world.seat_by_row >= 0
    is_new[: before.first_player] &= ~stays
    if shift:
        is_new[rows[before.first_player :]] = old["id"][before.first_player :] > 0

        def translate(entities: NDArray[Any]) -> NDArray[Any]:
            renamed = entities.copy()
            where = np.flatnonzero(entities & GENERATION - 1 >= before.first_player)
            row = (theirs := renamed.reshape(-1)[where]) % GENERATION
            renamed.reshape(-1)[where] = np.where(
                old["id"][row] == theirs, ids[row + shift], theirs
            )
            return renamed

        carrier.translators["id"] = translate
    ids[is_new] = np.maximum(ids[is_new], np.flatnonzero(is_new)) + GENERATION
    return ids


def _carry_stances(world: "World", carrier: Carrier) -> None:
    """A stance that the designer has changed overrides any treaty."""
    declared = world.tables.stances.copy()
    was = np.array(carrier.was["faction.stances"], np.uint8)
    carrier.copy_between(was, declared, ["faction", "faction"], (), {"": "stance"})
    carrier.copy("stances", "faction", "faction", holds="stance")
    np.copyto(world.stances, world.tables.stances, where=declared != world.tables.stances)


def _carry_projectiles(carrier: Carrier) -> None:
    flying, (count,) = carrier.old["projectiles"], carrier.old["projectile_count"]
    if not (carrier.keeps("ability") and carrier.keeps("id")):
        flying = flying[:count][carrier.renumbered("ability", flying["ability"][:count]) != GONE]
        count = len(flying)
    carrier.copy_between(flying, carrier.new["projectiles"], (), (), BLOW_KINDS)
    carrier.new["projectile_count"][:] = count


def _carry_threat(world: "World", carrier: Carrier) -> None:
    threat = world.people.threat
    tables, entries = carrier.old["threat_tables"], carrier.old["threat_entries"]
    if not (len(tables) and len(threat.tables)):
        return
    carrier.copy("threat_tables", taunter="id")
    carrier.copy("threat_entries", enemy="id")
    if len(threat.entries) > len(entries):  # the rest are a chain already
        threat.entries[-1].next, threat.entries[END].next = entries["next"][END], len(entries)
    left = (carrier.numbers("row")[: len(tables)] == GONE) & (tables["first"] != END)
    if left.any():
        _forgive(world.people, np.flatnonzero(left).astype(np.int32))


def carried_rows(world: "World", carrier: Carrier) -> NDArray[np.intp]:
    """Those of bodies that were there before."""
    rows = carrier.numbers("row")
    rows = rows[rows != GONE]
    return np.asarray(rows[world.all_bodies["state"][rows] != State.FREE.value])


def edited_kinds(
    world: "World", carrier: Carrier, setting: str
) -> Iterator[tuple[NDArray[np.intp], Any, Any]]:
    """For each archetype whose setting has changed: its rows, and the setting before and after."""
    edited = np.flatnonzero(carrier.edited(setting)).tolist()
    rows = carried_rows(world, carrier) if edited else np.zeros(0, np.intp)
    for archetype in edited:
        former = carrier.numbers("archetype").tolist().index(archetype)
        own = rows[world.all_bodies["archetype"][rows] == archetype]
        yield own, carrier.was[setting][former], carrier.now[setting][archetype]


def _refit(world: "World", carrier: Carrier) -> None:
    """Everyone keeps their share of full health, and the cooldown of each ability."""
    bodies, fighters, cooldowns = world.all_bodies, world.fighters, world.people.cooldowns
    for rows, before, after in edited_kinds(world, carrier, "archetype.health"):
        bodies["health"][rows] = np.minimum(bodies["health"][rows] * (after / before), after)
    for rows, before, after in edited_kinds(world, carrier, "archetype.abilities"):
        sources = np.zeros(world.capacity + 1, np.intp)
        sources[carrier.numbers("row")] = np.arange(len(carrier.numbers("row")))
        cooldowns[:, rows] = 0
        for slot, name in enumerate(after):
            if name in before:
                cooldowns[slot, rows] = carrier.old["cooldowns"][before.index(name), sources[rows]]
        fighters["only_slot"][rows], fighters["once"][rows] = NO_SLOT, False
        fighters["casting"][rows] = False
    if not carrier.keeps("intent"):
        bodies["intent"][bodies["intent"] == GONE] = Intent.IDLE
    if not carrier.keeps("ability"):
        is_gone = world.people.casts["ability"] >= len(world.tables.abilities)
        world.people.casts["ability"][is_gone], fighters["casting"][is_gone] = 0, False
    for kind in ("archetype", "faction"):  # empty rows may name one that is gone
        if not carrier.keeps(kind):
            bodies[kind][bodies[kind] >= len(carrier.now[kind])] = 0


def _carry_effects(world: "World", carrier: Carrier) -> None:
    old, new = (it["effects"].reshape(-1, MOST_HELD) for it in (carrier.old, carrier.new))
    carrier.copy("effect_counts", "row")
    carrier.copy_between(old, new, ["row"], (), {})
    if not (carrier.keeps("id") and carrier.keeps("effect")):  # few have any, so only theirs
        rows = np.flatnonzero(world.people.afflictions.counts)
        for field, kind in (("source", "id"), ("effect", "effect")):
            new[field][rows] = carrier.renumbered(kind, new[field][rows])
    if carrier.differs("effect", "effect.hold", "ability", "archetype.abilities"):
        shed_effects(world.people, np.zeros(0, np.int32))


def _rehouse(world: "World", carrier: Carrier, before: Seating, fresh: NDArray[Any]) -> None:
    seats, lives = world.seating.seats, world.lives[: world.first_player]
    was = np.flatnonzero(carrier.numbers("seat") != GONE)
    now = carrier.numbers("seat")[was]
    moved = carrier.edited("spawn.home")[seats["spawn"]]
    for axis in "xy":
        moved[now] |= seats[axis][now] != before.seats[axis][was]
    carrier.learn("unmoved seat", np.flatnonzero(~moved))
    edits = {"home_x": moved, "home_y": moved}
    edits["respawn_ticks"] = carrier.edited("spawn.respawn")[seats["spawn"]]
    for field, edited in edits.items():
        if edited.any():
            rows = np.append(edited, False)[world.seat_by_row]
            lives[field][rows] = fresh[field][: len(lives)][rows]


def _carry_travel(world: "World", carrier: Carrier, before: Seating) -> None:
    motors, bodies, lives = world.motors, world.all_bodies, world.lives
    if carrier.keeps("row") and world.capacity == before.capacity and not carrier.differs("map"):
        for name in ("jostlers", "route_queues", "route_requests", "long_search"):
            carrier.copy(name)
    else:  # whoever still wants a route will ask again
        motors["queued"] = motors["wants_route"] = False
    if not carrier.differs("map"):
        carrier.copy("noise")
        return
    terrain, rows = world.tables.terrain, np.flatnonzero(bodies["state"] != State.FREE.value)
    seats = np.append(world.seat_by_row, np.full(world.capacity - world.first_player, -1))[rows]
    starts = [
        np.append(world.seating.seats[axis], float(cells[0]) + 0.5)[seats]
        for axis, cells in zip("xy", world.tables.start, strict=True)
    ]
    homes = put_ashore(terrain, lives["home_x"][rows], lives["home_y"][rows], *starts)
    lives["home_x"][rows], lives["home_y"][rows] = homes
    spots = put_ashore(terrain, bodies["x"][rows], bodies["y"][rows], *homes)
    bodies["x"][rows], bodies["y"][rows] = spots
    is_free = bodies["state"] == State.FREE.value
    bodies["x"][is_free] = bodies["y"][is_free] = 0
    motors["on_route"] = motors["no_way"] = False
    motors["step_x"] = motors["step_y"] = 0


@kernel
def _forgive(people: Population, rows: Ints) -> None:
    for row in rows:
        clear_threats(people.threat, row, people.bodies)


@kernel
def shed_effects(people: Population, idle: Ints) -> None:
    """End those that are gone, and those that the `idle` rows were under for some action's sake."""
    afflictions = people.afflictions
    for row in idle:
        for index in range(row * MOST_HELD, row * MOST_HELD + afflictions.counts[row]):
            if afflictions.held[index].until >= NEVER:
                afflictions.held[index].effect = GONE
    for row in range(len(people.bodies)):
        for index in range(row * MOST_HELD + afflictions.counts[row] - 1, row * MOST_HELD - 1, -1):
            if afflictions.held[index].effect == GONE:
                release(afflictions, row, index)
        restate(afflictions, row, people.motors[row], people.fighters[row])
