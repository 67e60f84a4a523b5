"""Abilities and timed effects, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from warhost.core.errors import MistakesError
from warhost.core.schema import Amount, Seconds, Several, Share, ShownSpec, Spec, names_a
from warhost.rules.parser import Source
from warhost.rules.schema import formula_over
from warhost.world.abilities import MOST_APPLIED
from warhost.world.formulas import LARGEST_AMOUNT, BlowFact

AbilityName = Annotated[str, names_a("ability")]
EffectName = Annotated[str, names_a("effect")]
Sight = Annotated[float, Field(ge=0, le=200)]
Factor = Annotated[float, Field(ge=0, le=1000)]


def _in_bounds(amount: Source) -> Source:
    if isinstance(amount, bool) or not (isinstance(amount, str) or 0 <= amount <= LARGEST_AMOUNT):
        raise ValueError(f"expected a formula, or a number from 0 to {LARGEST_AMOUNT:g}")
    return amount


BlowFormula = Annotated[Source, formula_over(BlowFact), AfterValidator(_in_bounds)]


class AreaSpec(Spec):
    radius: Annotated[Sight, Field(gt=0)]
    """Its size."""
    around: Literal["target", "self"] = "target"
    """Where its middle is."""
    arc: Annotated[float, Field(gt=0, le=360)] | None = None
    """Around `self`: its width in degrees. Else all round."""

    @model_validator(mode="after")
    def _has_a_direction(self) -> Self:
        if self.arc and self.around != "self":
            raise ValueError("an `arc` fans out from its user, so it needs `around: self`")
        return self


class MissSpec(Spec):
    first: Sight
    """How far wide the first shot at a target falls, in any direction."""
    keeps: Share
    """The share of what is beyond `least` that each further shot keeps."""
    least: Sight = 0
    """How far wide it falls at best."""


class AbilitySpec(ShownSpec):
    """Something that a body can do to another, or to itself."""

    damage: BlowFormula = 0
    """Worked out for each body hit. Below zero counts as zero."""
    heal: BlowFormula = 0
    """Likewise. An ability either heals or harms."""
    aim: Literal["enemy", "ally", "self"] | None = None
    """Whom it is used on. Else `ally` for a heal, and `enemy` otherwise."""
    range: Sight
    """How far it reaches."""
    cooldown: Seconds
    """The wait before it can be used again, from when it is let fly."""
    cost: Amount = 0
    """Energy."""
    cast: Seconds = 0
    """Its user stands still this long first."""
    pushback: Seconds = 0
    """Each blow that its user takes sets the cast back by this long."""
    projectile: Annotated[float, Field(ge=1, le=1000)] | None = None
    """A speed in m/s. It follows its one target, or lands on its area."""
    area: AreaSpec | None = None
    """It reaches all enemies there, or for a helpful ability allies, who are not behind a wall."""
    lobs: Annotated[str, names_a("stat")] | None = None
    """Its area falls this stat's metres toward the target, up to its `range`."""
    misses: MissSpec | None = None
    """Its area falls wide, and less so with each shot at one target."""
    applies: Annotated[Several[EffectName], Field(max_length=MOST_APPLIED)] = Field([])
    """Timed effects, on each body hit."""
    taunts: Seconds = 0
    """For how long it taunts."""
    interrupts: bool = False
    """It breaks a cast, as a stun does."""
    threat: Factor = 1
    """A factor on the threat that it makes."""
    special: bool = False
    """It is used only when an action or a player asks for it, as is any that is aimed at self."""
    quick: bool = False
    """It is a special that ignores `physics.global_cooldown`."""

    @property
    def aimed_at(self) -> str:
        return self.aim or ("ally" if self.heal else "enemy")

    @property
    def amount(self) -> Source:
        return self.damage or self.heal

    @property
    def is_special(self) -> bool:
        return self.special or self.quick or self.aim == "self"

    @model_validator(mode="after")
    def _helps_or_harms(self) -> Self:
        harms = self.damage or self.taunts or self.interrupts
        if self.heal and harms:
            raise ValueError("an ability either heals or harms; make two")
        if not (harms or self.heal or self.applies):
            raise ValueError(
                "an ability needs `damage`, `heal`, `applies`, `taunts` or `interrupts`"
            )
        for key in ("lobs", "misses"):
            if getattr(self, key) and not (self.area and self.area.around == "target"):
                raise MistakesError({key: "this needs an `area` around its target, to fall on"})
        if self.quick and self.cast:
            raise MistakesError({"quick": "an ability with a `cast` cannot be"})
        if self.aim and (self.heal if self.aim == "enemy" else harms):
            hint = "; for a blast, use `area: {around: self}`" if self.aim == "self" else ""
            raise MistakesError({"aim": f"only enemies can be harmed, and allies healed{hint}"})
        return self


class EffectSpec(ShownSpec):
    """A timed effect. One that only `lasts` is a marker for `has_effect`."""

    lasts: Seconds
    """Applying it again renews it. It does not stack."""
    damage: Amount = 0
    """Once a second."""
    heal: Amount = 0
    """Once a second."""
    shield: Amount = 0
    """Points of damage that it soaks up, and ends with."""
    speed: Annotated[float, Field(ge=0, le=2)] = 1
    """A factor on the body's speed."""
    damage_dealt: Factor = 1
    """A factor on the damage that the body deals."""
    damage_taken: Factor = 1
    """A factor on the damage that it takes."""
    stun: bool = False
    """The body can neither move nor use abilities."""
    immune: bool = False
    """No enemy's ability has any effect on it."""
