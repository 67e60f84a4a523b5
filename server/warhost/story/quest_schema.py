"""Quests, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warhost.core.errors import MistakesError
from warhost.core.schema import (
    Amount,
    Label,
    Metres,
    Number,
    Seconds,
    Several,
    Share,
    Spec,
    names_a,
)
from warhost.rules.schema import Expression, Option, RuleSet
from warhost.story.facts import TaleView
from warhost.story.schema import Kinds, TalePhrase
from warhost.story.tales import WITH_MEMBERS

Aim = Literal["defeat", "drive_off", "clear", "scout", "escort", "avoid"]
Layer = Annotated[str, names_a("layer")]
Span = Annotated[Seconds, Field(gt=0, le=86400)]

FOLLOWING_AIMS = ("defeat", "drive_off", "escort", "avoid")  # the rest are about a spot


class OutcomeSpec(Spec):
    """What a quest does to the world, the first time that anyone completes it."""

    clears: Several[Layer] = Field([])
    """Influence layers to wipe around the spot."""
    marks: dict[Layer, Amount] = Field({})
    """Amounts to add to layers there, as the players. One that no rule reads is left alone."""
    supplies: dict[Annotated[str, names_a("resource")], Amount] = Field({})
    """Resources for the giver's faction."""


class QuestSpec(RuleSet, Option):
    """An offer that a giver makes of a tale. A giver keeps their five weightiest."""

    FACTS = TaleView.FACTS

    on: Kinds
    """The kinds of tale that it is offered for."""
    aim: Aim
    """What the holder must do."""
    title: TalePhrase
    """Its name for players."""
    text: TalePhrase
    """What the giver says."""
    deed: TalePhrase | None = None
    """What was done. With this, the first to complete it are in the news, eight at most by name."""
    offered_for: Span
    """How long the offer stands."""
    lasts: Span
    """How long a holder has."""
    takes: Seconds
    """How long a holder must keep at `clear`, `scout`, `escort` or `avoid`."""
    radius: Annotated[Metres, Field(gt=0)]
    """How near or far the aim asks them, or the targets, to be."""
    share: Annotated[Share, Field(gt=0)]
    """The share of the targets that must die."""
    credit: Share
    """The share of the targets' health that holders and their parties must have dealt."""
    shared_within: Metres
    """How near the marker or the last blow a holder must be at the end."""
    needs_reputation: Number
    """The least that a player must have with the giver's faction."""
    difficulty: Expression
    """Shown to players. `match` is how many would be an even match for what was seen."""
    reputation: Expression
    """What it earns with the giver's faction, rounded."""
    reward: Annotated[dict[Label, Expression], Field(max_length=32)] = Field({})
    """Amounts for the holder's purse, rounded."""
    then: OutcomeSpec = Field(default_factory=OutcomeSpec.model_construct)
    """What its first completion does to the world."""

    @model_validator(mode="after")
    def _can_be_done(self) -> Self:
        lifeless = [it for it in self.on if it not in WITH_MEMBERS]
        if lifeless and self.aim in FOLLOWING_AIMS:
            raise MistakesError({"on": f"`{lifeless[0]}` leaves nobody to {self.aim}"})
        if self.takes >= self.lasts:
            raise MistakesError({"takes": "this must be less than `lasts`"})
        return self
