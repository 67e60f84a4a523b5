"""Finds and checks scenario files."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from warhost.content.compiled import Content, load_content
from warhost.content.document import origin_at
from warhost.content.mistakes import ContentError, Mistakes, Origin
from warhost.content.validation import Validator
from warhost.core.errors import UserError
from warhost.core.schema import Names
from warhost.lab.scenarios.schema import ScenarioSpec
from warhost.story.questbook import Ending
from warhost.strategy.annals import Turn

SUFFIX = ".scenario.yaml"


@dataclass(frozen=True)
class Scenario:
    path: Path
    content: Content
    spec: ScenarioSpec
    names: Names
    origins: list[Origin]  # of the expectations


def find_scenarios(path: Path) -> list[Path]:
    found = [path] if path.is_file() else sorted(path.rglob(f"*{SUFFIX}"))
    if not found:
        raise UserError(f"{path} is not a file, nor a folder with any *{SUFFIX} in it")
    return found


def load_scenarios(paths: list[Path]) -> list[Scenario]:
    """Raises ContentError with the mistakes of all the files."""
    scenarios, mistakes = [], set()
    for path in paths:
        try:
            scenarios.append(scenario_in(load_content(path), path))
        except ContentError as error:
            mistakes.update(error.mistakes)
    if mistakes:
        raise ContentError(sorted(mistakes))
    return scenarios


def scenario_in(content: Content, path: Path) -> Scenario:
    mistakes = Mistakes()
    document, known = content.definition.document, content.definition.names.known
    written = document.get("scenario")
    origin = origin_at(document, document.origin, ["scenario"])
    actors = written.get("players") if isinstance(written, dict) else None
    players = list(actors) if isinstance(actors, dict) else []
    groups = [*players, *known["archetype"], *known["faction"]]
    own: dict[str, Iterable[str]] = {
        "player": players,
        "group": groups,
        "class": content.definition.players.classes,
    }
    own["story"] = [*known["story"], *content.definition.hooks]
    fixed: dict[str, list[str]] = {"turn": list(Turn), "ending": list(Ending)}
    names = Names({**known, **own, **fixed, "intent": content.intents})
    spec = Validator(names, mistakes).entry(ScenarioSpec, written or {}, origin, "scenario")
    mistakes.raise_any()
    assert spec is not None
    origins = [origin_at(written, origin, ["expect", index]) for index in range(len(spec.expect))]
    return Scenario(path, content, spec, names, origins)
