"""Brains, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warhost.agents.facts import Fact
from warhost.core.schema import Label, Metres, Seconds, Share, Spec, names_a, none_if
from warhost.rules.schema import MOST_OPTIONS, Choice, Option, Ranking, RuleSet
from warhost.world.schema import Sight, ZoneFormula


class ActionSpec(Option):
    do: Literal[
        "stand", "wander", "attack", "heal", "flee", "fall_back", "take_cover", "climb", "obey"
    ]
    pace: Share = 1
    radius: Metres | None = None
    field: ZoneFormula | None = None
    retreats: bool = False
    strikes: bool = False
    shows: Label | None = None

    @model_validator(mode="after")
    def _has_what_its_verb_needs(self) -> Self:
        if self.do == "wander" and self.radius is None:
            raise ValueError("`do: wander` needs a `radius`, in metres from home")
        if self.do == "climb" and self.field is None:
            raise ValueError("`do: climb` needs a `field`, such as influence(food)")
        return self


class BrainSpec(RuleSet, Choice):
    FACTS = Fact

    think: Seconds
    calm_after: Seconds
    nerve_lasts: Annotated[Seconds | None, none_if("engagement")] = None
    targets: Ranking | None = None
    patients: Ranking | None = None
    actions: Annotated[dict[Label, ActionSpec], Field(max_length=MOST_OPTIONS)] = Field({})

    @model_validator(mode="after")
    def _can_choose_whom(self) -> Self:
        verbs = {action.do for action in self.actions.values()}
        for verb, key in (("attack", "targets"), ("heal", "patients")):
            if verb in verbs and getattr(self, key) is None:
                example = f"{key}: {{weight: 1 / (1 + target_distance)}}"
                raise ValueError(f"to `do: {verb}`, a brain must choose whom; add `{example}`")
        return self


class MindSpec(Spec):
    """An archetype's share of this tier."""

    brain: Annotated[str, names_a("brain")]
    sight: Sight
