"""What an NPC knows beyond its eyes: enemies out of sight, blows from nowhere, and noises."""

from warhost.agents.minds import Clue, Shortlist, meet_enemy, take_clue
from warhost.agents.scene import Scene
from warhost.agents.tables import Brain
from warhost.core.kernels import inlined
from warhost.terrain.lines import is_clear, length
from warhost.world.areas import is_sheltered
from warhost.world.bodies import NO_ROW, NOBODY, Stance, living_row
from warhost.world.noise import Noise, listen
from warhost.world.threat import END, drop_threats, taunter_of, two_greatest

HOLDS_OVER_NOISE = 0.25  # the share of `memory` for which a better clue keeps a noise out


@inlined
def _is_enemy(scene: Scene, row: int, other: int) -> bool:
    """One who only passes through a safe area keeps an enemy in mind, or it would dither there."""
    bodies = scene.people.bodies
    return bool(
        other != NO_ROW
        and scene.stances[bodies[row].faction, bodies[other].faction] == Stance.ENEMY
        and not is_sheltered(scene.sanctuary, bodies[other])
    )


@inlined
def _recall_enemies(scene: Scene, row: int, enemies: Shortlist, position: int, tick: int) -> None:
    """Shortlist whoever matters to it, however far or hidden they are."""
    people, sense, terrain = scene.people, scene.senses[row], scene.terrain
    body, first, second = people.bodies[row], NOBODY, NOBODY
    if people.threat.tables[row].first != END:
        first, second = two_greatest(people.threat, row)
    attacker = people.wounds[row].attacker if first != NOBODY else NOBODY
    taunter, current = taunter_of(people.threat, row, tick), scene.minds[row].target
    told = scene.memories[row].clue_of, scene.orders[row].target
    for entity in (current, taunter, first, second, attacker, told[0], told[1]):
        other = NO_ROW if entity == NOBODY else living_row(people.bodies, entity)
        listed, end = not _is_enemy(scene, row, other), enemies.starts[position + 1]
        for index in range(enemies.starts[position], end):
            listed |= enemies.candidates[index] == other
        if listed:
            continue
        enemies.thinkers[end], enemies.candidates[end] = row, other
        enemies.starts[position + 1] = end + 1
        x, y = people.bodies[other].x, people.bodies[other].y
        near = length(x - body.x, y - body.y) <= scene.tables.natures[body.archetype].sight
        if not (near and is_clear(terrain.sight_room, body.x, body.y, x, y)):
            sense.unseen[sense.unseen_count] = other
            sense.unseen_count += 1


@inlined
def is_unseen(scene: Scene, row: int, other: int) -> bool:
    sense, unseen = scene.senses[row], False
    for index in range(sense.unseen_count):
        unseen |= sense.unseen[index] == other
    return unseen


@inlined
def remember(
    scene: Scene,
    brain: Brain,
    noise: Noise,
    threat_range_m: float,
    row: int,
    enemies: Shortlist,
    position: int,
    tick: int,
) -> None:
    """Call it once the enemies in sight are shortlisted."""
    people, sense = scene.people, scene.senses[row]
    body, mind, memory = people.bodies[row], scene.minds[row], scene.memories[row]
    wound = people.wounds[row]
    if sense.enemies == 0 and tick - wound.tick <= brain.think_ticks:
        attacker = living_row(people.bodies, wound.attacker)
        if _is_enemy(scene, row, attacker):
            sense.enemy_x, sense.enemy_y = people.bodies[attacker].x, people.bodies[attacker].y
            meet_enemy(mind, brain, tick)
            take_clue(memory, Clue.SIGHTING, wound.attacker, sense.enemy_x, sense.enemy_y, tick)
    forgets = tick - mind.enemy_seen_tick > brain.memory_ticks
    if people.threat.tables[row].first != END:
        drop_threats(people.threat, row, people.bodies, -1.0 if forgets else threat_range_m)
    gone = memory.clue_of != NOBODY and living_row(people.bodies, memory.clue_of) == NO_ROW
    if gone or tick - memory.clue_tick > brain.memory_ticks:
        memory.clue, memory.clue_of = Clue.NOTHING, NOBODY
    if not forgets or scene.orders[row].target != NOBODY:
        _recall_enemies(scene, row, enemies, position, tick)
    unoccupied = memory.clue == Clue.NOTHING or memory.clue == Clue.NOISE
    if mind.target == NOBODY and (
        unoccupied or tick - memory.clue_tick > brain.memory_ticks * HOLDS_OVER_NOISE
    ):
        hearing = scene.tables.natures[body.archetype].hearing
        heard, x, y = listen(noise, body.x, body.y, hearing, tick - brain.think_ticks)
        if heard and hearing > 0:
            take_clue(memory, Clue.NOISE, NOBODY, x, y, tick)
