"""What the page may ask of a world, at the present tick or an earlier one."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

LONGEST_FORMULA = 300

Name = Annotated[str, Field(max_length=1000)]
Whole = Annotated[int, Field(ge=0, lt=2**53)]
Number = Annotated[float, Field(ge=-1e9, le=1e9)]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class Window(Asked):
    left: Number
    top: Number
    right: Number
    bottom: Number
    after_tick: Whole = 0


class Overlay(Asked):
    kind: Literal["layer", "formula", "regions", "fog", "players"]
    text: Annotated[str, Field(max_length=LONGEST_FORMULA)] = ""  # a layer's name, or a formula
    faction: Name = ""


class Search(Asked):
    faction: Name | None = None
    archetype: Name | None = None
    intent: Name | None = None
    retreating: bool | None = None


class Bend(Asked):
    """One of a brain's curves, and the numbers that a designer is trying on it."""

    brain: Name
    value: Name
    index: Whole
    numbers: Annotated[dict[Name, Number], Field(max_length=400)] = Field({})


class Questions(Asked):
    page: Name = ""  # each open page has its own place in the past
    tick: Whole | None = None  # None is now
    edition: Name | None = None  # this and the next are what it has; it is sent any that differs
    map: Name | None = None
    followed: Whole = 0
    scene: Window | None = None
    theatre: bool = False
    overlay: Overlay | None = None
    dossier: bool = False  # on the one that is followed
    war: bool = False
    lore: bool = False
    goal: tuple[Name, Whole] | None = None
    search: Search | None = None
    curve: Bend | None = None
