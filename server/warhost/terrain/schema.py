"""The map and its landmarks, as a world file writes them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from warhost.core.schema import Count, Label, Metres, Spec
from warhost.terrain.mapfile import MAX_SIDE

Side = Annotated[Count, Field(ge=1, le=MAX_SIDE)]
Spot = Annotated[
    list[Annotated[float, Field(ge=0, le=MAX_SIDE)]], Field(min_length=2, max_length=2)
]


class CollisionSpec(Spec):
    layer: str | None = None
    property: str | None = None
    objects: str | None = None


class MapSpec(Spec):
    file: str | None = None
    grid: str | None = None
    collision: CollisionSpec | None = None
    width: Side | None = None
    height: Side | None = None

    @model_validator(mode="after")
    def _is_one_kind_of_map(self) -> Self:
        ways = [self.file is not None, self.grid is not None, bool(self.width or self.height)]
        if sum(ways) != 1 or (self.width is None) != (self.height is None):
            raise ValueError("give one of a `file`, a typed `grid`, or a `width` and `height`")
        return self


class PortalSpec(Spec):
    shard: Label
    at: Label | None = None  # a place; if not given, where players start


class LandmarkSpec(Spec):
    """With no shape of its own, it adds to the map's object of the same name."""

    at: Spot | None = None
    line: Annotated[list[Spot], Field(min_length=2)] | None = None
    area: Annotated[list[Spot], Field(min_length=3)] | None = None
    radius: Metres
    called: Label | None = None
    in_news: bool = True
    safe: bool = False
    portal: PortalSpec | None = None

    @model_validator(mode="after")
    def _has_one_shape_at_most(self) -> Self:
        if sum(shape is not None for shape in (self.at, self.line, self.area)) > 1:
            raise ValueError("give only one of `at`, `line` and `area`")
        return self
