"""The processes that serve a world, as this one last heard of them."""

from collections import Counter
from dataclasses import dataclass

from warhost.shard.admission import TurnedAwayError
from warhost_protocol.messages import Close

MOST_DOORS = 8


@dataclass(frozen=True)
class Listing:
    shard: str
    url: str
    is_owner: bool = False  # or else a standby
    is_healthy: bool = False
    players: int = 0
    limit: int = 0
    content: str | None = None


class Directory:
    """It is empty for a shard that stands alone."""

    def __init__(self, shard: str) -> None:
        self.shard, self.url = shard, ""
        self.listings: list[Listing] = []
        self._sent = Counter[str]()  # since their populations were last heard

    def update(self, listings: list[Listing]) -> None:
        self.listings = sorted(listings, key=lambda it: (it.shard != self.shard, it.shard, it.url))
        self._sent.clear()

    @property
    def doors(self) -> list[str]:
        """Where else a client may ask for this shard, should this process die."""
        return [it.url for it in self.listings if it.url != self.url][:MOST_DOORS]

    def owner_of(self, shard: str) -> Listing | None:
        return next((it for it in self.listings if it.shard == shard and it.is_owner), None)

    def open_shards(self) -> list[str]:
        """The emptiest first."""
        fills = {
            it.shard: (it.players + self._sent[it.shard]) / max(it.limit, 1)
            for it in self.listings
            if it.is_owner and it.is_healthy and it.players < it.limit
        }
        return sorted(fills, key=fills.__getitem__)

    def count_in(self, shard: str) -> None:
        self._sent[shard] += 1

    def way_to(self, shard: str) -> TurnedAwayError:
        if (owner := self.owner_of(shard)) is None:
            advice = f"shard {shard} is not running; try again later"
            return TurnedAwayError("unavailable", advice, Close.TRY_LATER)
        advice = f"send the same join to {owner.url}"
        return TurnedAwayError("moved", advice, Close.MOVED, url=owner.url, shard=shard)
