"""Every key of a world file, with what it may hold, its default and its meaning."""

import ast
import inspect
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from warhost.content.mistakes import Mistakes
from warhost.content.reading import STANDARD_LIBRARY, read_world
from warhost.content.schema import NAMED, Spawn
from warhost.core.schema import Spec
from warhost.lab.key_types import KeyType, key_type, written
from warhost.lab.scenarios.schema import ScenarioSpec
from warhost.terrain.schema import MapSpec
from warhost.world.schema import PhysicsSpec, PlayersSpec

SINGLE: dict[str, type[Spec]] = {
    "map": MapSpec,
    "players": PlayersSpec,
    "physics": PhysicsSpec,
    "scenario": ScenarioSpec,
}
SECTIONS: dict[str, type[Spec]] = {
    **{name: it.spec for name, it in NAMED.items()},
    "spawns": Spawn,
    **SINGLE,
}
EXTENDS = "Another entry of the same section, which this one starts from."


@dataclass(frozen=True)
class Key:
    name: str
    declarer: type[Spec]
    type: KeyType
    meaning: str
    default: str  # as a world file would write it, or empty
    is_standard: bool  # the default is the standard library's, and not the declaration's
    is_required: bool
    inner: list["Key"]  # of the spec that it holds


def keys_by_section() -> dict[str, list[Key]]:
    library = standard_library()
    given = library["defaults"] | {name: library.get(name, {}) for name in SINGLE}
    return {name: list(keys_of(spec, given.get(name, {}))) for name, spec in SECTIONS.items()}


def standard_library() -> Mapping[str, Any]:
    return read_world(STANDARD_LIBRARY, Mistakes())


def keys_of(spec: type[Spec], given: Mapping[str, Any]) -> Iterator[Key]:
    """Each tier's share together, in the order written. `given` has the library's defaults."""
    for declarer in dict.fromkeys(_lineage(spec)):
        for attribute in _own_fields(declarer):
            field = spec.model_fields[attribute]
            name, held = field.alias or attribute, key_type(field.annotation, field.metadata)
            is_standard = name in given
            default = given.get(name, None if field.is_required() else field.default)
            is_blank = held.spec is not None or default in (None, [], {})
            yield Key(
                name,
                declarer,
                held,
                _docstrings(declarer.__module__).get((declarer.__name__, attribute), ""),
                "" if is_blank else written(default, held.is_duration),
                is_standard,
                field.is_required() and not is_standard,
                list(keys_of(held.spec, given.get(name, {}))) if held.spec else [],
            )


def meaning_of(spec: type[Spec]) -> str:
    return " ".join((spec.__doc__ or "").split())


def _lineage(spec: type[Spec]) -> list[type[Spec]]:
    return [
        *(it for base in spec.__bases__ if issubclass(base, Spec) for it in _lineage(base)),
        spec,
    ]


def _own_fields(spec: type[Spec]) -> list[str]:
    return [it for it in inspect.get_annotations(spec) if it in spec.model_fields]


@cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    """By class and field. Python keeps none of them, so they are read from the source."""
    found = {}
    for owner in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(owner, ast.ClassDef):
            for pair in pairwise(owner.body):
                match pair:
                    case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        found[owner.name, field] = " ".join(text.split())
    return found
