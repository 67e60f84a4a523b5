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
    """What the NPC does. An action needs this or `steps`."""
    pace: Share = 1
    """Its share of full speed."""
    radius: Metres | None = None
    """How far from home to `wander`, or how far off to `seek_help`."""
    distance: Sight | None = None
    """How near it goes to its target, patient or clue. For a target or patient, else its reach."""
    field: ZoneFormula | None = None
    """The formula whose slope `climb` walks up."""
    ability: AbilityName | None = None
    """It uses this ability once."""
    special: bool = False
    """It uses the first harmful special ability that is ready."""
    strikes: bool = False
    """It hits its target on the way."""
    heals: bool = False
    """It heals its patient on the way."""
    lasts: Seconds = 0
    """It keeps on this long though `allow` has lapsed. With an ability, it then gives up."""
    shows: Label | None = None
    """The intent that clients see. Else the action's name, or the order being obeyed."""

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
    """How near to where the action began they must be. They do not pass the call on."""
    after: Seconds = 0
    """How long into the action the call comes."""


class ActionSpec(Option, StepSpec):
    steps: Annotated[list[StepSpec], Field(max_length=MOST_STEPS)] = Field([])
    """A sequence to take in order, in place of `do`. Each step needs `do` and `lasts`."""
    retreats: bool = False
    """Others count it as out of the fight."""
    surrenders: bool = False
    """Others count it as having given up."""
    under: EffectName | None = None
    """A timed effect that holds while the action does."""
    bark: BarkName | None = None
    """An occasion that its voice may have words for."""
    calls: CallSpec | None = None
    """Allies learn of its target. `seek_help` needs this."""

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
    """The phase ends when this holds."""
    then: Label | None = None
    """The phase that follows. Else the next one written."""


class BrainSpec(RuleSet, Choice):
    """How an NPC picks its target and its action."""

    FACTS = Fact

    think: Seconds
    """How often it looks around and decides."""
    calm_after: Seconds
    """An engagement, and its `nerve` and `whim`, end after this long with no enemy seen."""
    memory: Seconds = 0
    """How long it keeps clues and a threat table. With 0 it knows only what it sees."""
    composure: Seconds
    """The time in which a shift of morale halves."""
    nerve_lasts: Annotated[Seconds | None, none_if("engagement")] = None
    """How long one draw of `nerve` stands. Else for the engagement."""
    targets: Ranking | None = None
    """One option, weighed for each enemy. A brain that attacks needs it."""
    patients: Ranking | None = None
    """One option, weighed for each hurt ally. A brain that heals needs it."""
    phases: Annotated[dict[Label, PhaseSpec], Field(max_length=MOST_OPTIONS)] = Field({})
    """The stages of a fight, which rules read as `in_phase`. It starts in the first."""
    actions: Annotated[dict[Label, ActionSpec], Field(max_length=MOST_OPTIONS)] = Field({})
    """The options, of which it takes one at each think."""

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
    """A cast of mind. Each newborn NPC takes one of its archetype's, at random by weight."""

    FACTS = BirthFact

    flags: Several[Label] = Field([])
    """Flags that it sets, for `has_flag`."""
    stats: dict[Label, Number] = Field({})
    """Added to the archetype's stats."""
    voice: VoiceName | None = None
    """In place of the archetype's voice."""


class MindSpec(Spec):
    """An archetype's share of this tier."""

    brain: Annotated[str, names_a("brain")]
    """How it decides."""
    sight: Sight
    """How far it sees, unless a wall is in the way."""
    hearing: Sight
    """How far off it hears a blow land, through walls, if its brain has a `memory`."""
    personalities: Several[Annotated[str, names_a("personality")]] = Field([])
    """Those that it may be born with."""
    voice: VoiceName | None = None
    """Whose barks it speaks."""
    learns: LessonSpec | None = None
    """Stats that each NPC improves by trial and error."""
