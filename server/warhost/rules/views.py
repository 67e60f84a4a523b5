"""Facts that plain Python answers: each is a method, declared where it is worked out."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from numpy.typing import ArrayLike

from warhost.core.records import Floats
from warhost.rules.facts import Facts
from warhost.rules.program import Rulebook
from warhost.rules.weighing import weigh

Method = TypeVar("Method", bound=Callable[..., ArrayLike])


def fact(unit: str, meaning: str, takes: str = "") -> Callable[[Method], Method]:
    """Offer a method to rules. With `takes`, it is passed the index of a name of that kind."""

    def declare(method: Method) -> Method:
        vars(method)["declared"] = unit, meaning, takes
        return method

    return declare


class View:
    """Some things being judged, a column each. A fact gives one value, or one for each."""

    FACTS: ClassVar[type[Facts]]
    columns: int

    def __init_subclass__(cls) -> None:
        declared = {
            name.upper(): method.declared
            for ancestor in reversed(cls.__mro__)
            for name, method in vars(ancestor).items()
            if hasattr(method, "declared")
        }
        cls.FACTS = Facts(cls.__name__, declared)  # type: ignore[arg-type, assignment]

    def look_up(self, fact: Facts, argument: int) -> Any:
        """Each is worked out once, so a view is of one moment."""
        answers, key = self._answers, (fact.word, argument)
        if key not in answers:
            method = getattr(self, fact.word)
            answers[key] = method(argument) if fact.takes else method()
        return answers[key]

    @cached_property
    def _answers(self) -> dict[tuple[str, int], Any]:
        return {}

    def weigh(self, book: Rulebook, program: int) -> Floats:
        """A program's weights, as [option, column]."""
        return weigh(book, book.programs[program], self.FACTS, self.look_up, self.columns)
