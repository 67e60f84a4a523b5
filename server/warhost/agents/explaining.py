"""Why an NPC chose what it did. Nothing is kept for this: it is worked out as the NPC decides."""

from collections.abc import Mapping
from typing import Any

from warhost.agents.agents import Agents
from warhost.agents.facts import HABIT_FACTS, Fact
from warhost.agents.learning.explaining import how_it_aims, what_it_expects, what_it_has_learnt
from warhost.agents.minds import NO_ACTION, POSSESSED, Ordered, Shortlist
from warhost.agents.schema import BrainSpec
from warhost.rules.dice import Purpose
from warhost.rules.explaining import Explainer
from warhost.rules.picking import roll_for
from warhost.world.bodies import find_living
from warhost.world.walls.ramparts import Doing
from warhost.world.world import World

Explanation = dict[str, Any]

PHRASES = {
    "doing": "it is already doing “{}”",
    "in_phase": "it is in its {} phase",
    "in_fight": "it is in a fight",
    "in_squad": "it is in a squad",
    "is_leader": "it is its squad's leader",
    "inside": "it is inside {}",
    "ordered": "it is ordered to {}",
    "ready": "{} is ready",
    "special_ready": "a special ability is ready",
    "no_way": "its way is blocked",
    "no_cover": "cover is lacking",
    "no_help": "help is lacking",
    "clue": "its clue is a {}",
    "has_target": "it has a target",
    "has_patient": "it has a patient",
    "has_trait": "it has a trait, {}",
    "has_flag": "it has a flag, {}",
    "has_effect": "it is under the effect {}",
    "has_personality": "its personality is {}",
    "target_hit_me": "its target is the last who hit it",
    "target_taunts": "its target is taunting it",
}


class Introspection:
    def __init__(self, world: World, agents: Agents, brains: Mapping[str, BrainSpec]) -> None:
        self._world, self._agents, self._brains = world, agents, list(brains.items())
        self._explainers: dict[int, Explainer] = {}

    def decision(self, position: int) -> Explanation:
        """For one of this tick's thinkers, after it has decided and before it has acted."""
        world, agents = self._world, self._agents
        row, decision = int(agents.due.rows[position]), agents.decisions[position]
        _, spec = self._brains[self._brain_of(row)]
        return self._explain(
            row, agents.enemies.chosen[position], decision.action, bool(decision.held)
        ) | {
            "targets": _ranked(world, agents.enemies, position) if spec.targets else [],
            "patients": _ranked(world, agents.patients, position) if spec.patients else [],
        }

    def standing(self, row: int) -> Explanation:
        """Between two decisions: what it is doing, beside its rules as they would come out now."""
        mind = self._agents.minds[row]
        target = find_living(self._world.bodies, mind.target)
        return self._explain(row, target, mind.action, None) | {"targets": [], "patients": []}

    def _brain_of(self, row: int) -> int:
        return int(self._agents.tables.natures[self._world.bodies[row].archetype].brain)

    def _explain(self, row: int, target: int, chosen: int, is_held: bool | None) -> Explanation:
        world, agents, names = self._world, self._agents, self._world.tables.names
        body, order, index = world.bodies[row], agents.orders[row], self._brain_of(row)
        brain, (brain_name, spec) = agents.tables.brains[index], self._brains[index]
        if index not in self._explainers:
            self._explainers[index] = Explainer(spec, spec.actions, spec, names)
        explainer, personality = self._explainers[index], world.people.qualities.personalities[row]
        sheet = agents.judged(explainer.book, [row], [target])[:, 0]
        action = None if chosen < 0 else list(spec.actions)[chosen - brain.first_action]
        program, forced = agents.book.programs[brain.actions], agents.forced.of(body.id, world.tick)
        draw = roll_for(program, world.seed, body.id, row, Purpose.ACTION.value, world.tick)
        why = {
            "id": int(body.id),
            "tick": world.tick,
            "archetype": names.of("archetype")[body.archetype],
            "brain": brain_name,
            "action": action,
            "held": bool(is_held),
            "forced": forced != NO_ACTION,
            "possessed": forced == POSSESSED,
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
            "learnt": what_it_has_learnt(
                agents.scene, names, row, lambda it: agents.read(Fact["STAT"], it, [row]).item()
            ),
            "aim": how_it_aims(agents.scene, names, row),
            "expects": what_it_expects(agents.scene, names, target, world.tick)
            if explainer.reads(HABIT_FACTS)
            else None,
            "curves": explainer.places_on_curves(sheet),
            **explainer.working(sheet),
        }
        because = explainer.because(sheet, action, PHRASES) if action else ""
        said = _sentence(why, because, is_deciding=is_held is not None)
        return why | {"sentence": said + _at_a_wall(world, row)}


def _sentence(why: Explanation, because: str, is_deciding: bool) -> str:
    weights = {it["name"]: it["weight"] for it in why["options"] if it["weight"] > 0}
    action = f"“{why['action']}”".replace("_", " ")
    if why["possessed"]:
        return "An admin has possessed it, so its brain has no say."
    if why["forced"]:
        return f"An admin has forced {action} on it." if why["action"] else "An admin commands it."
    if why["action"] is None:
        return "It has yet to decide." if weights else "None of its actions is allowed."
    if why["held"]:
        return f"It is seeing {action} through, since nothing heavier has come up."
    if why["action"] not in weights and not is_deciding:
        return f"It chose {action}, which its rules have since ceased to allow."
    if why["pick"] != "best" and len(weights) > 1:
        chance = weights.get(why["action"], 0) / sum(weights.values())
        odds = "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
        drew = f"It drew {action} from {len(weights)} choices, with a chance of {odds}"
        return f"{drew}, because {because}." if because else f"{drew}."
    return f"It chose {action} because {because or 'nothing heavier is allowed'}."


def _at_a_wall(world: World, row: int) -> str:
    """The world does this for it, whatever its brain has chosen."""
    if world.walls is None or (crossing := world.walls.crossings[row])["doing"] == Doing.NOTHING:
        return ""
    section = world.walls.layout.sections[crossing["section"]]
    doing = Doing(crossing["doing"]).name.lower().replace("_", " ")
    part, x, y = "gate" if section["is_gate"] else "section", int(section["x"]), int(section["y"])
    return f" A wall is in its way, so it is {doing} the {part} at ({x}, {y})."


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
