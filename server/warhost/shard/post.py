"""Brings each socket up to date with the feed, at the pace at which it reads."""

from warhost.shard.minutes import Minutes
from warhost.shard.session import Session
from warhost.shard.switchboard import Switchboard
from warhost.story.feed import Feed, Gap

RECENT = 20  # items for a newcomer, and for any one socket in one tick


class Post:
    def __init__(self, board: Switchboard, minutes: Minutes, history: str) -> None:
        self._board, self._minutes, self.history = board, minutes, history

    @property
    def _feed(self) -> Feed:
        return self._board.simulation.story.feed

    @property
    def published(self) -> int:
        """Only what has been saved counts."""
        return self._minutes.published

    def page(self, after: int, limit: int) -> tuple[Gap | None, list[str]]:
        gap, items = self._feed.page(after, limit)
        return gap, items[: max(self.published - (gap.next - 1 if gap else after), 0)]

    def subscribe(self, session: Session, after: int | None, history: str | None) -> None:
        if after is not None and history not in (None, self.history):
            gap = Gap(after, self._feed.oldest)
            session.send({"type": "gap", **gap._asdict()})
            after = gap.next - 1
        session.news_after = max(self.published - RECENT, 0) if after is None else after

    def deliver(self, session: Session) -> None:
        if session.news_after is None:
            return
        gap, items = self.page(session.news_after, RECENT)
        if gap:
            session.send({"type": "gap", **gap._asdict()})
            session.news_after = gap.next - 1
        for item in items:
            session.send_text(f'{{"type":"news",{item[1:]}'.encode())
        session.news_after += len(items)
