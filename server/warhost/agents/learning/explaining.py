"""What an NPC has learnt, and what it expects of its target, as plain data."""

import math
from collections.abc import Callable
from typing import Any

from warhost.agents.scene import Scene
from warhost.core.schema import TICK_S, Names
from warhost.world.abilities import NO_ABILITY
from warhost.world.bodies import NO_ROW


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


def what_it_expects(scene: Scene, names: Names, target: int, tick: int) -> dict[str, Any] | None:
    habits, bodies = scene.learning.habits, scene.people.bodies
    player = target - len(bodies) + len(habits)
    if target == NO_ROW or player < 0 or (habit := habits[player]).body != bodies[target].id:
        return None
    if habit.next_move == NO_ABILITY:
        return None
    return {
        "ability": names.name("ability", habit.next_move),
        "chance": round(float(habit.chance), 3),
        "in_s": round(int(habit.due_tick - tick) * TICK_S, 2),
    }
