"""The game at `/play`, in a real browser against a real server."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.playing import Player, serving, until
from tests.clients.relay import relay_to
from tests.servers import SECRET, warhost

MARKUP = "<img src=x onerror=alert(1)>"
TEMPLATE = "{{7*7}}"

# Two orcs beat a dummy for ever. They cannot move or flee, and only the player can hurt them.
ORCS = f"""
factions:
  town: {{allied_with: players}}
  orcs: {{hostile_to: [players, town]}}
archetypes:
  orc: {{health: 15, speed: 0, abilities: sword, brain: turret, recovery: 0}}
  dummy: {{health: 1000000, speed: 0, brain: sentinel}}
  ranger: {{health: 100000, speed: 12}}
spawns:
  - {{faction: orcs, at: Lair, spread: 0, called: a gang, units: {{orc: 2}}, respawn: never}}
  - {{faction: town, at: Lair, spread: 0, units: {{dummy: 1}}}}
givers:
  Captain: {{faction: town, at: Post, quests: cull, hears: {{after: 0s, speed: 1000}}}}
quests:
  cull:
    on: [gathered, fighting]
    aim: defeat
    share: 1
    offered_for: 1h
    title: Cull the orcs
    text: "{MARKUP} They are at the lair."
    reward: {{gold: 25}}
    reputation: 3
"""

# It stands by the camp and casts, over and over, what kills any player there.
OGRE = """
factions:
  ogres: {hostile_to: players}
abilities:
  quake: {special: true, damage: 9999, range: 30, cast: 2s, area: {radius: 30, around: self}}
archetypes:
  ogre: {health: 1000000, speed: 0, abilities: quake, brain: ogre}
brains:
  ogre:
    targets: {weight: 1}
    actions:
      brooding: {do: stand, ability: quake}
spawns:
  - {faction: ogres, at: Den, spread: 0, units: {ogre: 1}}
hooks:
  boast: {on: used, ability: quake, do: {say: <b>Tremble!</b>}}
