"""A call of each route, and of each view of the studio."""

from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from benchmarks.interfaces.timings import require_all
from warhost.studio.questions import Overlay, Questions

LOOK = "POST /api/studio/look"
WHOLE_MAP = {"left": 0, "top": 0, "right": 4096, "bottom": 4096}
OVERLAID = {"layer": "strength", "formula": "enemy_influence(strength)"}


@dataclass(frozen=True)
class Cast:
    """Who and what the calls are about. These fill in a route's path, too."""

    entity: int = 0  # a captain
    squad: int = 0
    x: float = 0  # where he stands
    y: float = 0
    faction: str = ""  # which has an economy
    goal: int = 0
    site: str = ""
    text: str = ""  # of world.yaml
    personality: str = "steady"
    version: int = 1
    other: int = 2
    name: str = "retired"


class Call(NamedTuple):
    route: str
    body: dict[str, Any] | None = None
    query: dict[str, Any] | None = None
    detail: str = ""
    needs_ticks: bool = False

    @property
    def name(self) -> str:
        return f"{self.route} {self.detail}".strip()


def _looks(cast: Cast) -> list[Call]:
    near = {"left": cast.x - 60, "top": cast.y - 40, "right": cast.x + 60, "bottom": cast.y + 40}
    views: dict[str, dict[str, Any]] = {
        "atlas": {"edition": ""},
        "ground": {"map": ""},
        "whole scene": {"scene": WHOLE_MAP},
        "near scene": {"scene": near},
        "dossier": {"dossier": True, "followed": cast.entity},
        "goal": {"goal": [cast.faction, cast.goal]},
        "search": {"search": {"faction": cast.faction}},
        "curve": {"curve": {"brain": "soldier", "value": "curve", "index": 0}},
        **{it: {it: True} for it in ("theatre", "war", "lore")},
        **{
            it: {"overlay": {"kind": it, "faction": cast.faction, "text": OVERLAID.get(it, "")}}
            for it in get_args(Overlay.model_fields["kind"].annotation)
        },
    }
    past = {"page": "past", "tick": 20, "scene": WHOLE_MAP}
    require_all(
        "views", Questions.model_fields, (key for it in (*views.values(), past) for key in it)
    )
    calls = [Call(LOOK, body, detail=name) for name, body in views.items()]
    return [*calls, Call(LOOK, past, detail="past")]


def calls_about(cast: Cast) -> list[Call]:
    """In an order in which none is refused."""
    spot, who = {"x": cast.x, "y": cast.y}, {"account": "ada", "character": "Ada"}
    edited = {"world.yaml": f"{cast.text}\nflags: {{timed: It is an edit}}\n"}
    draft = {"files": edited, "bases": {"world.yaml": cast.text}}
    reads = "/", "/play", "/healthz", "/readyz", "/metrics", "/api/openapi.json"
    api_reads = """
        status shards players news war lore events content content/{version} studio/library
        bodies/{entity} factions/{faction}/goals/{goal}/why
    """
    return [
        *(Call(f"GET {it}") for it in reads),
        *(Call(f"GET /api/{it}") for it in api_reads.split()),
        Call("GET /api/npcs", query={"faction": cast.faction, "limit": 200}),
        Call("POST /api/studio/pulse", {"quests": True, "health": True}),
        *_looks(cast),
        Call("PUT /api/character", who),
        Call("GET /api/character", query=who),
        Call("POST /api/bodies/{entity}/teleport", spot),
        Call("PATCH /api/bodies/{entity}", {"health": 1}),
        Call("PATCH /api/flags", {"flags": {"merciless": False}}),
        Call("PATCH /api/factions/{faction}", {"stock": {"gold": 500}}),
        Call("PATCH /api/sites/{site}", {"owner": cast.faction}),
        Call("POST /api/npcs/{entity}/action", {"action": "flee"}),
        Call("PUT /api/npcs/{entity}/possession", {"to": spot}),
        Call("DELETE /api/npcs/{entity}/possession"),
        Call("POST /api/squads/{squad}/play", {"play": "engage"}),
        Call("POST /api/factions/{faction}/goals", {"goal": "defend", "at": cast.site}),
        Call("POST /api/personalities/{personality}/action", {"action": "flee"}),
        Call("PATCH /api/clock", {"speed": 1}),
        Call("POST /api/clock/step", {"ticks": 1}),
        Call("GET /api/npcs/{entity}/why", needs_ticks=True),
        Call("DELETE /api/shards/{name}"),
        Call("POST /api/studio/bots", spot),
        Call("DELETE /api/studio/bots"),
        Call("POST /api/studio/draft", draft),
        Call("POST /api/studio/trial", {"based_on": 1, "files": edited, "seeds": 2, "seconds": 1}),
        Call("DELETE /api/studio/trial"),
        Call("DELETE /api/npcs/{entity}"),
        Call("POST /api/npcs", spot | {"faction": cast.faction, "squad": {"soldier": 8}}),
        Call("PATCH /api/content", {"files": edited}),
        Call("GET /api/content/{version}/diff/{other}"),
        Call("POST /api/content/{version}/rollback"),
    ]
