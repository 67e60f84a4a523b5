"""Brains and personalities, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warhost.agents.facts import Fact
from warhost.agents.learning.schema import LessonSpec
from warhost.core.errors import MistakesError, unknown_name
from warhost.core.schema import (
    Label,
    Metres,
    Number,
    Seconds,
    Several,
    Share,
    Spec,
    names_a,
    none_if,
)
from warhost.rules.facts import Facts
from warhost.rules.schema import MOST_OPTIONS, Choice, Expression, Option, Ranking, RuleSet
from warhost.world.arms_schema import AbilityName, EffectName, Sight
from warhost.world.schema import ZoneFormula

MOST_STEPS = 32

BarkName = Annotated[str, names_a("bark")]
VoiceName = Annotated[str, names_a("voice")]
Do = Literal[
    "stand",
    "wander",
    "go_home",
    "attack",
    "heal",
    "keep_distance",
    "flee",
    "fall_back",
    "take_cover",
    "investigate",
    "avoid",
    "seek_help",
    "climb",
    "obey",
    "reset",
]
NEEDS = {
    "wander": ("radius", "in metres from home"),
    "seek_help": ("radius", "within which it looks for an ally"),
    "climb": ("field", "such as influence(food)"),
}


class StepSpec(Spec):
    do: Do | None = None
    pace: Share = 1
    radius: Metres | None = None
    distance: Sight | None = None
    field: ZoneFormula | None = None
    ability: AbilityName | None = None
    special: bool = False
    strikes: bool = False
    heals: bool = False
    lasts: Seconds = 0
    shows: Label | None = None

    @model_validator(mode="after")
    def _has_what_its_verb_needs(self) -> Self:
        key, meaning = NEEDS.get(self.do or "", ("pace", ""))
        if getattr(self, key) is None:
            raise ValueError(f"`do: {self.do}` needs a `{key}`, {meaning}")
        if self.ability and self.special:
            raise ValueError("name an `ability`, or say `special: true` for any; not both")
        return self


class CallSpec(Spec):
    within: Annotated[Sight, Field(gt=0)]
    after: Seconds = 0


class ActionSpec(Option, StepSpec):
    steps: Annotated[list[StepSpec], Field(max_length=MOST_STEPS)] = Field([])
    retreats: bool = False
    surrenders: bool = False
    under: EffectName | None = None
    bark: BarkName | None = None
    calls: CallSpec | None = None

    @property
    def sequence(self) -> list[StepSpec]:
        return self.steps or [self]

    @model_validator(mode="after")
    def _says_what_to_do(self) -> Self:
        if not self.steps and self.do is None:
            raise ValueError("`do` is missing; or give `steps`, for a sequence")
        misplaced = self.model_fields_set & (StepSpec.model_fields.keys() - {"shows"})
        if self.steps and misplaced:
            raise MistakesError(dict.fromkeys(misplaced, "with `steps`, this goes in each step"))
        for number, step in enumerate(self.steps, start=1):
            if step.do is None or not step.lasts:
                raise MistakesError(
                    {"steps": f"step {number} needs a `do`, and a time that it `lasts`"}
                )
        if self.calls is None and any(step.do == "seek_help" for step in self.sequence):
            raise ValueError("`do: seek_help` needs `calls`, such as {within: 10}")
        return self


class PhaseSpec(Spec):
    until: Expression = False
    then: Label | None = None


class BrainSpec(RuleSet, Choice):
    FACTS = Fact

    think: Seconds
    calm_after: Seconds
    memory: Seconds = 0
    composure: Seconds
    nerve_lasts: Annotated[Seconds | None, none_if("engagement")] = None
    targets: Ranking | None = None
    patients: Ranking | None = None
    phases: Annotated[dict[Label, PhaseSpec], Field(max_length=MOST_OPTIONS)] = Field({})
    actions: Annotated[dict[Label, ActionSpec], Field(max_length=MOST_OPTIONS)] = Field({})

    @model_validator(mode="after")
    def _has_what_its_actions_need(self) -> Self:
        verbs = {step.do for action in self.actions.values() for step in action.sequence}
        for verb, key in (
            ("attack", "targets"),
            ("keep_distance", "targets"),
            ("heal", "patients"),
        ):
            if verb in verbs and getattr(self, key) is None:
                example = f"{key}: {{weight: 1 / (1 + target_distance)}}"
                raise ValueError(f"to `do: {verb}`, a brain must choose whom; add `{example}`")
        for verb in ("investigate", "avoid"):
            if verb in verbs and not self.memory:
                raise ValueError(f"to `do: {verb}`, a brain needs a `memory`, such as 20s")
        return self

    @model_validator(mode="after")
    def _has_its_phases(self) -> Self:
        for phase in self.phases.values():
            if phase.then is not None and phase.then not in self.phases:
                raise MistakesError({"phases": unknown_name("phase", phase.then, self.phases)})
        if self.phases:
            name, last = list(self.phases.items())[-1]
            if last.until is not False and last.then is None:
                raise MistakesError({"phases": f"{name!r} is the last, so `until` needs a `then`"})
        return self


class BirthFact(Facts):
    HAS_TRAIT = "true/false", "Its archetype or faction has this trait", "trait"
    STAT = "number", "One of its archetype's `stats`", "stat"


class PersonalitySpec(RuleSet, Option):
    FACTS = BirthFact

    flags: Several[Label] = Field([])
    stats: dict[Label, Number] = Field({})
    voice: VoiceName | None = None


class MindSpec(Spec):
    """An archetype's share of this tier."""

    brain: Annotated[str, names_a("brain")]
    sight: Sight
    hearing: Sight
    personalities: Several[Annotated[str, names_a("personality")]] = Field([])
    voice: VoiceName | None = None
    learns: LessonSpec | None = None
