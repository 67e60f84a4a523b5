"""Walls, as a world file writes them."""

from typing import Annotated

from pydantic import Field

from warhost.core.schema import Seconds, Several, Spec, none_if
from warhost.world.arms_schema import EffectName, Sight
from warhost.world.schema import ArchetypeName, PlaceName

Span = Annotated[float, Field(ge=1, le=12)]


class WallSpec(Spec):
    """It runs along the line, or round the area, that has its name."""

    site: PlaceName
    gates: Several[PlaceName] = Field([])
    section: ArchetypeName
    gate: ArchetypeName
    section_length: Span
    gate_width: Span
    climbing: EffectName
    alarm: Sight
    rebuilt_after: Annotated[Seconds | None, none_if("never")] = None
    rebuilt_with: Annotated[float, Field(gt=0, le=1)]
