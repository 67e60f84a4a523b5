"""What an NPC has learnt, how well it aims, and what it expects of its target, as plain data."""

import math
from collections.abc import Callable
from typing import Any

from warhost.agents.learning.tables import MOVES_KEPT
from warhost.agents.scene import Scene
from warhost.core.schema import TICK_S, Names
from warhost.world.abilities import NO_ABILITY
from warhost.world.bodies import NO_ROW, NOBODY


def what_it_has_learnt(
    scene: Scene, names: Names, row: int, stat: Callable[[int], float]
) -> dict[str, Any] | None:
    """`stat` gives the value of one, by its number."""
    body = scene.people.bodies[row]
    lesson = scene.learning.lessons[body.archetype]
    if not lesson["count"] or (climb := scene.learning.climbs[row]).body != body.id:
        return None
    stats = lesson["stats"][: lesson["count"]].tolist()
    return {
        "stats": {
            names.name("stat", it): {
                "value": round(stat(it), 3),
                "change": round(float(scene.people.qualities.learnt[row, axis]), 3),
                "step": round(float(climb["steps"][axis]), 3),
                "least": float(lesson["least"][axis]),
                "most": float(lesson["most"][axis]),
            }
            for axis, it in enumerate(stats)
        },
        "error": round(float(climb.last_error), 3) if math.isfinite(climb.last_error) else None,
        "remembered": min(int(climb.tries), len(climb["results"])),
        "restarts": int(climb.restarts),
    }


def how_it_aims(scene: Scene, names: Names, row: int) -> dict[str, Any] | None:
    """Of its first ability that `misses` by less with practice, at whatever it is striking."""
    people = scene.people
    body, gunner = people.bodies[row], people.gunnery[row]
    kind = people.kinds[body.archetype]
    if (target := people.fighters[row].target) == NOBODY:
        return None
    is_practised = gunner.body == body.id and gunner.target == target
    shots = int(gunner.practice) if is_practised else 0
    for index in kind["abilities"][: kind.ability_count].tolist():
        it = people.abilities[index]
        if it.first_miss > 0 and it.miss_kept < 1:
            return {
                "ability": names.name("ability", index),
                "shots": shots,
                "miss_m": round(float(it.least_miss + it.first_miss * it.miss_kept**shots), 2),
            }
    return None


def what_it_expects(scene: Scene, names: Names, target: int, tick: int) -> dict[str, Any] | None:
    habits, bodies = scene.learning.habits, scene.people.bodies
    player = target - len(bodies) + len(habits)
    if target == NO_ROW or player < 0 or (habit := habits[player]).body != bodies[target].id:
        return None
    latest = habit["move_ticks"][(habit.count - 1) % MOVES_KEPT]
    if habit.next_move == NO_ABILITY or tick - latest > scene.learning.remembered_ticks:
        return None
    return {
        "ability": names.name("ability", habit.next_move),
        "chance": round(float(habit.chance), 3),
        "in_s": round(int(habit.due_tick - tick) * TICK_S, 2),
    }
