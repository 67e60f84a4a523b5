"""A character as plain data, which outlives its body, its shard and the content that it names."""

from dataclasses import dataclass, field, replace

import numpy as np

from warhost.directing.tiers import Tiers
from warhost.story.carrying import settle
from warhost.story.errands import Notice
from warhost.story.keepsakes import Glossary
from warhost.story.questbook import Keepsake, Standing
from warhost.world import players
from warhost.world.bodies import GENERATION
from warhost.world.sheets import Sheet


@dataclass(frozen=True)
class Progress:
    name: str
    sheet: Sheet
    standing: Standing = field(default_factory=Standing)
    quests: list[Keepsake] = field(default_factory=list)  # each with one holder, whose id is 0
    spot: tuple[float, float] | None = None


@dataclass(frozen=True)
class Arrive:
    progress: Progress
    place: str | None = None


@dataclass(frozen=True)
class Restore:
    """Make a player who is in the world what they were last told that they are."""

    player: int
    progress: Progress


@dataclass(frozen=True)
class Outfit:
    player: int
    stats: dict[str, float]
    abilities: list[str] | None


Command = Arrive | Restore | Outfit


class Characters:
    def __init__(self, tiers: Tiers, glossary: Glossary) -> None:
        self._world, self._players, self._story = tiers.world, tiers.players, tiers.story
        self._book, self._glossary = tiers.story.quests.book, glossary

    def progress_of(self, player: int) -> Progress:
        """It shares what it holds with the world, so write it out before the next tick."""
        world, book, row = self._world, self._book, player % GENERATION
        sheet, known = self._players.sheets[player], world.tables.names.known["flag"]
        raised = np.flatnonzero(world.people.qualities.flags[row]).tolist()
        flags = [world.tables.names.name("flag", it) for it in raised]
        flags += [it for it in sheet.flags if it not in known]
        held = [*map(self._glossary.pack, book.held_by(player)), *book.dormant]
        return Progress(
            self._players.names[player],
            replace(sheet, flags=flags),
            book.standings.get(player) or Standing(),
            [_held_as(it, player, 0) for it in held if player in it.quest.holders],
            world.spot_of(player),
        )

    def obey(self, command: Command) -> players.Result:
        if isinstance(command, Arrive):
            return self._arrive(command.progress, command.place)
        if (sheet := self._players.sheets.get(command.player)) is None:
            return players.Refusal("not_joined", "this player is not in the world")
        if isinstance(command, Restore):
            self._restore(command.player, command.progress)
        else:
            sheet = replace(sheet, stats=command.stats, abilities=command.abilities)
            self._players.outfit(command.player, sheet)
            self._story.notices.append(Notice(command.player, {"type": "sheet", **shown(sheet)}))
        return None

    def _arrive(self, progress: Progress, place: str | None) -> players.Result:
        chosen, classes = progress.sheet.player_class, self._world.tables.players.classes
        known = chosen if chosen in classes else None
        player = self._players.obey(players.Join(progress.name, known, place, progress.spot))
        if isinstance(player, int):
            self._restore(player, progress)
            numbers = self._world.tables.names.known["flag"]
            flags = [numbers[it] for it in progress.sheet.flags if it in numbers]
            self._world.people.qualities.flags[player % GENERATION, flags] = True
        return player

    def _restore(self, player: int, progress: Progress) -> None:
        book, standing = self._book, progress.standing
        self._players.outfit(player, progress.sheet)
        # The command is yet to be journalled, so the world must not change what it holds.
        book.standings[player] = Standing(
            dict(standing.purse), dict(standing.reputation), list(standing.ended)
        )
        wanted = {it.quest.id: _held_as(it, 0, player) for it in progress.quests}
        for quest in [*book.quests.values(), *(it.quest for it in book.dormant)]:
            if (keepsake := wanted.pop(quest.id, None)) is None:
                quest.holders.pop(player, None)
            else:
                quest.holders.setdefault(player, replace(keepsake.quest.holders[player]))
        for keepsake in wanted.values():
            if unpacked := self._glossary.unpack(keepsake):
                settle(self._world, [unpacked.tale])
                book.quests[unpacked.id] = unpacked
            else:
                book.dormant.append(keepsake)


def shown(sheet: Sheet) -> dict[str, object]:
    return {"class": sheet.player_class, "stats": sheet.stats, "abilities": sheet.abilities}


def _held_as(keepsake: Keepsake, holder: int, alias: int) -> Keepsake:
    quest = keepsake.quest
    own = (
        {alias: quest.holders[holder]},
        {alias: quest.dealt[holder]} if holder in quest.dealt else {},
    )
    return Keepsake(replace(quest, holders=own[0], dealt=own[1], barred=[]), keepsake.names)
