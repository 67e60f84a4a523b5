"""Building blocks for the content schema that each tier declares.

Names and expressions are checked while the schema validates, against the `Names` passed as its
context, so that one pass finds every mistake in a world.

The docstring under each field is its help, in editors and in docs/reference.md. It costs nothing at
start-up, since only `lab/keys.py` reads it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationInfo,
    model_validator,
)

from warhost.core.errors import unknown_name
from warhost_protocol.durations import in_seconds

TICKS_PER_S = 20
TICK_S = 1 / TICKS_PER_S
LONGEST_S = 365 * 86400
LONGEST_LABEL = 100


class Names:
    """What a world defines, by kind, each numbered in the order given."""

    def __init__(self, known: Mapping[str, Iterable[str]], unchecked: Collection[str] = ()) -> None:
        self.known = {
            kind: {name: index for index, name in enumerate(dict.fromkeys(names))}
            for kind, names in known.items()
        }
        self._listed = {kind: list(names) for kind, names in self.known.items()}
        self.unchecked = unchecked  # kinds whose source failed to load, and is reported already
        self.scope: Any = None  # the rule scope of the entry being validated
        self.stray_keys: list[tuple[Any, str, str]] = []  # mapping, key and complaint

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"scope": None}  # it is of no use once validation is over

    def check(self, kind: str, name: str) -> str:
        if kind not in self.unchecked and name not in self.known[kind]:
            raise ValueError(unknown_name(kind, name, self.known[kind]))
        return name

    def index(self, kind: str, name: str | None) -> int:
        """The number of `name`, or -1 for none."""
        return -1 if name is None else self.known[kind][name]

    def packed(self, kinds: Sequence[str], names: Sequence[str]) -> int:
        """Several names as one number. For one name, it is that name's index."""
        number = 0
        for kind, name in zip(reversed(kinds), reversed(names), strict=True):
            number = number * len(self.known[kind]) + self.known[kind][name]
        return number

    def unpacked(self, kinds: Sequence[str], number: int) -> list[str]:
        names = []
        for kind in kinds:
            number, index = divmod(number, len(self.known[kind]))
            names.append(self.name(kind, index))
        return names

    def name(self, kind: str, index: int) -> str:
        return self._listed[kind][index]

    def of(self, kind: str) -> list[str]:
        return list(self.known[kind])


class Spec(BaseModel):
    """An entry of a world file."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, strict=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _without_strays(cls, data: Any, info: ValidationInfo) -> Any:
        """Set unknown keys aside, so that the rest of the entry is still checked in full."""
        if not isinstance(data, dict):
            return data
        assert isinstance(info.context, Names)
        keys = {field.alias or name for name, field in cls.model_fields.items()}
        for key in data.keys() - keys:
            info.context.stray_keys.append((data, key, unknown_name("key", key, keys)))
        return {key: value for key, value in data.items() if key in keys}


class ShownSpec(Spec):
    """An entry that game clients draw."""

    client: dict[str, JsonValue] = Field({})
    """Anything of your own, such as `{sprite: orc.png}`. It is sent to every player as it is."""


@dataclass(frozen=True, kw_only=True)
class NameCheck(AfterValidator):
    kind: str


def names_a(kind: str) -> NameCheck:
    """Marks a string as the name of something that the world defines."""

    def check(name: str, info: ValidationInfo) -> str:
        assert isinstance(info.context, Names)
        return info.context.check(kind, name)

    return NameCheck(check, kind=kind)


def ticks(seconds: float) -> int:
    """Whole ticks, and at least one: nothing repeats faster than the tick."""
    return max(1, round(seconds * TICKS_PER_S))


def _whole(value: object) -> object:
    """Strict mode is there to refuse `true` and `"6"` as a count, but `6.0` is fine."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


@dataclass(frozen=True, kw_only=True)
class WordForNone(BeforeValidator):
    word: str


def none_if(word: str) -> WordForNone:
    """Lets a word stand for the absence of a value, as in `respawn: never`."""
    return WordForNone(lambda value: None if value == word else value, word=word)


def listed(value: object) -> object:
    """Lets `hostile_to: players` stand for `hostile_to: [players]`."""
    return [value] if isinstance(value, str) else value


Item = TypeVar("Item")

Seconds = Annotated[float, Field(ge=0, le=LONGEST_S), BeforeValidator(in_seconds)]
Count = Annotated[int, Field(ge=0), BeforeValidator(_whole)]
Metres = Annotated[float, Field(ge=0, le=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=0, le=1e9)]
Number = Annotated[float, Field(ge=-1e9, le=1e9)]
Label = Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL)]
Several = Annotated[list[Item], BeforeValidator(listed)]
