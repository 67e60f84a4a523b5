"""This tier's state, its phase of the tick, and its answers to players."""

import math
from typing import Any

import numpy as np

from warhost.core.errors import unknown_name
from warhost.core.schema import TICKS_PER_S, ticks
from warhost.core.state import State, to_plain
from warhost.rules.program import Rulebook
from warhost.story.barks import Speech
from warhost.story.bulletins import bulletins
from warhost.story.chronicle import Chronicle
from warhost.story.demands import demands
from warhost.story.errands import Abandon, Accept, Errand, Invite, JoinParty, Notice, Talk
from warhost.story.facts import Setting
from warhost.story.feed import Feed, News
from warhost.story.hearsay import Hearsay
from warhost.story.kills import FORGETS_TICKS, Kill, Kills
from warhost.story.news import Newsroom
from warhost.story.offers import best_offer
from warhost.story.parties import Parties
from warhost.story.questbook import Ending, Questbook
from warhost.story.quests import Quests
from warhost.story.tables import StoryTables
from warhost.story.witnessing import Witnesses
from warhost.story.wording import Wordsmith
from warhost.strategy.strategy import Strategy
from warhost.tactics.tactics import Tactics
from warhost.world.bodies import GENERATION, Stance
from warhost.world.events import Happened, ask_for, has_any
from warhost.world.players import Players, Refusal
from warhost.world.world import World

TURN_TICKS = 2 * TICKS_PER_S  # between one giver's turns; longer where there are more givers


