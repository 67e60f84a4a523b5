"""News, quests and parties, through an edit of the world."""

from dataclasses import fields
from typing import Any, TypeVar

import numpy as np

from warhost.core.carrying import GONE, Carrier, Legend
from warhost.core.state import from_plain
from warhost.story.keepsakes import Glossary, recast_subject, recast_tale
from warhost.story.questbook import Keepsake, Quest
from warhost.story.story import Story
from warhost.story.tables import StoryTables
from warhost.story.tales import Tale
from warhost.terrain.ground import put_ashore
from warhost.world.world import World

NAMED_IN_TALES = "faction", "archetype", "site", "giver", "band"
BAND_KINDS = dict.fromkeys(("faction", "enemy", "prey_faction"), "faction")
BAND_KINDS |= {"site": "site", "prey": "archetype"}

Value = TypeVar("Value")


def legend(tables: StoryTables) -> Legend:
    audiences = {it.faction: it.spec.faction for it in tables.givers}
    return {
        "giver": [it.name for it in tables.givers],
        "quest": list(tables.quests),
        "audience": [name for _, name in sorted(audiences.items())],
    }


def carry(world: World, story: Story, carrier: Carrier) -> None:
    for name, live in story.plain().items():
        saved = from_plain(type(live), carrier.old[name])
        for each in fields(live):
            setattr(live, each.name, getattr(saved, each.name))
    _carry_bands(world, carrier)
    carrier.copy("known_sites", "site", "audience", owner="faction", besieger="faction")
    carrier.copy("quiet_until", "giver")
    carrier.copy("busy_until")
    if not carrier.differs("content"):
        story.answers.update(carrier.old["answers"])
    if not all(map(carrier.keeps, NAMED_IN_TALES)):
        _recast_news(story, carrier)
    if not carrier.keeps("id"):
        _renumber_players(story, carrier)
    _sort_out_quests(story, carrier)
    if carrier.differs("map"):
        quests = story.quests.book.quests.values()
        settle(world, [*story.chronicle.tales, *(it.tale for it in quests)])


def _carry_bands(world: World, carrier: Carrier) -> None:
    bands, fresh = carrier.new["bands"], carrier.new["bands"].copy()
    carrier.learn_by_first_row("band", "bands")
    carrier.copy("bands", "band", **BAND_KINDS)
    for field in ("spawn", "origin_x", "origin_y"):
        bands[field] = fresh[field]
    if not carrier.keeps("archetype") or not carrier.keeps("faction"):
        is_vague = (bands["prey"] == GONE) | (bands["prey_faction"] == GONE)
        bands["raid_tick"][is_vague] = fresh["raid_tick"][is_vague]
    if carrier.differs("map"):
        origins = fresh["origin_x"], fresh["origin_y"]
        bands["x"], bands["y"] = put_ashore(world.tables.terrain, bands["x"], bands["y"], *origins)


def _recast_news(story: Story, carrier: Carrier) -> None:
    tales = (recast_tale(it, carrier.number) for it in story.chronicle.tales)
    story.chronicle.tales = list(filter(None, tales))
    latest = ((recast_subject(key, carrier.number), it) for key, it in story.feed.latest.items())
    story.feed.latest = {subject: it for subject, it in latest if subject}


def _renumber_players(story: Story, carrier: Carrier) -> None:
    def renumbered(players: list[int]) -> list[int]:
        return list(map(int, carrier.renumbered("id", players)))

    def rekeyed(by_player: dict[int, Value]) -> dict[int, Value]:
        return dict(zip(renumbered(list(by_player)), by_player.values(), strict=True))

    book, parties = story.quests.book, story.parties
    book.standings = rekeyed(book.standings)
    for quest in [*book.quests.values(), *(it.quest for it in book.dormant)]:
        quest.holders, quest.dealt = rekeyed(quest.holders), rekeyed(quest.dealt)
        quest.barred = renumbered(quest.barred)
    parties.rosters = rekeyed({key: renumbered(it) for key, it in parties.rosters.items()})
    parties.invitations = rekeyed({key: rekeyed(it) for key, it in parties.invitations.items()})
    story.kills.shares = {npc: rekeyed(it) for npc, it in story.kills.shares.items()}


def _sort_out_quests(story: Story, carrier: Carrier) -> None:
    """One that is held, and names what is gone, lies dormant until that comes back."""
    if not carrier.differs("content"):
        return
    book, was = story.quests.book, Glossary(carrier.was, carrier.old["bands"])
    now = Glossary(carrier.now, carrier.new["bands"])
    keepsakes = [*map(was.pack, book.quests.values()), *book.dormant]
    unpacked: list[tuple[Keepsake, Quest | None]] = [(it, now.unpack(it)) for it in keepsakes]
    book.quests = {quest.id: quest for _, quest in unpacked if quest}
    book.dormant = [it for it, quest in unpacked if quest is None and it.quest.holders]


def settle(world: World, tales: list[Tale]) -> None:
    """Rules look up the ground under each."""
    refuge: list[Any] = [np.full(len(tales), it[0] + 0.5, np.float32) for it in world.tables.start]
    spots = [it.x for it in tales], [it.y for it in tales]
    xs, ys = put_ashore(world.tables.terrain, *spots, *refuge)
    for tale, x, y in zip(tales, xs.tolist(), ys.tolist(), strict=True):
        tale.x, tale.y = x, y
