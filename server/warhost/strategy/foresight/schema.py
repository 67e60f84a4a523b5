"""A strategy's `foresight`, as a world file writes it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warhost.core.errors import MistakesError
from warhost.core.schema import Count, Label, Seconds, Several, Spec
from warhost.rules.schema import Expression

LONGEST_HORIZON_S = 600
MOST_EFFORT = 1_000_000


class ForesightSpec(Spec):
    search: Literal["mcts", "ahtn"] | None = None
    goals: Several[Label] = Field([])
    horizon: Annotated[Seconds, Field(ge=10, le=LONGEST_HORIZON_S)]
    reacts: Seconds
    effort: Annotated[Count, Field(ge=1, le=MOST_EFFORT)]
    caution: Expression
    expects: Expression
    site_worth: Expression
    inertia: Expression

    @property
    def directs(self) -> list[str]:
        return self.goals if self.search else []

    @model_validator(mode="after")
    def _has_something_to_direct(self) -> Self:
        if self.search and not self.goals:
            raise MistakesError({"search": "this needs `goals`, the names of those it directs"})
        return self
