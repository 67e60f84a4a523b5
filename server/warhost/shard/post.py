"""Brings each socket up to date with the feed, at the pace at which it reads."""

import secrets

from warhost.shard.session import Session
from warhost.story.feed import Feed, Gap

RECENT = 20  # items for a newcomer, and for any one socket in one tick


class Post:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self.history = secrets.token_hex(8)  # a restart begins another, and numbers it afresh

    @property
    def published(self) -> int:
        return self._feed.published

    def subscribe(self, session: Session, after: int | None, history: str | None) -> None:
        if after is not None and history not in (None, self.history):
            gap = Gap(after, self._feed.oldest)
            session.send({"type": "gap", **gap._asdict()})
            after = gap.next - 1
        session.news_after = max(self._feed.published - RECENT, 0) if after is None else after

    def deliver(self, session: Session) -> None:
        if session.news_after is None:
            return
        gap, items = self._feed.page(session.news_after, RECENT)
        if gap:
            session.send({"type": "gap", **gap._asdict()})
            session.news_after = gap.next - 1
        for item in items:
            session.send_text(f'{{"type":"news",{item[1:]}'.encode())
        session.news_after += len(items)
