"""A snapshot as JSON clients get it, and as the SDK offers it."""

from typing import Any, NotRequired, TypedDict


class Cast(TypedDict):
    ability: str
    ends: int  # a tick
    target: int | None
    x: float  # the middle of its area
    y: float


class Entity(TypedDict):
    id: int
    name: str | None  # of a player or a quest giver
    archetype: str
    faction: str
    x: float
    y: float
    facing: float  # degrees from east, through south
    health: float
    intent: str
    cast: Cast | None
    effects: dict[str, int | None]  # each with the tick when it ends, if that is known


class Strike(TypedDict):
    source: int | None
    target: int
    ability: str
    # The rest are left out of plain blows between others.
    flight: NotRequired[int]  # ticks until a projectile lands; 0 for a hit
    x: NotRequired[float]  # where it was aimed, which is the middle of any area
    y: NotRequired[float]
    amount: NotRequired[float]  # of health lost or gained


class Snapshot(TypedDict):
    type: str
    tick: int
    ack: int
    energy: float
    speed: float
    leave: list[int]
    enter: list[Entity]
    change: list[dict[str, Any]]  # an id, with those fields of its Entity that are new
    strikes: list[Strike]
    cooldowns: dict[str, int]  # those that are new, each with the tick when it ends
