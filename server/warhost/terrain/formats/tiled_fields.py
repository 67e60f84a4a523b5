"""Checked access to a Tiled document: a wrong or missing value is a MapError that names it."""

import json
import reprlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from warhost.terrain.formats.reading import errors_in, read_bytes
from warhost.terrain.formats.tiled_xml import parse_xml
from warhost.terrain.mapfile import MapError, Property

JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json")
LARGEST_NUMBER = 2**32  # a tile id with every flip bit set is just below it


class Fields:
    """One element of a document. A field with no default is required."""

    def __init__(self, raw: object) -> None:
        if not isinstance(raw, dict):
            raise MapError(f"expected an object with fields, found {reprlib.repr(raw)}")
        self.raw: Mapping[str, Any] = raw

    def __contains__(self, key: str) -> bool:
        return self.raw.get(key) is not None

    def _value(self, key: str, default: object) -> Any:
        if key in self:
            return self.raw[key]
        if default is None:
            raise MapError(f"{key!r} is missing")
        return default

    def _wrong(self, key: str, expected: str) -> MapError:
        return MapError(f"{key!r} must be {expected}, not {reprlib.repr(self.raw[key])}")

    def text(self, key: str, default: str | None = "") -> str:
        value = self._value(key, default)
        if isinstance(value, dict | list):
            raise self._wrong(key, "text")
        return str(value)

    def number(self, key: str, default: float | None = None) -> float:
        try:
            value = float(self._value(key, default))
        except (TypeError, ValueError, OverflowError):
            raise self._wrong(key, "a number") from None
        if not abs(value) <= LARGEST_NUMBER:
            raise self._wrong(key, f"a number within {LARGEST_NUMBER:,} of zero")
        return value

    def integer(self, key: str, default: int | None = None, *, least: int | None = None) -> int:
        value = self.number(key, default)
        if not value.is_integer():
            raise self._wrong(key, "a whole number")
        if least is not None and value < least:
            raise self._wrong(key, f"at least {least}")
        return int(value)

    def flag(self, key: str) -> bool:
        return self.text(key).lower() in ("1", "true")

    def child(self, key: str) -> "Fields":
        return Fields(self._value(key, {}))

    def children(self, key: str) -> "list[Fields]":
        values = self._value(key, [])
        if not isinstance(values, list):
            raise self._wrong(key, "a list")
        return [Fields(value) for value in values]

    def kind(self) -> str:
        """The class of a tile or object, which only Tiled 1.9 wrote as `class`."""
        return self.text("type") or self.text("class")

    def properties(self, key: str = "properties") -> dict[str, Property]:
        """Custom properties. The members of a class-typed one become `name.member`."""
        if isinstance(plain := self.raw.get(key), dict):  # class members, and JSON before Tiled 1.2
            entries = [Fields({"name": name, "value": value}) for name, value in plain.items()]
        else:
            entries = self.children(key)
        found: dict[str, Property] = {}
        for entry in entries:
            name = entry.text("name")
            if entry.text("type") == "class" or isinstance(entry.raw.get("value"), dict):
                members = entry.properties("value")
                found |= {f"{name}.{member}": value for member, value in members.items()}
            else:
                with errors_in(f"property {name!r}"):
                    found[name] = entry._typed_value()
        return found

    def _typed_value(self) -> Property:
        value = self.raw.get("value", "")
        match self.text("type"):
            case "bool":
                return self.flag("value")
            case "int" | "object":
                return self.integer("value", 0)
            case "float":
                try:
                    return float(value)
                except (TypeError, ValueError, OverflowError):
                    raise self._wrong("value", "a number") from None
        return value if isinstance(value, Property) else ""


def read_document(path: Path, kind: str) -> Fields:
    """Read a Tiled `map`, `tileset` or `template`, in XML or JSON."""
    parse = _parse_json if path.suffix.lower() in JSON_SUFFIXES else parse_xml
    document = Fields(parse(read_bytes(path)))
    if (found := document.text("type", kind)) != kind:
        raise MapError(f"not a Tiled {kind}: it holds {reprlib.repr(found)}")
    return document


def _parse_json(content: bytes) -> object:
    try:
        return json.loads(content)
    except ValueError as error:
        raise MapError(f"broken or truncated JSON: {error}") from None
