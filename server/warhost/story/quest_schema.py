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
    marks: dict[Layer, Amount] = Field({})
    supplies: dict[Annotated[str, names_a("resource")], Amount] = Field({})


class QuestSpec(RuleSet, Option):
    FACTS = TaleView.FACTS

    on: Kinds
    aim: Aim
    title: TalePhrase
    text: TalePhrase
    deed: TalePhrase | None = None
    offered_for: Span
    lasts: Span
    takes: Seconds
    radius: Annotated[Metres, Field(gt=0)]
    share: Annotated[Share, Field(gt=0)]
    credit: Share
    shared_within: Metres
    needs_reputation: Number
    difficulty: Expression
    reputation: Expression
    reward: Annotated[dict[Label, Expression], Field(max_length=32)] = Field({})
    then: OutcomeSpec = Field(default_factory=OutcomeSpec.model_construct)

    @model_validator(mode="after")
    def _can_be_done(self) -> Self:
        lifeless = [it for it in self.on if it not in WITH_MEMBERS]
        if lifeless and self.aim in FOLLOWING_AIMS:
            raise MistakesError({"on": f"`{lifeless[0]}` leaves nobody to {self.aim}"})
        if self.takes >= self.lasts:
            raise MistakesError({"takes": "this must be less than `lasts`"})
        return self
