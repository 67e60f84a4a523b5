"""How a tier declares the facts that it offers to rules."""

from enum import IntEnum
from functools import cache, cached_property
from typing import Any, Self


class Facts(IntEnum):
    """Subclass with a member per fact: `HEALTH = "0..1", "Own health, as a share of the full"`.

    A third item makes the fact a function of a name, and says which kind: `"trait"` gives
    `has_trait(berserker)`, and `"group, place"` takes two.

    Validation, the compiler and the reference page all read this.
    """

    unit: str
    meaning: str
    takes: tuple[str, ...]

    def __new__(cls, unit: str, meaning: str, takes: str = "") -> Self:
        fact = int.__new__(cls, len(cls.__members__))
        fact._value_ = int(fact)
        fact.unit, fact.meaning, fact.takes = unit, meaning, tuple(filter(None, takes.split(", ")))
        return fact

    @cached_property
    def word(self) -> str:
        return self.name.lower()

    def __str__(self) -> str:
        return f"{self.word}({', '.join(self.takes)})" if self.takes else self.word


@cache
def members_of(facts: type[Facts]) -> list[Any]:
    """By number."""
    return list(facts)


def include(declaring: dict[str, Any], facts: type[Facts], about: str = "") -> None:
    """Call it with `vars()` in a class body, to declare another set's facts there, in order.

    With `about="target"`, `health` becomes `target_health`.
    """
    for fact in facts:
        name = f"{about.upper()}_{fact.name}" if about else fact.name
        meaning = f"The {about}'s `{fact.word}`" if about else fact.meaning
        declaring[name] = fact.unit, meaning, ", ".join(fact.takes)
