"""What a tactics `learns`, as a world file writes it."""

from typing import Annotated, Literal

from pydantic import Field

from warhost.core.schema import Count, Label, Seconds, Share, Spec
from warhost.rules.schema import Expression

MOST_QUESTIONS = 12
MOST_REMEMBERED = 200  # fights
DEEPEST = 4


class LoreSpec(Spec):
    against: Literal["players", "anyone"]
    questions: Annotated[dict[Label, Expression], Field(max_length=MOST_QUESTIONS)]
    depth: Annotated[Count, Field(le=DEEPEST)]
    asks_after: Seconds
    judges_after: Annotated[Seconds, Field(ge=1)]
    remembers: Annotated[Count, Field(ge=10, le=MOST_REMEMBERED)]
    explores: Share
