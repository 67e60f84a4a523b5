"""What an archetype learns, as a world file writes it."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from warhost.agents.facts import Fact
from warhost.core.errors import MistakesError
from warhost.core.schema import Count, Number, Seconds, Spec, names_a, none_if
from warhost.rules.parser import Source
from warhost.rules.schema import formula_over
from warhost.world.qualities import MOST_LEARNT

Formula = Annotated[Source, formula_over(Fact)]


class Reach(Spec):
    least: Number
    """The lowest that the stat may become."""
    most: Number
    """The highest."""
    step: Annotated[Number, Field(gt=0)]
    """Its first change."""

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.most <= self.least:
            raise MistakesError({"most": "this must be more than `least`"})
        if np.float32(self.most) == np.float32(self.least):
            raise MistakesError({"most": "this is too close to `least` to be told from it"})
        return self


class LessonSpec(Spec):
    stats: Annotated[
        dict[Annotated[str, names_a("stat")], Reach], Field(min_length=1, max_length=MOST_LEARNT)
    ]
    """The stats that it varies."""
    error: Formula
    """What it makes smaller. `health_lost`, `harm_done` and `shot_distance` are there for this."""
    every: Annotated[Seconds | None, none_if("shot")]
    """How long a try lasts, while it has one target; or each shot that `lobs` or `misses`."""
    enough: Number | None = None
    """An error at which it stops changing anything."""
    patience: Annotated[Count, Field(ge=2, le=1000)]
    """Tries without a new best, after which it starts again somewhere quite else."""
    wants: Formula | None = None
    """What it is after, such as `target_distance`. A change of over `enough` sets it out afresh."""
    gets: Formula | None = None
    """What a try came to. Of eight remembered, it sets out from the nearest to what it `wants`."""

    @model_validator(mode="after")
    def _knows_what_it_remembers_for(self) -> Self:
        if self.gets is not None and self.wants is None:
            raise MistakesError({"gets": "this needs `wants`, to be compared with"})
        if self.wants is not None and self.enough is None:
            raise MistakesError({"wants": "this needs `enough`, to tell when it has changed"})
        return self
