"""What an admin can do to a running world. Each is a command, and so is replayed like any other."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Remove:
    """As if it had died, but with no hook, loot or grudge."""

    npc: int


@dataclass(frozen=True)
class Teleport:
    entity: int
    x: float
    y: float


@dataclass(frozen=True)
class SetValues:
    entity: int
    health: float | None  # a share
    morale: float | None  # a shift, which fades
    flags: dict[str, bool]


@dataclass(frozen=True)
class SetFlags:
    flags: dict[str, bool]


@dataclass(frozen=True)
class SetStock:
    faction: str
    stock: dict[str, float]


@dataclass(frozen=True)
class SetOwner:
    site: str
    faction: str | None


@dataclass(frozen=True)
class ForceAction:
    npc: int
    action: str
    seconds: float


@dataclass(frozen=True)
class ForcePersonality:
    """On all the living who have it, and whose brains have the action."""

    personality: str
    action: str
    seconds: float


@dataclass(frozen=True)
class Possess:
    """It goes to a spot, goes for a target, or with neither stands still."""

    npc: int
    spot: tuple[float, float] | None
    target: int | None
    seconds: float


@dataclass(frozen=True)
class Release:
    npc: int


@dataclass(frozen=True)
class ForcePlay:
    squad: int
    play: str
    seconds: float


@dataclass(frozen=True)
class ForceGoal:
    faction: str
    goal: str
    at: str | tuple[float, float]
    seconds: float


Edit = Remove | Teleport | SetValues | SetFlags | SetStock | SetOwner
Force = ForceAction | ForcePersonality | Possess | Release | ForcePlay | ForceGoal
Command = Edit | Force