class Story:
    def __init__(
        self,
        world: World,
        players: Players,
        tactics: Tactics,
        strategy: Strategy,
        tables: StoryTables,
        book: Rulebook,
    ) -> None:
        self._world, self._players, self._strategy = world, players, strategy
        self._tables, self._book, self._givers = tables, book, list(tables.givers)
        self._giver_named = {it.name: index for index, it in enumerate(tables.givers)}
        self.feed, self.chronicle, self.parties = Feed(), Chronicle(), Parties()
        self.kills, self.hearsay = Kills(), Hearsay()
        self.notices: list[Notice] = []  # of this tick
        self.speech = Speech(world, players, tables.voices, tables.lines, tables.factions_called)
        self.witnesses = Witnesses(world, tactics, strategy, tables)
        by_band = [tables.spawns[it] for it in self.witnesses.bands["spawn"].tolist()]
        setting = Setting(world, by_band, strategy.theatre.sites.all, self.feed)
        self._smith = Wordsmith(setting, tables)
        self._newsroom = Newsroom(setting, book, self.chronicle, self.feed, self._smith)
        self.quests = Quests(
            world, tactics.squads, strategy, tables, self.parties, Questbook(), self.notices.append
        )
        self.giver_rows = [world.seating.first_rows(it.spawn)[0] for it in tables.givers]
        self._quiet_until = np.zeros(len(tables.givers), np.int64)
        # By giver, until their next turn, so that a crowd's questions cost no more than one's.
        self.answers: dict[str, dict[str, Any]] = {}
        ask_for(world.log, [Happened.DEALT])

    def report(self) -> list[News]:
        """Call it once the tick's events are all in. Returns what has just been published."""
        world, told = self._world, []
        if self._tables.announcer and has_any(world.log, Happened.ANNOUNCED):
            asked = bulletins(world, self._tables, self.speech, self._smith)
            told += [self.feed.publish(world.tick, it) for it in asked]
        if not self._givers:
            return told
        if self._players.names and has_any(world.log, Happened.DEALT):
            self.quests.count_blows()
        for tale in [*self.witnesses.look(), *self.quests.tend(self._players.names)]:
            self.chronicle.record(tale)
        index = world.tick % max(len(self._givers), TURN_TICKS)
        if index < len(self._givers) and (news := self._take_turn(index)):
            told.append(news)
        return told

    def count_kills(self) -> list[Kill]:
        world = self._world
        if self.kills.shares and world.tick % FORGETS_TICKS == 0:
            self.kills.forget_the_healed(world)
        if not (self._players.names and world.log.used[0]):
            return []
        return list(self.kills.count(world, self.parties, self._players.names))

    def _take_turn(self, index: int) -> News | None:
        giver, tick, questbook = self._givers[index], self._world.tick, self.quests.book
        self.answers.pop(giver.name, None)
        if not (deals := self._deals_with_players(index)):
            for quest in questbook.offers_of(index):  # so that another giver may make them
                quest.is_offered, quest.offered_until = False, tick
        is_alive = self._world.bodies["health"][self.giver_rows[index]] > 0
        if is_alive and self.hearsay.waiting and tick >= self._quiet_until[index]:
            self._quiet_until[index] = tick + ticks(giver.voice.pause)
            return self.feed.publish(tick, self.hearsay.retell(giver))
        if not is_alive or (view := self._newsroom.knowledge(giver)) is None:
            return None
        if deals and (
            offer := best_offer(index, view, questbook, self._tables, self._book, self._smith, tick)
        ):
            self.quests.offer(offer)
            self.chronicle.mark_offered(offer.tale, offer.name)
        if tick < self._quiet_until[index] or not (told := self._newsroom.tell(giver, view)):
            return None
        (tale, news), self._quiet_until[index] = told, tick + ticks(giver.voice.pause)
        offers = [it for it in questbook.quests.values() if it.is_offered]
        best = max(
            (
                it
                for it in offers
                if tale.kind in self._tables.quests[it.name].spec.on and it.is_about(it.name, tale)
            ),
            key=lambda it: it.weight,
            default=None,
        )
        news["quest"] = best and {"id": best.id, "giver": self._givers[best.giver].name}
        return self.feed.publish(tick, news, *tale.threads())

    def _deals_with_players(self, index: int) -> bool:
        world, body = self._world, self._world.bodies[self.giver_rows[index]]
        hostile = world.stances[world.tables.players_faction, body.faction] == Stance.ENEMY
        return bool(body.health > 0 and not hostile)

    def obey(self, errand: Errand) -> Refusal | None:
        player, quests = errand.player, self.quests
        if player not in self._players.names:
            return Refusal("not_joined", "this player is not in the world")
        match errand:
            case Talk():
                return self._talk(player, errand.giver)
            case Accept():
                quest = quests.book.quests.get(errand.quest)
                if quest is None or not quests.is_on_offer(quest):
                    return Refusal("no_quest", "that quest is not on offer")
                return self._out_of_earshot(player, quest.giver) or quests.accept(player, quest)
            case Abandon():
                quest = quests.book.quests.get(errand.quest)
                if quest is None or player not in quest.holders:
                    return Refusal("no_quest", "you do not hold that quest")
                quests.end(player, quest, Ending.GAVE_UP)
                return None
            case Invite() | JoinParty():
                if errand.other not in self._players.names:
                    return Refusal("no_player", "no such player is in the world")
                act = self.parties.invite if isinstance(errand, Invite) else self.parties.join
                return self._tell_party(act(player, errand.other, self._world.tick))
        return self._tell_party(self.parties.leave(player))

    def _out_of_earshot(self, player: int, index: int) -> Refusal | None:
        giver, bodies = self._givers[index], self._world.bodies
        them, us = bodies[self.giver_rows[index]], bodies[player % GENERATION]
        if us.health <= 0:
            return Refusal("dead", "you are dead until you respawn")
        if not self._deals_with_players(index):
            return Refusal("no_giver", f"{giver.name} is dead, or your enemy")
        if math.hypot(them.x - us.x, them.y - us.y) > giver.spec.earshot:
            return Refusal("too_far", f"come within {giver.spec.earshot:g} m of {giver.name}")
        return None

    def _talk(self, player: int, name: str) -> Refusal | None:
        if (index := self._giver_named.get(name)) is None:
            return Refusal("no_giver", unknown_name("giver", name, self._giver_named))
        if refusal := self._out_of_earshot(player, index):
            return refusal
        giver, quests = self._givers[index], self.quests
        if name not in self.answers:
            self.answers[name] = {
                "news": self._newsroom.recount(giver),
                "demands": demands(giver, self._strategy, self._tables, self._smith),
            }
        offers = sorted(quests.book.offers_of(index), key=lambda it: -it.weight)
        open_to_them = [quests.describe(it) for it in offers if not quests.objection(player, it)]
        answer = {"type": "told", "giver": name, **self.answers[name], "offers": open_to_them}
        self.notices.append(Notice(player, answer))
        return None

    def _tell_party(self, concerned: Refusal | list[int]) -> Refusal | None:
        if isinstance(concerned, Refusal):
            return concerned
        self.notices += [Notice(it, {"type": "party", **self._party_of(it)}) for it in concerned]
        return None

    def _party_of(self, player: int) -> dict[str, Any]:
        return self.parties.describe(player, self._players.names, self._world.tick)

    def forget(self, player: int) -> None:
        """They have left the world."""
        self.quests.forget(player)
        self.parties.invitations.pop(player, None)
        self._tell_party([it for it in self.parties.leave(player) if it != player])

    def journal(self, player: int) -> dict[str, Any]:
        """All that a player who has just connected needs to know of their own affairs."""
        return self.quests.journal(player) | {"party": self._party_of(player)}

    def givers(self) -> list[dict[str, Any]]:
        bodies = self._world.lives[self.giver_rows][["home_x", "home_y"]].tolist()
        return [
            {"name": it.name, "x": round(x, 1), "y": round(y, 1), "earshot": it.spec.earshot}
            for it, (x, y) in zip(self._givers, bodies, strict=True)
        ]

    def plain(self) -> dict[str, Any]:
        return {
            "feed": self.feed,
            "chronicle": self.chronicle,
            "parties": self.parties,
            "questbook": self.quests.book,
            "kills": self.kills,
            "hearsay": self.hearsay,
        }

    def state(self) -> State:
        plain = {name: to_plain(type(it), it) for name, it in self.plain().items()}
        return (
            plain
            | self.witnesses.state()
            | {"quiet_until": self._quiet_until, "answers": dict(self.answers)}
        )
