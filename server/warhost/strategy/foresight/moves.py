"""Task networks, reduced to what the coarse model can tell apart."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from warhost.strategy.foresight.board import MOST_LEGS, MOST_WAYS, Leg, Suits
from warhost.strategy.schema import GoalSpec
from warhost.strategy.task_schema import TaskSpec

MOST_EXPANSIONS = 500  # which also ends a network that recurses for ever
SUITS = {"own_sites": Suits.OWN_SITE, "enemy_sites": Suits.ENEMY_SITE, "enemies": Suits.ENEMY_ARMY}

Legs = tuple[tuple[Leg, float], ...]  # each with how far short it stops
STRAIGHT: Legs = ((Leg.APPROACH, 0),)


class Reply(NamedTuple):
    """What either side might do, further on in a search."""

    goal: str
    suits: Suits
    legs: Legs


def legs_of(steps: Iterable[TaskSpec]) -> Legs:
    legs: list[tuple[Leg, float]] = []
    for step in (it for it in steps if it.marches and it.to != "home"):
        leg = (Leg.GATHER, 0) if step.to == "middle" else (Leg.APPROACH, step.short_by)
        legs += [] if leg in legs[-1:] else [leg]
    return tuple(legs[-MOST_LEGS:])


def replies_of(goals: Mapping[str, GoalSpec], tasks: Mapping[str, TaskSpec]) -> list[Reply]:
    """Every method counts as open, since what will hold by then, or for the enemy, is unknown."""
    replies: dict[tuple[Suits, Legs], Reply] = {}
    for name, goal in goals.items():
        plans = _decompositions(goal.task, tasks) if goal.at in SUITS else ()
        ways = filter(None, dict.fromkeys(map(legs_of, plans)))
        for legs in list(islice(ways, MOST_WAYS)) or [STRAIGHT] if goal.at in SUITS else ():
            replies.setdefault((SUITS[goal.at], legs), Reply(name, SUITS[goal.at], legs))
    return list(replies.values())


def _decompositions(root: str, tasks: Mapping[str, TaskSpec]) -> Iterator[list[TaskSpec]]:
    unopened: list[tuple[list[TaskSpec], list[str]]] = [([], [root])]
    for _ in range(MOST_EXPANSIONS):
        if not unopened:
            return
        steps, agenda = unopened.pop()
        if not agenda:
            yield steps
        elif (task := tasks[agenda[0]]).do:
            unopened.append(([*steps, task], agenda[1:]))
        else:
            unopened += [(steps, it.steps + agenda[1:]) for it in reversed(task.methods.values())]
