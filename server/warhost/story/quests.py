"""A quest's life: offered, accepted, followed each second, and ended once for each holder."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from warhost.core.schema import TICKS_PER_S, ticks
from warhost.story.errands import Notice
from warhost.story.objectives import Objective
from warhost.story.offers import MOST_OFFERS
from warhost.story.outcomes import change_world
from warhost.story.parties import Parties
from warhost.story.quest_schema import QuestSpec
from warhost.story.questbook import Ending, Entry, Holding, Quest, Questbook
from warhost.story.tables import StoryTables
from warhost.story.tales import Kind, Tale
from warhost.strategy.strategy import Strategy
from warhost.tactics.squads import Squads
from warhost.world.events import WHOLE_HEALTH, Happened, events_of
from warhost.world.players import Refusal
from warhost.world.world import World

MOST_HELD = 10  # by one player
MOST_ENDED = 20  # kept for one player
IDLE_TURNS = 5  # between two looks at an offer that nobody holds
MOST_HEROES = 8  # named in the news


class Quests:
    def __init__(
        self,
        world: World,
        squads: Squads,
        strategy: Strategy,
        tables: StoryTables,
        parties: Parties,
        book: Questbook,
        notify: Callable[[Notice], None],
    ) -> None:
        self._world, self._squads, self._strategy, self._tables = world, squads, strategy, tables
        self._parties, self.book, self._notify = parties, book, notify

    def _spec(self, quest: Quest) -> QuestSpec:
        return self._tables.quests[quest.name].spec

    def _objective(self, quest: Quest) -> Objective:
        sites = self._strategy.theatre.sites
        return Objective(self._world, self._squads, sites, quest, self._spec(quest))

    def _patron(self, quest: Quest) -> str:
        return self._tables.givers[quest.giver].spec.faction

    def offer(self, quest: Quest) -> None:
        """One that is over already is still entered, so that it is not thought of again."""
        own = self.book.offers_of(quest.giver)
        if self.is_on_offer(quest) and len(own) >= MOST_OFFERS:
            min(own, key=lambda it: it.weight).is_offered = False
        self.book.quests[quest.id] = quest

    def is_on_offer(self, quest: Quest) -> bool:
        """An offer is withdrawn once nothing is left to do."""
        if quest.is_offered and not quest.holders:  # one that is held is judged each second anyway
            quest.is_offered = self._objective(quest).settled is None
        return quest.is_offered

    def objection(self, player: int, quest: Quest) -> Refusal | None:
        held, needed = self.book.held_by(player), self._spec(quest).needs_reputation
        ended = self.book.standing(player).ended  # which outlasts their id
        is_done = any(it["id"] == quest.id and it["reason"] != Ending.GAVE_UP for it in ended)
        if (
            is_done
            or player in quest.barred
            or any(it.is_about(quest.name, quest.tale) for it in held)
        ):
            return Refusal("already_taken", "you have taken this quest already")
        if len(held) >= MOST_HELD:
            return Refusal("too_many_quests", f"you can hold {MOST_HELD} quests at most")
        if self.book.standing(player).reputation.get(self._patron(quest), 0) < needed:
            return Refusal("no_reputation", f"this needs a reputation of {needed:g}")
        return None

    def accept(self, player: int, quest: Quest) -> Refusal | None:
        """The rest of their party get it too, if they could have taken it themselves."""
        if refusal := self.objection(player, quest):
            return refusal
        if not quest.holders:
            quest.dealt, quest.stake = {}, self._objective(quest).health_left()
        for member in self._parties.of(player):
            if self.objection(member, quest) is None:
                quest.holders[member] = Holding(self._world.tick + ticks(self._spec(quest).lasts))
                self._notify(Notice(member, {"type": "quest", **self._entry(quest, member)}))
        return None

    def end(self, player: int, quest: Quest, ending: Ending) -> None:
        """The only way out of a quest, and the only way to a reward."""
        entry, standing = self._entry(quest, player), self.book.standing(player)
        del quest.holders[player]
        entry |= {"status": ending.status, "reason": ending.value, "ends": self._world.tick}
        if ending != Ending.GAVE_UP:
            quest.barred.append(player)
        if ending == Ending.DONE:
            entry["progress"] = 1
            _add(standing.purse, quest.reward)
            _add(standing.reputation, {self._patron(quest): quest.reputation})
        standing.ended = [*standing.ended, entry][-MOST_ENDED:]
        self._notify(Notice(player, {"type": "quest", **entry, **self._earnings(player)}))

    def forget(self, player: int) -> None:
        """They have left the world. What they dealt is left to their party."""
        heirs = [it for it in self._parties.of(player) if it != player][:1]
        for quest in self.book.quests.values():
            quest.holders.pop(player, None)
            if dealt := quest.dealt.pop(player, 0):
                quest.dealt |= {it: quest.dealt.get(it, 0) + dealt for it in heirs}
        for keepsake in self.book.dormant:
            keepsake.quest.holders.pop(player, None)
        self.book.dormant = [it for it in self.book.dormant if it.quest.holders]
        self.book.standings.pop(player, None)

    def count_blows(self) -> None:
        dealt, ids = events_of(self._world.log, Happened.DEALT), self._world.all_bodies["id"]
        hunts = [it for it in self.book.quests.values() if it.holders]
        for _, victim, striker, share, x, y in dealt.tolist():
            player, target = ids.item(striker), ids.item(victim)
            for quest in (it for it in hunts if target in it.targets):
                quest.scene = x, y
                quest.dealt[player] = quest.dealt.get(player, 0) + share / WHOLE_HEALTH

    def tend(self, names: Mapping[int, str]) -> list[Tale]:
        """Each quest has a turn a second. Returns the deeds that have just been done."""
        turn = self._world.tick % TICKS_PER_S
        due = [it for it in self.book.quests.values() if it.id % TICKS_PER_S == turn]
        deeds = [deed for quest in due if (deed := self._tend(quest, names))]
        for quest in self.book.quests.values():  # a few holders a tick, or a crowd would stall one
            for player, holding in islice(quest.holders.items(), turn, None, TICKS_PER_S):
                self._notify(Notice(player, {"type": "marker", **_marker(quest, holding)}))
        return deeds

    def _tend(self, quest: Quest, names: Mapping[int, str]) -> Tale | None:
        tick, heroes = self._world.tick, []
        quest.is_offered &= tick < quest.offered_until
        if not quest.holders and tick >= quest.offered_until:
            del self.book.quests[quest.id]
        if not quest.holders:
            if tick // TICKS_PER_S % IDLE_TURNS == 0:
                self.is_on_offer(quest)
            return None
        objective = self._objective(quest)
        quest.is_offered &= objective.settled is None
        for player, ending in objective.advance(self._parties).items():
            holding = quest.holders[player]
            if ending := ending or (Ending.OUT_OF_TIME if tick >= holding.until_tick else None):
                self.end(player, quest, ending)
                heroes += [names[player]] * (ending == Ending.DONE)
        return self._celebrate(quest, heroes) if heroes and not quest.has_changed_world else None

    def _celebrate(self, quest: Quest, heroes: list[str]) -> Tale | None:
        world, tale, quest.has_changed_world = self._world, quest.tale, True
        patron = self._tables.givers[quest.giver].faction
        change_world(world, self._strategy, self._spec(quest), tale, patron)
        if quest.deed is None:
            return None
        players = world.tables.players_faction
        deed = Tale(Kind.DEED, world.tick, tale.x, tale.y, players, tale.faction, [patron])
        deed.subjects, deed.deed = [f"deed {quest.giver} {quest.name}"], quest.deed
        deed.heroes, deed.size = heroes[:MOST_HEROES], len(heroes)
        return deed

    def describe(self, quest: Quest) -> Entry:
        """As an offer. Its spot is the one that the giver knows."""
        spec = self._spec(quest)
        return {
            "id": quest.id,
            "name": quest.name,
            "aim": spec.aim,
            "giver": self._tables.givers[quest.giver].name,
            "title": quest.title,
            "text": quest.text,
            "difficulty": quest.difficulty,
            "reward": dict(quest.reward),
            "renown": quest.reputation,
            "x": round(quest.tale.x, 1),
            "y": round(quest.tale.y, 1),
            "radius": spec.radius,
            "ends": quest.offered_until,
        }

    def overview(self, most: int) -> list[Entry]:
        """The latest that are on offer or under way, where their markers now are."""
        return [
            self.describe(it)
            | dict(zip("xy", it.marker, strict=True))
            | {"is_offered": it.is_offered, "holders": len(it.holders), "tick": it.tale.tick}
            | {"progress": max((held.progress for held in it.holders.values()), default=0)}
            for it in islice(reversed(self.book.quests.values()), most)
        ]

    def _entry(self, quest: Quest, player: int) -> Entry:
        holding = quest.holders[player]
        own = {"status": "active", "reason": None, "ends": holding.until_tick}
        return self.describe(quest) | own | _marker(quest, holding)

    def _earnings(self, player: int) -> dict[str, Any]:
        standing = self.book.standings.get(player)
        return {
            "purse": dict(standing.purse) if standing else {},
            "reputation": dict(standing.reputation) if standing else {},
        }

    def journal(self, player: int) -> dict[str, Any]:
        standing = self.book.standings.get(player)
        active = [self._entry(it, player) for it in self.book.held_by(player)]
        return {
            "quests": [*(standing.ended if standing else ()), *active],
            **self._earnings(player),
        }


def _marker(quest: Quest, holding: Holding) -> dict[str, Any]:
    x, y = (round(it, 1) for it in quest.marker)
    return {"id": quest.id, "x": x, "y": y, "progress": round(holding.progress, 2)}


def _add(totals: dict[str, int], amounts: Mapping[str, int]) -> None:
    for name, amount in amounts.items():
        totals[name] = totals.get(name, 0) + amount
