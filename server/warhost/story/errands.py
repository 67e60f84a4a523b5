"""What a player can ask of this tier, and how it answers them."""

from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Talk:
    player: int
    giver: str


@dataclass(frozen=True)
class Accept:
    player: int
    quest: int


@dataclass(frozen=True)
class Abandon:
    player: int
    quest: int


@dataclass(frozen=True)
class Invite:
    player: int
    other: int


@dataclass(frozen=True)
class JoinParty:
    player: int
    other: int  # who invited them


@dataclass(frozen=True)
class LeaveParty:
    player: int


Errand = Talk | Accept | Abandon | Invite | JoinParty | LeaveParty


class Notice(NamedTuple):
    """A message for one player."""

    player: int
    message: dict[str, Any]
