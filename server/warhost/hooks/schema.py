"""Hooks, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from warhost.agents.facts import Fact
from warhost.agents.schema import BarkName
from warhost.core.errors import MistakesError
from warhost.core.schema import Label, Seconds, Several, Spec, names_a
from warhost.hooks.tables import Doing
from warhost.rules.schema import Expression, RuleSet
from warhost.story.schema import BarkPhrase, Bulletin
from warhost.world.arms_schema import AbilityName, EffectName, Sight
from warhost.world.schema import PlaceName

MOST_DEEDS = 32
# The key by which each event can be narrowed, and whether it must be.
NARROWED_BY = {
    "entered": ("place", True),
    "left": ("place", True),
    "began": ("action", False),
    "used": ("ability", False),
    "interrupted": ("ability", False),
    "phase": ("phase", False),
    "flagged": ("flag", False),
}

FlagName = Annotated[str, names_a("flag")]
ReserveName = Annotated[str, names_a("reserve")]


class DeedSpec(Spec):
    spawn: ReserveName | None = None
    """Brings out one copy of this reserve of whom none is alive, if there is one."""
    dismiss: ReserveName | None = None
    """Removes this reserve's living, or those `within` reach, with no death."""
    news: Bulletin | None = None
    """Tells every player, four different ones a tick at most. An NPC is named as "the wolf"."""
    set: Label | None = None
    """Sets a flag. An NPC's last for its life, and a player's until they leave."""
    clear: FlagName | None = None
    """Clears a flag."""
    morale: Expression | None = None
    """Adds to `morale_shift`."""
    health: Expression | None = None
    """Sets health, as a share of the full. It cannot kill."""
    apply: EffectName | None = None
    """Applies a timed effect."""
    bark: BarkName | None = None
    """Speaks in its voice for this occasion, if it is not too soon."""
    say: BarkPhrase | None = None
    """Says just this, always."""
    to: Literal["self", "target", "squad", "allies", "enemies", "world"] = "self"
    """Whom any deed from `set` down is done to. A flag on the `world` is everyone's."""
    within: Sight | None = None
    """How near the event the `squad`, `allies`, `enemies` or dismissed must be."""
    here: bool = False
    """With `spawn`: at the event, and not at the reserve's own place."""

    @property
    def doing(self) -> Doing:
        return self._given()[0]

    def _given(self) -> list[Doing]:
        return [it for it in Doing if getattr(self, it.name.lower()) is not None]

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if len(self._given()) != 1:
            raise ValueError(f"a deed is one of {', '.join(it.name.lower() for it in Doing)}")
        if self.here and not self.spawn:
            raise MistakesError({"here": "only `spawn` takes this"})
        if self.to != "self" and self.doing < Doing.SET:
            raise MistakesError({"to": f"`{self.doing.name.lower()}` is not done to anyone"})
        if self.to == "world" and self.doing not in (Doing.SET, Doing.CLEAR):
            raise MistakesError({"to": "only flags can be set on the world"})
        if self.to in ("squad", "allies", "enemies") and self.within is None:
            raise MistakesError({"to": f"`{self.to}` needs `within`, in metres"})
        return self


def _one_or_more(value: object) -> object:
    return [value] if isinstance(value, dict) else value


class HookSpec(RuleSet):
    """Waits for an event, and if its condition holds, does its deeds."""

    FACTS = Fact

    on: Literal[
        "spawned",
        "died",
        "killed",
        "hurt",
        "used",
        "interrupted",
        "fight_began",
        "fight_ended",
        "retreated",
        "began",
        "phase",
        "reset",
        "entered",
        "left",
        "flagged",
    ]
    """The event."""
    who: Several[Annotated[str, names_a("archetype or faction")]] = Field([])
    """What its subject may be. Else anyone."""
    place: PlaceName | None = None
    """The place that is `entered` or `left`. Those events need it."""
    action: Annotated[str, names_a("action")] | None = None
    """Narrows `began` to this action."""
    ability: AbilityName | None = None
    """Narrows `used` or `interrupted` to this ability."""
    phase: Annotated[str, names_a("phase")] | None = None
    """Narrows `phase` to this one."""
    flag: FlagName | None = None
    """Narrows `flagged` to this flag."""
    when: Expression = True
    """The condition, about the subject. Its target is the event's other party."""
    cooldown: Seconds = 0
    """How long the hook then rests, for everyone."""
    do: Annotated[
        list[DeedSpec], Field(min_length=1, max_length=MOST_DEEDS), BeforeValidator(_one_or_more)
    ]
    """One deed, or a list."""

    @model_validator(mode="after")
    def _is_narrowed_as_its_event_can_be(self) -> Self:
        key, needed = NARROWED_BY.get(self.on, ("", False))
        for other in {it for it, _ in NARROWED_BY.values()} - {key}:
            if getattr(self, other) is not None:
                raise MistakesError({other: f"`on: {self.on}` is not about one"})
        if needed and getattr(self, key) is None:
            raise ValueError(f"`on: {self.on}` needs a `{key}`")
        return self
