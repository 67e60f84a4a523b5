"""Minds, through an edit of the world. One whose action or phase is gone decides afresh."""

import numpy as np

from warhost.agents.agents import Agents
from warhost.agents.learning.tables import Learning
from warhost.agents.minds import NO_ACTION, Clue, Ordered
from warhost.agents.schema import BrainSpec
from warhost.core.carrying import GONE, Carrier, Legend
from warhost.world import carrying
from warhost.world.bodies import NEVER, NOBODY
from warhost.world.world import World


def legend(world: World, agents: Agents, brains: dict[str, BrainSpec]) -> Legend:
    """An action is another one if it has changed in a way that its holder could not follow."""
    used = [[*brains, ""][it] for it in agents.tables.natures["brain"].tolist()]
    return {
        "action": [
            f"{brain}/{name}: {len(it.sequence)} {it.under} {it.retreats} {it.surrenders}"
            for brain, spec in brains.items()
            for name, it in spec.actions.items()
        ],
        "bark": world.tables.names.of("bark"),
        "order": carrying.names_in(Ordered),
        "clue": carrying.names_in(Clue),
        "archetype.brain": used,
        "archetype.learns": [
            [world.tables.names.name("stat", it) for it in stats[:count]]
            for count, stats in agents.scene.learning.lessons[["count", "stats"]].tolist()
        ],
        "archetype.phases": [list(brains[it].phases) if it else [] for it in used],
    }


def carry(world: World, agents: Agents, carrier: Carrier) -> None:
    minds, memories, orders = agents.minds, agents.scene.memories, agents.orders
    carrier.copy("minds", "row", body="id", target="id", action="action")
    carrier.copy("memories", "row", clue_of="id", clue="clue")
    carrier.copy("senses", "row")
    if not carrier.keeps("row"):
        agents.senses["unseen_count"] = 0
    carrier.copy("orders", "row", leader="id", target="id", kind="order", bark="bark")
    carrier.copy("patients", "row", holds="row")
    for rows, before, after in carrying.edited_kinds(world, carrier, "archetype.phases"):
        numbers = [after.index(it) if it in after else 0 for it in before] or [0]
        memories["phase"][rows] = np.take(numbers, memories["phase"][rows], mode="clip")
    for rows, *_ in carrying.edited_kinds(world, carrier, "archetype.brain"):
        minds["action"][rows] = NO_ACTION
    if carrier.differs("action", "archetype.brain"):
        idle = np.flatnonzero(minds["action"][: world.first_player] == NO_ACTION).astype(np.int32)
        world.all_bodies["retreating"][idle] = world.all_bodies["surrendered"][idle] = False
        carrying.shed_effects(world.people, idle)
    if carrier.differs("map"):  # each of these names a spot, which may now be in a wall
        memories["clue"], memories["call_tick"], orders["kind"] = (
            Clue.NOTHING,
            NEVER,
            Ordered.NOTHING,
        )
        height, width = world.tables.terrain.cost.shape
        for axis, size in (("enemy_x", width), ("enemy_y", height)):
            agents.senses[axis] = agents.senses[axis].clip(0, size - 0.5)
    _carry_learning(world, agents.scene.learning, carrier)
    if not carrier.differs("archetype.brain"):
        ids, actions, ends = np.array(carrier.old["forced"], np.int64).reshape(-1, 3).T
        actions = carrier.renumbered("action", actions)
        agents.forced.put(*(it[actions != NO_ACTION] for it in (ids, actions, ends)))


def _carry_learning(world: World, learning: Learning, carrier: Carrier) -> None:
    """Whoever now learns other stats starts again, as does a player with a move that is gone."""
    carrier.copy("climbs", "row", body="id", target="id")
    for rows, *_ in carrying.edited_kinds(world, carrier, "archetype.learns"):
        world.people.qualities.learnt[rows] = 0
        learning.climbs["body"][rows[rows < len(learning.climbs)]] = NOBODY
    carrier.copy("habits", body="id", moves="ability", next_move="ability")
    learning.habits["body"][(learning.habits["moves"] == GONE).any(axis=1)] = NOBODY
