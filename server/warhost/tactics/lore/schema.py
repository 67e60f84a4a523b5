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
    """Whose fights it learns from."""
    questions: Annotated[dict[Label, Expression], Field(max_length=MOST_QUESTIONS)]
    """What it may ask about an enemy, over the squad's facts and the tactics' `values`."""
    depth: Annotated[Count, Field(le=DEEPEST)]
    """The most questions in a row."""
    asks_after: Seconds
    """How far into a fight it sizes the enemy up."""
    judges_after: Annotated[Seconds, Field(ge=1)]
    """A fight that lasts so long is scored, and goes on as a new one."""
    remembers: Annotated[Count, Field(ge=10, le=MOST_REMEMBERED)]
    """Fights. One's weight halves with each third of so many that follow it."""
    explores: Share
    """The least chance of favouring the play that it knows least about."""
