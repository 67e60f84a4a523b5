"""Walls, as a world file writes them."""

from typing import Annotated

from pydantic import Field

from warhost.core.schema import Seconds, Several, Spec, none_if
from warhost.world.arms_schema import EffectName, Sight
from warhost.world.schema import ArchetypeName, PlaceName

Span = Annotated[float, Field(ge=1, le=12)]


class WallSpec(Spec):
    """A wall along the line, or round the area, that has its name."""

    site: PlaceName
    """One of `sites`. The wall is its owner's, and the side toward it is the inside."""
    gates: Several[PlaceName] = Field([])
    """Places within 3 m of the wall."""
    section: ArchetypeName
    """The body of each section, which must have `speed: 0`."""
    gate: ArchetypeName
    """The body of each gate, likewise."""
    section_length: Span
    """At most. Each section is one body, and falls by itself."""
    gate_width: Span
    """Of each gate."""
    climbing: EffectName
    """The effect that a climber is under."""
    alarm: Sight
    """Armed enemies this near draw the garrison, and stop rebuilding."""
    rebuilt_after: Annotated[Seconds | None, none_if("never")] = None
    """When a fallen section stands again."""
    rebuilt_with: Annotated[float, Field(gt=0, le=1)]
    """The share of its health that it then has."""
