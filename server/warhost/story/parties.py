"""Players who have agreed to share their quests."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from warhost.core.schema import TICKS_PER_S
from warhost.world.players import Refusal

MOST_IN_PARTY = 8
MOST_INVITATIONS = 8  # waiting for one player; the oldest gives way
INVITATION_TICKS = 60 * TICKS_PER_S


@dataclass
class Parties:
    rosters: dict[int, list[int]] = field(default_factory=dict)  # by each member
    invitations: dict[int, dict[int, int]] = field(default_factory=dict)  # to, from: until when

    def of(self, player: int) -> list[int]:
        """Their party, themselves included."""
        return self.rosters.get(player, [player])

    def invite(self, player: int, other: int, tick: int) -> Refusal | list[int]:
        """As do the next two, this returns whom it concerns."""
        if other in self.of(player):
            return Refusal("bad_party", "that player is in your party already")
        if len(self.of(player)) >= MOST_IN_PARTY:
            return Refusal("party_full", f"a party holds {MOST_IN_PARTY} at most")
        waiting = self.invitations.setdefault(other, {})
        if waiting.get(player, 0) > tick:
            return []
        waiting.pop(player, None)
        waiting[player] = tick + INVITATION_TICKS
        if len(waiting) > MOST_INVITATIONS:
            del waiting[next(iter(waiting))]
        return [other]

    def join(self, player: int, host: int, tick: int) -> Refusal | list[int]:
        if self.invitations.get(player, {}).get(host, 0) <= tick or host in self.of(player):
            return Refusal("not_invited", "you have no standing invitation from that player")
        if len(self.of(host)) >= MOST_IN_PARTY:
            return Refusal("party_full", f"a party holds {MOST_IN_PARTY} at most")
        del self.invitations[player][host]
        left = self.leave(player)
        self._muster([*self.of(host), player])
        return list(dict.fromkeys([*left, *self.of(host)]))

    def leave(self, player: int) -> list[int]:
        roster = self.of(player)
        for member in roster:
            self.rosters.pop(member, None)
        self._muster([it for it in roster if it != player])
        return roster

    def _muster(self, roster: list[int]) -> None:
        if len(roster) > 1:
            self.rosters |= dict.fromkeys(roster, roster)

    def describe(self, player: int, names: Mapping[int, str], tick: int) -> dict[str, Any]:
        waiting = self.invitations.get(player, {}).items()
        return {
            "members": [{"id": it, "name": names[it]} for it in self.of(player) if it in names],
            "invitations": [
                {"id": it, "name": names[it], "ends": until}
                for it, until in waiting
                if it in names and until > tick
            ],
        }
