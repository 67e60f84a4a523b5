"""All that the inspector shows of one NPC or player."""

from dataclasses import asdict

from warhost.agents.explaining import Explanation
from warhost.agents.schema import BrainSpec
from warhost.content.definition import Definition
from warhost.rules.curves import curves_in
from warhost.rules.parser import names_in
from warhost.shard import dossiers
from warhost.studio.curves import plot
from warhost.studio.sight import Answer, Sight
from warhost.studio.sources import line_of
from warhost.world.bodies import GENERATION, NO_ROW, find_living

MORALE = "morale"


def dossier(sight: Sight, entity: int) -> Answer:
    simulation, world = sight.simulation, sight.simulation.world
    row = entity % GENERATION
    decisions = sight.lookout.decisions_of(entity)
    if find_living(world.bodies, entity) == NO_ROW:
        is_there = row < len(world.bodies) and world.bodies[row].id == entity
        corpse = dossiers.in_brief(simulation, [row])[0] if is_there and entity else None
        decided = [it[:2] for it in decisions]
        return {"id": entity, "body": None, "corpse": corpse, "decisions": decided}
    body, defined = dossiers.in_full(simulation, entity), simulation.content.definition
    if row >= world.first_player:
        return {"id": entity, "body": body, "decisions": []}
    why = sight.decision or simulation.explain_standing(entity)
    if not decisions and why["action"]:
        decisions = [(simulation.agents.minds["action_tick"].item(row), why["action"], 0)]
    brain, full = defined.brains[why["brain"]], defined.archetypes[body["archetype"]].health
    known = why["values"] | why["facts"]
    return {
        "id": entity,
        "body": body,
        "decisions": [(tick, action, health / full or None) for tick, action, health in decisions],
        "why": why,
        "is_a_decision": sight.decision is not None,
        "retreat": _retreat_curve(brain, why),
        "morale": [it for it in names_in(brain.values.get(MORALE, 0)) if it in known],
        "rules": {name: it.allow for name, it in brain.actions.items()},
        "lines": _lines(defined, why, body["faction"]),
    }


def _retreat_curve(brain: BrainSpec, why: Explanation) -> Answer | None:
    places = {(it["value"], it["index"]): it["x"] for it in why["curves"]}
    for curve in curves_in(brain.values):
        if curve.shape.function == "retreat" and (curve.value, curve.index) in places:
            return asdict(curve) | plot(curve.shape) | {"at": places[curve.value, curve.index]}
    return None


def _lines(defined: Definition, why: Explanation, faction: str) -> Answer:
    brain, squad, goal = ("brains", why["brain"]), why["squad"], why["faction_goal"]
    actions = (it["name"] for it in why["options"])
    lines: Answer = {
        "archetype": line_of(defined, "archetypes", why["archetype"]),
        "actions": {name: line_of(defined, *brain, "actions", name) for name in actions},
        "values": {name: line_of(defined, *brain, "values", name) for name in why["values"]},
    }
    if squad:
        lines["play"] = line_of(defined, "tactics", squad["tactics"], "plays", str(squad["play"]))
    if goal:
        strategy = str(defined.factions[faction].strategy)
        lines["goal"] = line_of(defined, "strategies", strategy, "goals", goal["name"])
    return lines
