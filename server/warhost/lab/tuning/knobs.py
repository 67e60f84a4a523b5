"""The numbers that may change, each between its bounds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from warhost.content.mistakes import ContentError
from warhost.content.params import REFERENCE
from warhost.content.schema import NAMED
from warhost.core.errors import UserError, unknown_name
from warhost.lab.tuning.encounters import Edit, Encounter, Spot, keys_along, staged
from warhost_protocol.durations import parse_duration

MOST_KNOBS = 8
FEWEST_STEPS = 200
LARGEST, NARROWEST = 1e9, 1e-6
WIDEST_RATIO = 30  # beyond which a logarithmic scale would crowd the low end


@dataclass(frozen=True)
class Span:
    """Bounds, which the search sees as 0 to 1."""

    name: str
    low: float
    high: float
    decimals: int
    unit: str = ""

    @property
    def _is_geometric(self) -> bool:
        """Health and damage act by their ratios, so a fight is simpler in their logarithms."""
        return 0 < self.high <= self.low * WIDEST_RATIO

    def value_at(self, share: float) -> float:
        low, high = self.low, self.high
        value = low * (high / low) ** share if self._is_geometric else low + share * (high - low)
        return min(max(round(float(value), self.decimals), low), high) + 0.0  # never -0

    def share_of(self, value: float) -> float:
        low, high = self.low, self.high
        value = min(max(value, low), high)
        if self._is_geometric:
            return math.log(value / low) / math.log(high / low)
        return (value - low) / (high - low)

    def text(self, value: float) -> str:
        return f"{value:.{max(self.decimals, 6)}f}".rstrip("0").rstrip(".") + self.unit


@dataclass(frozen=True)
class Knob:
    span: Span
    spot: Spot
    present: float | None  # None if the world leaves it to a default

    def edit(self, value: float) -> Edit:
        return Edit(self.spot, self.span.text(value))


def spans_from(texts: Sequence[str]) -> list[Span]:
    spans = list(map(_span, texts))
    names = [it.name for it in spans]
    if not 1 <= len(spans) <= MOST_KNOBS:
        raise UserError(f"name from 1 to {MOST_KNOBS} values, each as NAME=LOW..HIGH")
    if repeated := [it for it in names if names.count(it) > 1]:
        raise UserError(f"{repeated[0]} is named twice")
    return spans


def _span(text: str) -> Span:
    name, _, bounds = text.partition("=")
    try:
        low, high = map(_number, bounds.split(".."))
    except ValueError:
        raise UserError(
            f"{text!r} is not NAME=LOW..HIGH, such as archetypes.orc.health=60..400"
        ) from None
    if not (low >= -LARGEST and low + NARROWEST <= high <= LARGEST):
        raise UserError(f"{text}: the lower bound comes first, and both are within a billion of 0")
    decimals = max(0, math.ceil(math.log10(FEWEST_STEPS / (high - low)) - 1e-9))
    return Span(name.strip(), low, high, decimals, "s" * bounds.strip()[-1].isalpha())


def _number(text: Any) -> float:
    try:
        return float(text)
    except ValueError:
        return parse_duration(text)


def knob_for(encounter: Encounter, span: Span) -> Knob:
    """Tries both bounds, so that a value which the world refuses is found before any run."""
    path = tuple(span.name.split("."))
    present = _present(encounter, path)
    spot = encounter.spot_for(path)
    if REFERENCE.fullmatch(written := str(encounter.written(spot))):
        raise UserError(f"{span.name} is worked out as {written}, so tune `params.NAME` instead")
    if isinstance(present, str) and present.strip()[-1].isalpha():
        span = replace(span, unit="s")
    knob = Knob(span, spot, None if present is None else _number(present))
    for bound in span.low, span.high:
        try:
            document = staged(encounter.bundle, [knob.edit(bound)]).content.definition.document
        except ContentError as error:
            reason = error.mistakes[0].message
            raise UserError(f"{span.name} cannot be {span.text(bound)}: {reason}") from None
        if not math.isclose(_number(keys_along(document, path)[1]), bound, abs_tol=NARROWEST):
            raise UserError(f"{span.name} is overridden by a file that is laid over {spot.file}")
    if span.decimals and not _takes_fractions(encounter, knob):
        return replace(knob, span=replace(span, decimals=0))
    return knob


def _takes_fractions(encounter: Encounter, knob: Knob) -> bool:
    try:
        staged(encounter.bundle, [knob.edit(knob.span.low + 10**-knob.span.decimals)])
    except ContentError:
        return False
    return True


def _present(encounter: Encounter, path: tuple[str, ...]) -> Any:
    name, (keys, found) = ".".join(path), keys_along(encounter.document, path)
    if path[0] == "scenario":
        raise UserError(f"{name}: the scenario is the yardstick, so it cannot be tuned")
    if len(keys) == len(path):
        if isinstance(found, bool | dict | list):
            raise UserError(f"{name} is not a number or a duration")
        try:
            _number(found)
        except ValueError:
            raise UserError(
                f"{name} is {found!r}, not a number or a duration. To tune part of an expression, "
                "give that part a name under `values`"
            ) from None
        return found
    missing, rest = path[len(keys)], path[len(keys) :]
    if isinstance(found, list):
        raise UserError(f"{name}: that list has {len(found)} items, numbered from 0")
    known = list(found) if isinstance(found, dict) else []
    if path[0] in NAMED and len(keys) >= 2 and len(path) == 4 and path[2] in ("stats", "varies"):
        missing, rest, known = path[3], path[3:], encounter.scenario.names.of("stat")
    elif path[0] in NAMED and len(keys) == 2:
        known = [it.alias or key for key, it in NAMED[path[0]].spec.model_fields.items()]
    if missing not in known:
        raise UserError(f"{name}: {unknown_name('name', missing, known)}")
    if len(rest) > 1:
        raise UserError(f"{name}: {path[1]} has no `{missing}`")
    return None
