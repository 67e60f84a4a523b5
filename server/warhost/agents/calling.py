"""Calling for help, running for it, and barks."""

import math

from warhost.agents.minds import Clue, Memory, meet_enemy, take_clue
from warhost.agents.scene import Scene
from warhost.agents.tables import NO_BARK, NO_VOICE, Characters
from warhost.core.kernels import inlined
from warhost.world.bodies import NEVER, NO_ROW, NOBODY, Body, Stance, State, living_row
from warhost.world.events import Happened, Log, note_body
from warhost.world.neighbours import Found, Grid, gather
from warhost.world.noise import Noise, patch_at
from warhost.world.qualities import NO_PERSONALITY
from warhost.world.threat import add_threat


@inlined
def raise_call(memory: Memory, body: Body, within_m: float, due_tick: int) -> None:
    """It reaches those near this spot, wherever the caller has got to by then."""
    memory.has_called, memory.call_tick = True, due_tick
    memory.call_x, memory.call_y, memory.call_m = body.x, body.y, within_m


@inlined
def _would_answer(scene: Scene, row: int, other: int) -> bool:
    body, ally = scene.people.bodies[row], scene.people.bodies[other]
    if other == row or scene.people.lives[other].is_player or ally.state != State.ALIVE:
        return False
    brain = scene.tables.brains[scene.tables.natures[ally.archetype].brain]
    return bool(brain.memory_ticks > 0 and scene.stances[body.faction, ally.faction] == Stance.ALLY)


@inlined
def deliver_call(scene: Scene, grid: Grid, found: Found, row: int, tick: int) -> None:
    """Whoever hears it has no call of their own to make, so it is never passed on."""
    memory, target = scene.memories[row], scene.minds[row].target
    memory.call_tick = NEVER
    enemy = living_row(scene.people.bodies, memory.clue_of if target == NOBODY else target)
    if enemy == NO_ROW:
        return
    foe = scene.people.bodies[enemy]
    x, y = (memory.clue_x, memory.clue_y) if memory.clue_of == foe.id else (foe.x, foe.y)
    for index in range(gather(grid, memory.call_x, memory.call_y, memory.call_m, found)):
        other = found.rows[index]
        ally, mind, heard = scene.people.bodies[other], scene.minds[other], scene.memories[other]
        if not _would_answer(scene, row, other):
            continue
        heard.summoned, heard.call_tick, mind.busy_tick = True, NEVER, tick
        if mind.target == NOBODY and scene.stances[ally.faction, foe.faction] == Stance.ENEMY:
            meet_enemy(mind, scene.tables.brains[scene.tables.natures[ally.archetype].brain], tick)
            take_clue(heard, Clue.CALL, foe.id, x, y, tick)
            add_threat(scene.people.threat, other, foe.id, 0.0)
            scene.senses[other].enemy_x, scene.senses[other].enemy_y = x, y


@inlined
def nearest_helper(scene: Scene, grid: Grid, found: Found, row: int, within_m: float) -> int:
    """An armed ally with no fight of its own, who is nearer to it than to the enemy; or NO_ROW."""
    people, sense = scene.people, scene.senses[row]
    body, helper, nearest = people.bodies[row], NO_ROW, math.inf
    for index in range(gather(grid, body.x, body.y, within_m, found)):
        other, squared = found.rows[index], found.squared_m[index]
        ally = people.bodies[other]
        safe = squared < (ally.x - sense.enemy_x) ** 2 + (ally.y - sense.enemy_y) ** 2
        if squared < nearest and safe and _would_answer(scene, row, other):
            free = scene.minds[other].target == NOBODY and not ally.retreating
            if free and people.kinds[ally.archetype].dps > 0:
                helper, nearest = other, squared
    return helper


@inlined
def bark(
    scene: Scene,
    characters: Characters,
    noise: Noise,
    log: Log,
    row: int,
    other: int,
    occasion: int,
    tick: int,
) -> None:
    """Unless it has nothing to say, or it or a neighbour has only just spoken."""
    body, personality = scene.people.bodies[row], scene.people.qualities.personalities[row]
    voice = scene.tables.natures[body.archetype].voice
    if personality != NO_PERSONALITY and characters.voice_of[personality] != NO_VOICE:
        voice = characters.voice_of[personality]
    if occasion == NO_BARK or voice == NO_VOICE or not characters.barks[voice, occasion]:
        return
    memory, patch = scene.memories[row], noise.patches[patch_at(noise, body.x, body.y)]
    rested = tick - memory.bark_tick >= characters.voices[voice].pause_ticks
    if rested and tick - patch.bark_tick >= characters.voices[voice].gap_ticks:
        memory.bark_tick = patch.bark_tick = tick
        note_body(log, Happened.BARKED, body, other, occasion * len(characters.voices) + voice)
