"""The one construct that every choice is written in: allow, weight, modifiers, then a pick."""

from contextlib import suppress
from dataclasses import dataclass
from keyword import iskeyword
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    ModelWrapValidatorHandler,
    PlainValidator,
    ValidationInfo,
    model_validator,
)

from warhost.core.errors import MistakesError
from warhost.core.schema import Names, Seconds, Spec
from warhost.rules.facts import Facts
from warhost.rules.parser import BrokenValueError, Scope, Source
from warhost.rules.terms import RuleError

MOST_OPTIONS = 200


def _source(value: object) -> Source:
    if not isinstance(value, Source):
        raise ValueError("expected a number or an expression")
    return value


def _checked(value: object, info: ValidationInfo) -> Source:
    assert isinstance(info.context, Names)
    with suppress(BrokenValueError):  # reported at the value's own line
        info.context.scope.term(_source(value))
    return _source(value)


def _checked_values(values: Any, info: ValidationInfo) -> dict[str, Source]:
    assert isinstance(info.context, Names)
    if not isinstance(values, dict):
        raise ValueError("expected names with their expressions")
    mistakes = {}
    for name, value in values.items():
        try:
            if not name.isidentifier() or iskeyword(name):
                raise RuleError("a value's name must be one word, such as near_base")
            _source(value)
            info.context.scope.value(name)
        except BrokenValueError:
            pass
        except ValueError as error:
            mistakes[name] = str(error)
    if mistakes:
        raise MistakesError(mistakes)
    return values


@dataclass(frozen=True, kw_only=True)
class FormulaCheck(PlainValidator):
    facts: type[Facts]


def formula_over(facts: type[Facts]) -> FormulaCheck:
    """Marks a lone expression, which has these facts and no named values."""

    def check(value: object, info: ValidationInfo) -> Source:
        assert isinstance(info.context, Names)
        Scope(facts, {}, info.context).term(_source(value))
        return _source(value)

    return FormulaCheck(check, facts=facts)


Expression = Annotated[Source, PlainValidator(_checked)]


class Modifier(Spec):
    when: Expression = True
    """It applies only while this holds."""
    add: Expression | None = None
    """Added to the weight."""
    factor: Expression | None = None
    """Then multiplies the weight."""


def _has_an_effect(modifier: Modifier) -> Modifier:
    if modifier.add is None and modifier.factor is None:
        raise ValueError("a modifier needs a `factor` or an `add`")
    return modifier


class Option(Spec):
    allow: Expression = True
    """It can be chosen only while this holds."""
    weight: Expression = 1
    """How good a choice it is. At 0 or less it is never chosen."""
    modifiers: list[Annotated[Modifier, AfterValidator(_has_an_effect)]] = Field([])
    """Changes to the weight, applied in order."""


class Choice(Spec):
    """How one of several weights is chosen."""

    pick: Literal["best", "weighted", "shares"] = "best"
    """The heaviest; at random, in proportion to weight; or by position among its fellows."""
    hold: Seconds = 0
    """How long the draw of `pick: weighted` is kept."""


class Ranking(Option, Choice):
    """One option, weighed for each of several candidates."""


class RuleSet(Spec):
    """An entry whose expressions share one tier's facts and its own named values."""

    FACTS: ClassVar[type[Facts]]

    values: Annotated[dict[str, Source], PlainValidator(_checked_values)] = Field({})
    """Named parts of a calculation, in any order, for the entry's expressions to use."""

    @model_validator(mode="wrap")
    @classmethod
    def _in_scope(
        cls, data: Any, validate: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        assert isinstance(info.context, Names)
        values = data.get("values") if isinstance(data, dict) else None
        sources = {
            name: value if isinstance(value, Source) else 0
            for name, value in (values.items() if isinstance(values, dict) else ())
        }
        outer, info.context.scope = info.context.scope, Scope(cls.FACTS, sources, info.context)
        try:
            return validate(data)
        finally:
            info.context.scope = outer  # one rule set may hold another
