"""Why an NPC chose what it did. Nothing is kept for this: it is worked out as the NPC decides."""

from collections.abc import Mapping
from typing import Any

from warhost.agents.agents import Agents
from warhost.agents.minds import NO_ACTION, Ordered, Shortlist
from warhost.agents.schema import BrainSpec
from warhost.rules.dice import Purpose
from warhost.rules.explaining import explain_choice
from warhost.rules.picking import roll_for
from warhost.world.world import World

Explanation = dict[str, Any]


def explain(
    world: World, agents: Agents, brains: Mapping[str, BrainSpec], position: int
) -> Explanation:
    """For one of this tick's thinkers, after it has decided and before it has acted."""
    row, names = int(agents.due.rows[position]), world.tables.names
    body, order, decision = world.bodies[row], agents.orders[row], agents.decisions[position]
    chosen, personality = decision.action, world.people.qualities.personalities[row]
    index = agents.tables.natures[body.archetype].brain
    brain, (brain_name, spec) = agents.tables.brains[index], list(brains.items())[index]
    target = agents.enemies.chosen[position]

    def look_up(fact: int, argument: int) -> Any:
        return agents.read(fact, argument, [row], target)

    program = agents.book.programs[brain.actions]
    draw = roll_for(program, world.seed, body.id, row, Purpose.ACTION.value, world.tick)
    return {
        "id": int(body.id),
        "tick": world.tick,
        "archetype": names.of("archetype")[body.archetype],
        "brain": brain_name,
        "action": None if chosen == NO_ACTION else list(spec.actions)[chosen - brain.first_action],
        "held": bool(decision.held),
        "personality": None if personality < 0 else names.of("personality")[personality],
        "phase": list(spec.phases)[agents.scene.memories[row].phase] if spec.phases else None,
        "pick": spec.pick,
        "draw": None if spec.pick == "best" else draw,
        "order": None
        if order.kind == Ordered.NOTHING
        else {
            "kind": Ordered(order.kind).name.lower(),
            "x": round(float(order.x), 1),
            "y": round(float(order.y), 1),
        },
        "targets": _ranked(world, agents.enemies, position) if spec.targets else [],
        "patients": _ranked(world, agents.patients, position) if spec.patients else [],
        **explain_choice(spec, spec.actions, spec, names, look_up),
    }


def _ranked(world: World, shortlist: Shortlist, position: int) -> list[dict[str, Any]]:
    pairs = slice(*shortlist.starts[position : position + 2])
    archetypes = world.tables.names.of("archetype")
    ranked = [
        {
            "id": int(world.bodies[row].id),
            "archetype": archetypes[world.bodies[row].archetype],
            "weight": float(str(weight)),
            "chosen": bool(row == shortlist.chosen[position]),
        }
        for row, weight in zip(shortlist.candidates[pairs], shortlist.weights[pairs], strict=True)
    ]
    return sorted(ranked, key=lambda it: -it["weight"])
