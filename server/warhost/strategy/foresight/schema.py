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
    """Which search it uses. With none, it has no foresight."""
    goals: Several[Label] = Field([])
    """The names of the goals that it directs."""
    horizon: Annotated[Seconds, Field(ge=10, le=LONGEST_HORIZON_S)]
    """How far ahead it plays."""
    reacts: Seconds
    """For `ahtn`: how long the enemy takes to reply."""
    effort: Annotated[Count, Field(ge=1, le=MOST_EFFORT)]
    """Steps of one army that a search may play."""
    caution: Expression
    """How many times weaker its own armies count if they meet the enemy on the march."""
    expects: Expression
    """The least that it takes the enemy's whole strength to be, unless it cheats by sight."""
    site_worth: Expression
    """What a site of `worth` 1 is worth, in strength."""
    inertia: Expression
    """The share of a detachment's strength by which another goal must be better, scaled by the
    goals' weights."""

    @property
    def directs(self) -> list[str]:
        return self.goals if self.search else []

    @model_validator(mode="after")
    def _has_something_to_direct(self) -> Self:
        if self.search and not self.goals:
            raise MistakesError({"search": "this needs `goals`, the names of those it directs"})
        return self
