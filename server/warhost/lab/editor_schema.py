"""A JSON Schema of world files, for editors to complete and check keys with."""

from typing import Any

from pydantic.json_schema import models_json_schema

from warhost.content.schema import NAMED, Spawn
from warhost.core.schema import Spec
from warhost.lab.scenarios.schema import ScenarioSpec
from warhost.terrain.schema import MapSpec
from warhost.world.schema import PhysicsSpec, PlayersSpec

SCHEMA_FILE = "world.schema.json"
SINGLE: dict[str, type[Spec]] = {
    "map": MapSpec,
    "players": PlayersSpec,
    "physics": PhysicsSpec,
    "scenario": ScenarioSpec,
}
TEXT = {"type": "string"}
# Any key may be removed by null, and any value may be text: a duration, a `$(...)`, one of a list.
LOOSE = {"type": ["string", "null"]}

Schema = dict[str, Any]


def world_schema() -> Schema:
    specs: list[type[Spec]] = [
        *(section.spec for section in NAMED.values()),
        *SINGLE.values(),
        Spawn,
    ]
    definitions = models_json_schema([(spec, "validation") for spec in specs])[1]["$defs"]
    for definition in filter(None, definitions.values()):  # that of any JSON value is empty
        definition.pop("required", None)  # it may come from `extends`, `defaults` or another file
        definition["properties"] = {
            key: _loosened(it) for key, it in definition["properties"].items()
        }
    for _, spec in NAMED.values():
        definitions[spec.__name__]["properties"]["extends"] = TEXT

    entries = {name: _reference(spec) for name, (_, spec) in NAMED.items()}
    sections: dict[str, Schema] = {
        "id": TEXT,
        "name": TEXT,
        "include": {"type": "array", "items": TEXT},
        "params": {"type": "object"},
        "traits": {"type": "object"},
        "flags": {"type": "object"},
        "spawns": {"type": "array", "items": _reference(Spawn)},
        "defaults": _closed({**entries, "spawns": _reference(Spawn)}),
        **{name: _reference(spec) for name, spec in SINGLE.items()},
        **{name: {"type": "object", "additionalProperties": it} for name, it in entries.items()},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Warhost world",
        **_closed({name: _loosened(it) for name, it in sections.items()}),
        "$defs": definitions,
    }


def _reference(spec: type[Spec]) -> Schema:
    return {"$ref": f"#/$defs/{spec.__name__}"}


def _closed(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _loosened(schema: Schema) -> Schema:
    strict = {key: it for key, it in schema.items() if key not in ("title", "default")}
    if "anyOf" in strict:
        return {"anyOf": [_loosened(it) for it in strict["anyOf"] if it != {"type": "null"}]}
    if isinstance(entry := strict.get("additionalProperties"), dict):
        strict["additionalProperties"] = _loosened(entry)
    if "$ref" in strict.get("items", {}):  # a list of entries, which may be written as just one
        return {"anyOf": [strict, strict["items"], LOOSE]}
    return {"anyOf": [strict, {"type": "null"} if "enum" in strict else LOOSE]}
