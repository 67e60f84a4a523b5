"""What hooks do."""

from typing import NamedTuple

from warhost.agents.births import awaken
from warhost.agents.calling import bark
from warhost.agents.minds import morale_shift
from warhost.agents.scene import Scene
from warhost.agents.tables import Characters
from warhost.core.kernels import inlined
from warhost.core.records import Bytes, Floats
from warhost.hooks.tables import Deed, Doing, Reserves, To
from warhost.terrain.lines import length
from warhost.world.blows import afflict
from warhost.world.bodies import NO_ROW, Body, Stance, State
from warhost.world.events import Event, Happened, Log, note_body
from warhost.world.lives import bring_to_life, remove
from warhost.world.neighbours import Found, Grid, gather, rebuild
from warhost.world.noise import Noise
from warhost.world.placement import scatter
from warhost.world.qualities import WORLD

LEAST_HEALTH = 0.001  # as a share: only a blow can kill


class Stage(NamedTuple):
    """What deeds act on beside the scene, and scratch space."""

    characters: Characters
    reserves: Reserves
    noise: Noise
    grid: Grid
    found: Found
    spot_x: Floats
    spot_y: Floats
    grid_is_stale: Bytes  # one flag: someone has spawned since it was sorted


@inlined
def _call_up(scene: Scene, stage: Stage, log: Log, deed: Deed, event: Event, tick: int) -> None:
    """Bring out the first copy of a reserve of whom none is alive."""
    people = scene.people
    for reserve in stage.reserves:
        busy = reserve.name != deed.what
        for row in range(reserve.first, reserve.first if busy else reserve.stop):
            busy |= people.bodies[row].state == State.ALIVE
        if busy:
            continue
        x, y = (event.x, event.y) if deed.here else (reserve.x, reserve.y)
        for row in range(reserve.first, reserve.stop):
            room, spread = scene.terrain.room, reserve.spread
            scatter(room, x, y, spread, scene.seed + tick, row, stage.spot_x, stage.spot_y)
            people.lives[row].home_x, people.lives[row].home_y = stage.spot_x[0], stage.spot_y[0]
            bring_to_life(people, row, row + 1)
            awaken(scene, stage.characters, row, tick)
            note_body(log, Happened.SPAWNED, people.bodies[row], event.subject, 0)
        stage.grid_is_stale[0] = True
        return


@inlined
def _dismiss(scene: Scene, reserves: Reserves, deed: Deed, event: Event) -> None:
    for reserve in reserves:
        for row in range(reserve.first, reserve.stop if reserve.name == deed.what else 0):
            body = scene.people.bodies[row]
            near = length(body.x - event.x, body.y - event.y) <= deed.within_m
            if near and body.state == State.ALIVE:
                remove(scene.people, row)


@inlined
def _find_recipients(scene: Scene, stage: Stage, deed: Deed, event: Event) -> int:
    """Put them in `stage.found`, and return how many they are. Only the two parties may be dead."""
    bodies, rows = scene.people.bodies, stage.found.rows
    subject = bodies[event.subject]
    if deed.to == To.SELF or deed.to == To.TARGET:
        rows[0] = party = event.subject if deed.to == To.SELF else event.other
        near = length(bodies[party].x - event.x, bodies[party].y - event.y) <= deed.within_m
        return int(party != NO_ROW and near)
    if stage.grid_is_stale[0]:
        rebuild(stage.grid, bodies, False)
        stage.grid_is_stale[0] = False
    count, wanted = 0, Stance.ENEMY if deed.to == To.ENEMIES else Stance.ALLY
    for index in range(gather(stage.grid, event.x, event.y, deed.within_m, stage.found)):
        other = bodies[rows[index]]
        fits = scene.stances[subject.faction, other.faction] == wanted
        if deed.to == To.SQUAD:
            fits = subject.squad >= 0 and other.squad == subject.squad
        rows[count] = rows[index]
        count += fits and other.state == State.ALIVE
    return count


@inlined
def _do_to(
    scene: Scene,
    stage: Stage,
    log: Log,
    deed: Deed,
    event: Event,
    amount: float,
    row: int,
    tick: int,
) -> None:
    people, memory = scene.people, scene.memories[row]
    body, other = people.bodies[row], event.other if row == event.subject else event.subject
    if deed.doing == Doing.SET or deed.doing == Doing.CLEAR:
        _flag(scene, log, deed, row, body, other)
    elif deed.doing == Doing.BARK:
        bark(scene, stage.characters, stage.noise, log, row, other, deed.what, tick)
    elif deed.doing == Doing.SAY:
        note_body(log, Happened.SAID, body, other, deed.what)
    elif body.state != State.ALIVE:
        return
    elif deed.doing == Doing.MORALE:
        felt = morale_shift(memory, scene.tables.natures[body.archetype].composure_ticks, tick)
        memory.shock, memory.shock_tick = min(max(felt + amount, -1.0), 1.0), tick
    elif deed.doing == Doing.HEALTH:
        body.health = people.kinds[body.archetype].max_health * min(max(amount, LEAST_HEALTH), 1.0)
    else:
        # An effect's harm is laid to the subject, or to the other party if the subject suffers it.
        source = people.bodies[row if other == NO_ROW else other]
        hostile = scene.stances[body.faction, source.faction] == Stance.ENEMY
        until = tick + people.afflictions.effects[deed.what].lasts_ticks
        afflict(people, log, row, deed.what, source.id if hostile else body.id, until, tick)


@inlined
def _flag(scene: Scene, log: Log, deed: Deed, line: int, body: Body, other: int) -> None:
    flags = scene.people.qualities.flags
    if deed.doing == Doing.SET and not flags[line, deed.what]:
        note_body(log, Happened.FLAGGED, body, other, deed.what)
    flags[line, deed.what] = deed.doing == Doing.SET


@inlined
def perform(
    scene: Scene, stage: Stage, log: Log, deed: Deed, event: Event, amount: float, tick: int
) -> None:
    subject = scene.people.bodies[event.subject]
    if deed.doing == Doing.SPAWN:
        _call_up(scene, stage, log, deed, event, tick)
    elif deed.doing == Doing.DISMISS:
        _dismiss(scene, stage.reserves, deed, event)
    elif deed.doing == Doing.NEWS:
        note_body(log, Happened.ANNOUNCED, subject, event.other, deed.what)
    elif deed.to == To.WORLD:
        _flag(scene, log, deed, WORLD, subject, event.other)
    else:
        for index in range(_find_recipients(scene, stage, deed, event)):
            _do_to(scene, stage, log, deed, event, amount, stage.found.rows[index], tick)
