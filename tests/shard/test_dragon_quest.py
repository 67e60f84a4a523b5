"""Greenvale over a real socket, with its clock hurried."""

import math

import httpx2
import pytest

from tests.games import Game, apart
from tests.servers import hurried
from warhost.content.compiled import load_content
from warhost.world.players import Join, Leave, Move, Use
from warhost_client import join

WORLD = """
include: greenvale
landmarks: {Ledge: {at: [229, 38], in_news: false}}
archetypes: {champion: {extends: adventurer, health: 20000}}
players: {start: Hill Farm, respawn: 45s, classes: {champion: champion}}
"""


def hunt_the_dragon_from_its_den(game):
    hunters, dragon = (
        [game.step(Join("Hunter", place="Ledge")) for _ in range(4)],
        game.the("dragon"),
    )
    den = float(dragon.x), float(dragon.y)
    while apart(dragon, den) < 80:
        assert game.world.tick < 20 * 900
        game.step(*(Move(it, *den) for it in hunters), *(Use(it, int(dragon.id)) for it in hunters))
        game.run(5)
    game.step(*map(Leave, hunters))


def gap(bot, spot):
    return math.dist((bot.me["x"], bot.me["y"]), (spot["x"], spot["y"]))


async def take_quest(bot, giver, name):
    """With the dragon about, the giver may be running for their life."""
    post = next(it for it in bot.catalogue["givers"] if it["name"] == giver)
    while not bot.quests:
        spot = next((it for it in bot.entities.values() if it["name"] == giver), post)
        bot.move(spot["x"], spot["y"])
        offers = [it for it in bot.told["offers"] if it["name"] == name] if bot.told else []
        if offers:
            bot.accept(offers[0]["id"])
        bot.talk(giver)
        await bot.until(lambda after=bot.tick + 20: bot.tick > after)
    return dict(*bot.quests.values())


async def pursue(bot, quest, until):
    while not until():
        dragons = [it for it in bot.enemies() if it["archetype"] == "dragon"]
        if dragons and gap(bot, dragons[0]) < 15:
            bot.use(dragons[0]["id"])
        else:
            bot.move(bot.quests[quest]["x"], bot.quests[quest]["y"])
        await bot.until(lambda after=bot.tick + 20: bot.tick > after)


async def test_a_bot_hears_of_the_dragon_at_the_farm_drives_it_off_and_is_paid_once(tmp_path):
    (tmp_path / "world.yaml").write_text(WORLD)
    game = Game(load_content(tmp_path))
    hunt_the_dragon_from_its_den(game)

    def of_the_dragon(bot):
        return [it for it in bot.news if it["band"] == "the dragon" and it["quest"]]

    async with hurried(game.simulation) as address:
        url = f"ws://{address}/ws"
        async with join(url, "Ada", player_class="champion") as ada:
            await ada.until(lambda: of_the_dragon(ada))
            news = of_the_dragon(ada)[-1]
            assert "Hill Farm" in news["text"]
            offer = await take_quest(ada, news["quest"]["giver"], "save_livestock")
            quest = offer["id"]
            await pursue(ada, quest, until=lambda: ada.quests[quest]["progress"] > 0.1)
            resume, heard = ada.welcome["resume"], ada.news[-1]["seq"]

        async with join(url, resume=resume, news_after=heard) as ada:
            assert (ada.quests[quest]["status"], ada.purse) == ("active", {})
            await pursue(ada, quest, until=lambda: ada.quests[quest]["status"] != "active")
            assert (ada.quests[quest]["status"], ada.purse) == ("completed", offer["reward"])
            assert game.the("dragon").health > 0
            assert apart(game.the("dragon"), (offer["x"], offer["y"])) > offer["radius"]
            await ada.until(lambda: any(it["kind"] == "deed" for it in ada.news))
            assert [it["seq"] for it in ada.news] == [*range(heard + 1, ada.news[-1]["seq"] + 1)]

        async with join(url, resume=resume) as ada:
            ada.accept(quest)
            await ada.until(lambda: ada.errors)
            assert (ada.quests[quest]["status"], ada.purse) == ("completed", offer["reward"])


@pytest.mark.parametrize(("after", "gap"), [(0, {"after": 0, "next": 31}), (950, None)])
async def test_the_feed_is_paged_over_http(play, after, gap):
    simulation = play("map: {width: 20, height: 20}").simulation
    for _ in range(1030):
        simulation.story.feed.publish(0, {"text": "Hear ye"})
    admin = {"authorization": "Bearer token"}
    async with hurried(simulation) as address, httpx2.AsyncClient(trust_env=False) as http:
        url, pages = f"http://{address}/api/news", [{"more": True, "after": after}]
        while pages[-1]["more"]:
            query = {"after": pages[-1]["after"], "limit": 70}
            pages.append((await http.get(url, params=query, headers=admin)).json())
        assert (await http.get(url)).status_code == 401
        assert (await http.get(url, params={"limit": 201}, headers=admin)).status_code == 422
    assert [it["gap"] for it in pages[1:3]] == [gap, None]
    numbers = [it["seq"] for page in pages[1:] for it in page["news"]]
    assert numbers == list(range(max(after + 1, 31), 1031))
