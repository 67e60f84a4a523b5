"""Checks entries against their schema, and words what is wrong at the line where it is."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from warhost.content.document import Fields, entries, origin_at
from warhost.content.mistakes import Mistakes, Origin
from warhost.core.errors import MistakesError, unknown_name
from warhost.core.schema import Names, Spec

Entry = TypeVar("Entry", bound=Spec)

EXPECTED = {
    "model_type": "keys with values",
    "dict_type": "names with values",
    "list_type": "a list",
    "string_type": "text",
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "string_pattern_mismatch": "letters, digits, - and _ with no spaces",
}


class _NotingNames(Names):
    """Notes what is asked of it, which is all that an entry's validity hangs on beside its text."""

    def __init__(self, names: Names) -> None:
        super().__init__(names.known, names.unchecked)
        self.asked: set[tuple[str, str]] = set()

    def check(self, kind: str, name: str) -> str:
        self.asked.add((kind, name))
        return super().check(kind, name)


class _Passed(NamedTuple):
    text: str
    asked: set[tuple[str, str]]
    entry: Any


# The latest world's valid entries. An edit leaves most alone, and any world has the library's.
_passed: dict[type[Spec], dict[str, _Passed]] = {}


class Validator:
    def __init__(self, names: Names, mistakes: Mistakes) -> None:
        self.names, self.mistakes = _NotingNames(names), mistakes
        self._has_strays = False  # the latest entry, which is valid without them

    def entry(self, spec: type[Entry], value: Any, origin: Origin, label: str) -> Entry | None:
        try:
            return spec.model_validate(value, context=self.names)
        except ValidationError as error:
            for detail in error.errors():
                self._report(detail, value, origin, label)
            return None
        finally:
            for fields, key, complaint in self.names.stray_keys:
                self.mistakes.add(origin_at(fields, origin, [key]), complaint)
            self._has_strays = bool(self.names.stray_keys)
            self.names.stray_keys.clear()

    def section(self, spec: type[Entry], written: Fields) -> dict[str, Entry]:
        """The entries that are valid."""
        earlier, passed, checked = _passed.get(spec, {}), {}, {}
        for name, value, origin in entries(written):
            text, was = repr(value), earlier.get(name)
            if was and was.text == text and self._are_defined(was.asked):
                passed[name], checked[name] = was, was.entry
                continue
            self.names.asked.clear()
            if (entry := self.entry(spec, value, origin, name)) is not None:
                checked[name] = entry
                if not self._has_strays:
                    passed[name] = _Passed(text, self.names.asked.copy(), entry)
        _passed[spec] = passed
        return checked

    def _are_defined(self, asked: Iterable[tuple[str, str]]) -> bool:
        return all(name in self.names.known[kind] for kind, name in asked)

    def _report(self, detail: ErrorDetails, value: Any, origin: Origin, label: str) -> None:
        path, context = detail["loc"], detail.get("ctx", {})
        keys = [label, *(key for key in path if isinstance(key, str) and key != "[key]")]
        where, cause = origin_at(value, origin, path), context.get("error")
        if isinstance(cause, MistakesError):
            for key, message in cause.by_key.items():
                self.mistakes.add(origin_at(value, origin, [*path, key]), f"{key}: {message}")
        elif detail["type"] == "missing":
            self.mistakes.add(where, f"{keys[-2]}: `{keys[-1]}` is missing")
        elif path[-1:] == ("[key]",):
            self.mistakes.add(where, f"{keys[-2]}: {cause or detail['msg']}")
        else:
            self.mistakes.add(where, f"{keys[-1]}: {cause or _in_words(detail)}")


def _in_words(detail: ErrorDetails) -> str:
    given = detail["input"]
    if detail["type"] == "literal_error":
        return unknown_name("choice", str(given), detail["ctx"]["expected"].split("'")[1::2])
    shown = (
        "a list"
        if isinstance(given, list)
        else "a mapping"
        if isinstance(given, dict)
        else repr(given)[:60]
    )
    if detail["type"] in EXPECTED:
        return f"expected {EXPECTED[detail['type']]}, not {shown}"
    complaint = detail["msg"].removeprefix("Input ").removesuffix(" after validation")
    return complaint if isinstance(given, list | dict) else f"{complaint}, not {shown}"
