"""What a player can do. Each returns the input's `seq`, or None if there is no socket just now."""

from abc import ABC, abstractmethod
from typing import Literal


class Commands(ABC):
    @abstractmethod
    def send(self, kind: str, **fields: object) -> int | None: ...

    def move(self, x: float, y: float) -> int | None:
        """Walk there by the best way."""
        return self.send("move", x=x, y=y)

    def steer(self, dx: float, dy: float) -> int | None:
        """Walk that way until told otherwise. A direction shorter than one is a slower pace."""
        return self.send("move", dx=dx, dy=dy)

    def stop(self) -> int | None:
        return self.send("stop")

    def use(self, target: int | None = None, ability: str | None = None) -> int | None:
        """Close on an enemy or ally, or None for oneself, and keep striking or healing them.

        A special ability is used once, and then whatever came before goes on.
        """
        return self.send("use", target=target, ability=ability)

    def talk(self, giver: str) -> int | None:
        return self.send("talk", giver=giver)

    def accept(self, quest: int) -> int | None:
        return self.send("quest", do="accept", id=quest)

    def abandon(self, quest: int) -> int | None:
        return self.send("quest", do="abandon", id=quest)

    def invite(self, player: int) -> int | None:
        return self.send("party", do="invite", player=player)

    def join_party(self, inviter: int) -> int | None:
        return self.send("party", do="join", player=inviter)

    def leave_party(self) -> int | None:
        return self.send("party", do="leave")

    def say(self, text: str, to: Literal["near", "party"] = "near") -> int | None:
        return self.send("say", text=text, to=to)

    def ping(self, x: float, y: float, label: str | None = None) -> int | None:
        """Mark a spot on the party's maps."""
        return self.send("ping", x=x, y=y, label=label)
