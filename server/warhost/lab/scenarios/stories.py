"""The facts about news and quests that an expectation can name."""

from collections import Counter

from warhost.lab.scenarios.facts import Fact
from warhost.simulation import Outcome
from warhost.story.story import Story


class Listener:
    """It goes by what players are sent."""

    def __init__(self, story: Story, players: dict[str, int]) -> None:
        self._story, self._players = story, players
        self._told: Counter[str] = Counter()
        self._ended: Counter[tuple[int, str | None]] = Counter()

    def hear(self, outcome: Outcome) -> None:
        for news in outcome.news:
            self._told[news["story"]] += 1
        for player, message in outcome.notices:
            self._ended[player, message.get("reason")] += 1

    def look_up(self, fact: Fact, names: list[str]) -> float:
        if fact == Fact.TOLD:
            return self._told[names[0]]
        player, name = self._players.get(names[0], 0), names[1]
        if fact == Fact.ENDED:
            return self._ended[player, name]
        journal = self._story.journal(player)
        if fact == Fact.REPUTATION:
            return float(journal["reputation"].get(name, 0))
        return sum(it["name"] == name and it["status"] == "active" for it in journal["quests"])
