"""What a key of a world file may hold, in words, worked out from its annotation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import JsonValue, PlainValidator
from pydantic.fields import FieldInfo

from warhost.core.schema import LONGEST_LABEL, LONGEST_S, NameCheck, Spec, WordForNone
from warhost.rules.facts import Facts
from warhost.rules.schema import FormulaCheck
from warhost.story.schema import PhraseCheck
from warhost_protocol.durations import SECONDS_IN, in_seconds

VAST = 1e9  # a bound that is there only to keep arithmetic finite
PLAIN_WORDS = {bool: "true or false", int: "whole number", float: "number", str: "text"}


@dataclass(frozen=True)
class KeyType:
    words: str
    spec: type[Spec] | None = None  # that it holds, alone or in a list or a mapping
    is_collection: bool = False
    is_duration: bool = False
    facts: type[Facts] | None = None  # of a formula that does not share its entry's
    phrase_words: tuple[str, ...] = ()


def key_type(annotation: Any, marks: Iterable[Any] = ()) -> KeyType:
    """`marks` are what `Annotated` has put around it: bounds and validators."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    marks = [it for mark in marks for it in (mark.metadata if type(mark) is FieldInfo else [mark])]
    if annotation is JsonValue:
        return KeyType("anything")
    if annotation is str and _limit(marks, "max_length") == LONGEST_LABEL:
        return KeyType("label")
    if origin is Annotated:
        return key_type(arguments[0], [*arguments[1:], *marks])
    if origin not in (list, dict) and (marked := _marked(marks)):
        return marked
    if origin in (Union, UnionType):
        (present,) = (it for it in arguments if it is not NoneType)
        inner = key_type(present, marks)
        words = [inner.words, *(f"`{it.word}`" for it in marks if isinstance(it, WordForNone))]
        return replace(inner, words=", or ".join(words))
    if origin is Literal:
        return KeyType(" / ".join(f"`{it}`" for it in arguments))
    if origin in (list, dict):
        return _collection(arguments, marks)
    if issubclass(annotation, Spec):
        return KeyType("mapping", annotation)
    is_duration = in_seconds in _functions(marks)
    noun = "duration" if is_duration else PLAIN_WORDS[annotation]
    return KeyType(noun + _bounds(marks, is_duration), is_duration=is_duration)


def written(value: Any, is_duration: bool = False) -> str:
    """As it would be in a world file."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {written(it)}' for key, it in value.items())}}}"
    if isinstance(value, str):
        return value
    if is_duration:
        unit = next((it for it in "dhm" if value and value % SECONDS_IN[it] == 0), "s")
        return f"{value / SECONDS_IN[unit]:g}{unit}"
    return f"{value:.0f}" if value % 1 == 0 else f"{value:g}"


def _functions(marks: list[Any]) -> list[Any]:
    return [getattr(it, "func", None) for it in marks]


def _marked(marks: list[Any]) -> KeyType | None:
    for mark in marks:
        if isinstance(mark, NameCheck):
            return KeyType(mark.kind)
        if isinstance(mark, PhraseCheck):
            return KeyType("phrase", phrase_words=mark.words)
        if isinstance(mark, PlainValidator):
            facts = mark.facts if isinstance(mark, FormulaCheck) else None
            return KeyType("expression", facts=facts)
    return None


def _collection(arguments: tuple[Any, ...], marks: list[Any]) -> KeyType:
    inner = key_type(arguments[-1], [it for it in marks if isinstance(it, PlainValidator)])
    least, most = _limit(marks, "min_length"), _limit(marks, "max_length")
    if least and most:
        size = f" {most}" if least == most else f" {least} to {most}"
    else:
        size = f" {least} or more" if least else f" up to {most}" if most else ""
    if len(arguments) == 1:
        is_long = "," in inner.words or "/" in inner.words
        words = f"list of{size} {f'({inner.words})' if is_long else inner.words}"
    else:
        name = key_type(arguments[0]).words
        words = f"{size} {{{'name' if name in ('text', 'label') else name}: {inner.words}}}"
    return replace(inner, words=words.strip(), is_collection=True, is_duration=False)


def _limit(marks: list[Any], name: str) -> Any:
    """The outermost, which narrows those within it."""
    return next((getattr(it, name) for it in reversed(marks) if hasattr(it, name)), None)


def _bounds(marks: list[Any], is_duration: bool) -> str:
    def said(bound: float) -> str:
        return written(bound, is_duration=True) if is_duration and bound else f"{bound:,.10g}"

    if (longest := _limit(marks, "max_length")) is not None:
        return f", up to {longest} characters"
    above, least, most = (_limit(marks, it) for it in ("gt", "ge", "le"))
    has_most = most is not None and most < (LONGEST_S if is_duration else VAST)
    if above is not None:
        return f", over {said(above)}" + (f" and up to {said(most)}" if has_most else "")
    if has_most:
        return f", {said(least)} to {said(most)}"
    if least is None or least <= -VAST or (is_duration and least == 0):
        return ""
    return f", {said(least)} or more"
