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
    around: Literal["target", "self"] = "target"
    arc: Annotated[float, Field(gt=0, le=360)] | None = None

    @model_validator(mode="after")
    def _has_a_direction(self) -> Self:
        if self.arc and self.around != "self":
            raise ValueError("an `arc` fans out from its user, so it needs `around: self`")
        return self


class MissSpec(Spec):
    first: Sight
    keeps: Share
    least: Sight = 0


class AbilitySpec(ShownSpec):
    damage: BlowFormula = 0
    heal: BlowFormula = 0
    aim: Literal["enemy", "ally", "self"] | None = None
    range: Sight
    cooldown: Seconds
    cost: Amount = 0
    cast: Seconds = 0
    pushback: Seconds = 0
    projectile: Annotated[float, Field(ge=1, le=1000)] | None = None
    area: AreaSpec | None = None
    lobs: Annotated[str, names_a("stat")] | None = None
    misses: MissSpec | None = None
    applies: Annotated[Several[EffectName], Field(max_length=MOST_APPLIED)] = Field([])
    taunts: Seconds = 0
    interrupts: bool = False
    threat: Factor = 1
    special: bool = False
    quick: bool = False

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
    lasts: Seconds
    damage: Amount = 0
    heal: Amount = 0
    shield: Amount = 0
    speed: Annotated[float, Field(ge=0, le=2)] = 1
    damage_dealt: Factor = 1
    damage_taken: Factor = 1
    stun: bool = False
    immune: bool = False
