"""From a page's questions to their answers, alike for the present and the past."""

from collections.abc import Callable

from warhost.core.errors import UserError
from warhost.shard import dossiers
from warhost.strategy.explaining import describe_war, explain_goal, realm_named
from warhost.studio import atlas
from warhost.studio.curves import against_the_living
from warhost.studio.dossier import dossier
from warhost.studio.overlays import overlay
from warhost.studio.questions import Questions, Search
from warhost.studio.scene import scene
from warhost.studio.sight import Answer, Sight
from warhost.studio.sources import line_of
from warhost.studio.theatre import theatre
from warhost.tactics.lore.explaining import describe_lore

MOST_FOUND = 12


def answer(sight: Sight, asked: Questions) -> Answer:
    """A question that has no answer gets a `problem`, and spoils none of the others."""
    simulation = sight.simulation
    views: dict[str, Callable[..., Answer]] = {
        "scene": lambda window: scene(sight, window, asked.followed),
        "theatre": lambda _: theatre(simulation),
        "overlay": lambda which: overlay(sight, which),
        "dossier": lambda _: dossier(sight, asked.followed),
        "war": lambda _: describe_war(simulation.strategy, simulation.players.names),
        "lore": lambda _: describe_lore(simulation.tactics.lore),
        "goal": lambda which: _goal(sight, *which),
        "search": lambda search: _search(sight, search),
        "curve": lambda bend: against_the_living(simulation, bend),
    }
    answers: Answer = {"tick": simulation.world.tick, "edition": sight.edition}
    if asked.edition not in (None, sight.edition):
        answers["atlas"] = atlas.names(simulation.content)
    if asked.map not in (None, atlas.map_key(simulation.content)):
        answers["ground"] = atlas.ground(simulation.content)
    for name, view in views.items():
        if question := getattr(asked, name):
            try:
                answers[name] = view(question)
            except UserError as error:
                answers[name] = {"problem": str(error)}
    return answers


def _goal(sight: Sight, faction: str, number: int) -> Answer:
    why = explain_goal(realm_named(sight.simulation.strategy, faction), number)
    defined = sight.simulation.content.definition
    strategy = str(defined.factions[faction].strategy)
    return why | {"line": line_of(defined, "strategies", strategy, "goals", why["name"])}


def _search(sight: Sight, search: Search) -> Answer:
    rows = dossiers.matching(sight.simulation, **search.model_dump())
    some = rows[:: len(rows) // MOST_FOUND + 1] if len(rows) > MOST_FOUND else rows
    return {"count": len(rows), "npcs": dossiers.in_brief(sight.simulation, some.tolist())}
