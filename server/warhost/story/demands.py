"""What a giver's side wants of players: help with the goals that it has set itself."""

from typing import Any

from warhost.story.phrases import sentence
from warhost.story.tables import Giver, StoryTables
from warhost.story.wording import Wordsmith, position, where
from warhost.strategy.ledger import NO_SITE
from warhost.strategy.managers.force_pool import priority
from warhost.strategy.strategy import Strategy

MOST_DEMANDS = 3


def demands(
    giver: Giver, strategy: Strategy, tables: StoryTables, smith: Wordsmith
) -> list[dict[str, Any]]:
    realm, voice = strategy.realms.get(giver.faction), giver.voice
    if realm is None:
        return []
    wanted = [it for it in realm.ledger.goals if it.name in voice.demands]
    relayed = []
    for goal in sorted(wanted, key=lambda it: -priority(realm, it))[:MOST_DEMANDS]:
        (x, y, *_, site), phrases = goal.spot, voice.demands[goal.name]
        fixes = smith.locate(voice, x, y)
        words = {
            "faction": tables.factions_called[giver.faction],
            "where": where(voice, fixes),
            "site": smith.site_called(None if site == NO_SITE else site),
            "giver": giver.name,
        }
        text = sentence(phrases[goal.id % len(phrases)], words)
        relayed.append({"goal": goal.name, "text": text, **position(x, y, fixes)})
    return relayed
