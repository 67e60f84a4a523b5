"""News from other shards, waiting for a giver to pass it on."""

from dataclasses import dataclass, field

from warhost.story.feed import News
from warhost.story.phrases import sentence
from warhost.story.tables import Giver

MOST_WAITING = 4  # the oldest gives way, so that many shards never crowd out a shard's own news


@dataclass(frozen=True)
class Hear:
    shard: str
    news: News


@dataclass
class Hearsay:
    waiting: list[Hear] = field(default_factory=list)

    def take(self, word: Hear) -> None:
        self.waiting = [*self.waiting, word][-MOST_WAITING:]

    def retell(self, giver: Giver) -> News:
        word = self.waiting.pop(0)
        text = sentence(giver.voice.afar, {"news": word.news["text"], "shard": word.shard})
        facts = {key: it for key, it in word.news.items() if key not in ("seq", "tick")}
        return facts | {"giver": giver.name, "text": text, "quest": None, "shard": word.shard}
