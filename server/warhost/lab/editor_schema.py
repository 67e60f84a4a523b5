"""A JSON Schema of world files, for editors to complete, explain and check keys with."""

from collections.abc import Iterable
from typing import Any

from pydantic.json_schema import models_json_schema

from warhost.content.schema import NAMED, PLAIN, Spawn
from warhost.core.schema import Spec
from warhost.lab.keys import EXTENDS, SECTIONS, SINGLE, Key, keys_by_section, meaning_of

SCHEMA_FILE = "world.schema.json"
TEXT = {"type": "string"}
# Any key may be removed by null, and any value may be text: a duration, a `$(...)`, one of a list.
LOOSE = {"type": ["string", "null"]}

Schema = dict[str, Any]


def world_schema() -> Schema:
    specs = SECTIONS.values()
    definitions = models_json_schema([(spec, "validation") for spec in specs])[1]["$defs"]
    for definition in filter(None, definitions.values()):  # that of any JSON value is empty
        definition.pop("required", None)  # it may come from `extends`, `defaults` or another file
        definition["properties"] = {
            key: _loosened(it) for key, it in definition["properties"].items()
        }
    for name, keys in keys_by_section().items():
        _add_help(definitions, SECTIONS[name], keys)
    for _, spec in NAMED.values():
        definitions[spec.__name__]["properties"]["extends"] = TEXT | {"description": EXTENDS}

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
    meanings = PLAIN | {name: meaning_of(spec) for name, spec in SECTIONS.items()}
    described = {
        name: _loosened(it) | {"description": meanings[name]} for name, it in sections.items()
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Warhost world",
        **_closed(described),
        "$defs": definitions,
    }


def _add_help(definitions: Schema, spec: type[Spec], keys: Iterable[Key]) -> None:
    for key in keys:
        lines = [key.meaning, f"Type: {key.type.words}"]
        if key.type.phrase_words:
            lines.append(f"Words: {', '.join(key.type.phrase_words)}")
        if key.default:
            lines.append(f"Default: {key.default}")
        definitions[spec.__name__]["properties"][key.name]["description"] = "\n".join(lines)
        if key.type.spec:
            _add_help(definitions, key.type.spec, key.inner)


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