"""


@pytest.fixture
def ada(page):
    ada = Player(page)
    yield ada
    assert not ada.errors


@pytest.fixture(scope="module")
def meadow(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("meadow")) as server:
        yield server


async def test_a_quest_is_played_from_the_join_screen_to_its_reward(ada, tmp_path):
    with serving(tmp_path, ORCS) as server:
        await ada.join(server.http, "Ada", "Ranger")
        await ada.sees("#purse", "Empty purse")

        await ada.click("Captain")
        await ada.sees("#offers", f"{MARKUP} They are at the lair.")
        await ada.sees("#offers", "25 gold, 3 reputation")
        await ada.click("Accept")
        await ada.sees("#quests", "0% done")
        await ada.has_shown("drawn", r"Cull the orcs · \d+ m")

        await ada.click("Abandon")
        await ada.sees("#log", "Quest abandoned: Cull the orcs")
        await ada.press("e")
        await expect(ada.page.get_by_role("button", name="Accept")).to_be_focused()
        await ada.press("Enter")
        await ada.sees("#quests", "Cull the orcs")

        await ada.press("g")
        await ada.sees("#quests", re.compile(r"Here|left\d m"))
        await ada.press("Space")
        await ada.sees("#quests", "50% done")
        await ada.has_shown("banners", "Quest complete.*25 gold, 3 reputation", pressing="1")
        await ada.sees("#purse", "25 gold")
        await ada.sees("#reputation", "Town 3")
        await expect(ada.page.locator("#quests li")).to_have_count(0)


async def test_a_player_walks_by_click_and_by_keys(ada, meadow):
    await ada.join(meadow.http, "Ada")
    x, y = await ada.position()
    await ada.click_ground(east=4, south=3)
    await expect(ada.page.locator("#position")).to_have_text(f"{x + 4}, {y + 3}")

    await ada.hold("a", until_at=lambda now_x, _: now_x <= x + 2)
    assert (await ada.position())[1] == y + 3
    await ada.hold("ArrowUp", until_at=lambda _, now_y: now_y <= y + 1)

    await ada.press("m")
    await ada.page.locator("#whole-map").click()  # in its middle
    await ada.sees("#position", re.compile(r"^(39|40), (39|40)$"))


async def test_safe_ground_is_paler_than_the_rest(ada, meadow):
    await ada.join(meadow.http, "Pilgrim")
    x, y = await ada.position()

    async def shows_the_chapel():
        chapel, west, east = [await ada.blue_at(it - x, 48 - y) for it in (20, 14, 26)]
        return chapel > max(west, east) + 10

    await until(shows_the_chapel)


async def test_an_enemys_intent_and_cast_can_be_read_before_they_kill(ada, tmp_path):
    with serving(tmp_path, OGRE) as server:
        await ada.join(server.http, "Ada", "Ranger")
        await ada.press("t")
        await ada.sees("#target", "Enemy")
        await ada.sees("#intent", "Brooding")
        await ada.has_shown("target", r"Quake.*\d\.\d s")
        await ada.has_shown("danger", "Move!")
        for over_its_head in ("Brooding", "Quake", "<b>Tremble!</b>"):
            await ada.has_shown("drawn", f"^{over_its_head}$")

        await ada.has_shown("drawn", r"^\d\d$", pressing="1")
        await ada.has_shown("refusal", r"Crippling shot is ready in \d", pressing="3")
        await ada.has_shown("abilities", r"Crippling shot\d\.\d s")

        await ada.has_shown("fallen", "You have fallen.*Ogre struck the last blow, with quake")
        await ada.sees("#self", "220 / 220")


async def test_two_players_form_a_party_and_what_they_write_stays_text(ada, tmp_path):
    bob = await ada.in_another_window()
    with serving(tmp_path) as server:
        await ada.join(server.http, TEMPLATE)
        await bob.join(server.http, MARKUP, "Cleric")
        await ada.has_shown("target", re.escape(MARKUP), pressing="f")
        await ada.click("Invite to party")
        await bob.sees("#invitations", f"{TEMPLATE} invites you")
        await bob.press("y")
        await ada.sees("#members", f"{MARKUP}100%")
        await bob.sees("#members", f"{TEMPLATE}100%")

        await bob.page.get_by_label("Who hears it").select_option("party")
        await bob.say(MARKUP + TEMPLATE)
        await ada.sees("#log", f"[Party] {MARKUP}: {MARKUP}{TEMPLATE}")
        for player in (ada, bob):
            await expect(player.page.locator("img")).to_have_count(0)

        await bob.click("Leave party")
        await expect(ada.page.locator("#party")).to_be_hidden()
        await bob.page.close()
    assert not bob.errors


async def test_a_server_that_admits_no_guests_says_so_and_takes_a_token(ada, tmp_path):
    signing = warhost("token", "Ada", "--account", "u1", WARHOST_TOKEN_SECRET=SECRET)
    token, field = signing.stdout.strip(), ada.page.get_by_label("Your player token")
    with serving(tmp_path, WARHOST_TOKEN_SECRET=SECRET) as server:
        await ada.open(f"{server.http}/play")
        await ada.sees("#join-error", "This server admits no guests")
        await field.fill("a guess")
        await field.press("Enter")
        await ada.sees("#join-error", "The token was refused")

        await field.fill(token)
        await field.press("Enter")
        await ada.page.get_by_role("radio", name="Cleric").check()
        await ada.click("Enter the world")
        await ada.sees("#self", "AdaCleric")

        other = await ada.in_another_window()
        await other.open(f"{server.http}/play#token={token}")
        await other.sees("#self", "AdaCleric")
        assert token not in other.page.url
        await ada.sees("#ended", "being played in another window")
        await other.page.close()
    assert not other.errors


async def test_a_lost_connection_is_said_and_mended_and_so_is_a_reload(ada, meadow):
    async with relay_to(meadow) as relay:
        await ada.join(relay.url.replace("ws:", "http:").removesuffix("/ws"), "Ada")
        relay.port = None
        relay.cut()
        await ada.sees("#link", "The connection was lost. Reconnecting…")

        relay.port = meadow.port
        await ada.sees("#log", "Reconnected.")
        await expect(ada.page.locator("#link")).to_be_hidden()
        await ada.say("Still here")
        await ada.sees("#log", "Ada: Still here")

        await ada.page.reload()
        await ada.sees("#self", "AdaKnight")
        await ada.click("Log out")
        await ada.click("Enter the world")
        await ada.sees("#join-error", "Give yourself a name first.")
    # Chromium itself reports each try that finds the way closed.
    ada.errors[:] = [it for it in ada.errors if not it.startswith("WebSocket connection to")]
