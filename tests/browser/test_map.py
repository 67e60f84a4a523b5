"""The page at `/`, in a real browser against a real server."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import follow_link, open_tab
from tests.servers import running_server
from warhost_client import join

COLOURS_ON = """canvas => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer
)).size"""


async def picture(page, canvas):
    return await page.locator(canvas).evaluate("canvas => canvas.toDataURL()")


async def until_redrawn(page, canvas, before):
    await page.wait_for_function(
        "([canvas, before]) => document.querySelector(canvas).toDataURL() !== before",
        arg=[canvas, before],
        polling=200,
    )


async def stand_in(page, server, stopped):
    """Have the page find `server` at the address of one that stopped."""
    await page.route(
        "**/api/**",
        lambda route: route.continue_(url=route.request.url.replace(stopped.http, server.http)),
    )


@pytest.fixture(scope="module")
def server():
    with running_server("greenvale") as server:
        yield server


async def test_nothing_is_shown_until_the_form_is_given_the_token(page, server):
    answers = []
    page.on("response", lambda answer: "/api/" in answer.url and answers.append(answer.status))
    await page.goto(server.http)
    field = page.get_by_label("Admin token")
    await expect(field).to_be_visible()

    for wrong in ("a guess", "not even Latin: ж"):
        await field.fill(wrong)
        await field.press("Enter")
        await expect(page.locator("#gate-error")).to_be_visible()
    assert answers == [401]
    await expect(page.locator("#map")).to_be_hidden()
    assert "Greenvale" not in await page.content()

    await field.fill(server.token)
    await field.press("Enter")
    await expect(page.locator("#world-name")).to_have_text("Greenvale")
    await expect(page.locator("#map")).to_be_visible()


async def test_the_link_opens_a_moving_world_and_leaves_no_token_in_sight(
    page, server, clean_console
):
    await follow_link(page, server)
    assert page.url == f"{server.http}/"
    await open_tab(page, "Factions")
    await expect(page.locator("#factions")).to_contain_text(re.compile(r"Orcs[1-9]"))
    await page.wait_for_function(f"() => ({COLOURS_ON})(document.querySelector('#backdrop')) > 50")
    for _ in range(2):
        await until_redrawn(page, "#map", await picture(page, "#map"))

    await page.reload()
    await expect(page.locator("#connection")).to_have_text("Live")


async def test_news_appears_and_a_click_goes_to_its_place(page, server, clean_console):
    await follow_link(page, server)
    await page.get_by_role("button", name="Whole map").click()
    await expect(page.locator("#minimap")).to_be_hidden()

    await open_tab(page, "News")
    await page.locator("#news .story").last.click()
    await expect(page.locator("#minimap")).to_be_visible()


async def test_the_camera_finds_a_fight_and_gives_way_to_the_keyboard(page, server, clean_console):
    await follow_link(page, server)
    await expect(page.locator("#minimap")).to_be_visible()
    await expect(page.locator("#follow")).to_have_attribute("aria-pressed", "true")

    await page.keyboard.press("ArrowLeft")
    await expect(page.locator("#follow")).to_have_attribute("aria-pressed", "false")


async def test_each_overlay_is_drawn_and_explains_itself(page, server, clean_console):
    await follow_link(page, server)
    await page.get_by_role("button", name="Whole map").click()
    await expect(page.locator("#minimap")).to_be_hidden()
    legend = page.locator("#legend")
    for label, words in {
        "Influence: strength": "The colour says whose",
        "Regions and chokepoints": re.compile(r"\d chokepoints"),
        "Fog of war": "Where it last saw an enemy",
        "Players": "Nobody is playing",
        "An expression…": re.compile(r"-\d"),
    }.items():
        before = await picture(page, "#backdrop")
        await page.get_by_label("Overlay").select_option(label=label)
        await expect(legend).to_contain_text(words)
        await until_redrawn(page, "#backdrop", before)

    await page.get_by_label("Expression").fill("influence(strenth)")
    await page.keyboard.press("Enter")
    await expect(legend).to_contain_text("did you mean 'strength'")
    await page.get_by_label("Overlay").select_option("")
    await expect(legend).to_be_hidden()


async def test_a_players_name_is_only_ever_text(page, clean_console):
    # With nobody else about, the pointer can only land on the player.
    with running_server("skirmish", "--set", "npcs=0") as server:
        async with join(server.ws, "<b>x</b>") as player:
            await follow_link(page, server)
            box, world = await page.locator("#map").bounding_box(), player.catalogue["world"]
            scale = min(box["width"] / world["width"], box["height"] / world["height"], 64)
            await page.locator("#map").hover(
                position={
                    axis: box[side] / 2 + (player.me[axis] - world[side] / 2) * scale
                    for axis, side in (("x", "width"), ("y", "height"))
                }
            )
            await expect(page.get_by_role("tooltip")).to_contain_text("<b>x</b>")
            await open_tab(page, "Health")
            await page.get_by_role("button", name="<b>x</b>").click()
            await expect(page.get_by_role("heading", name="<b>x</b>")).to_be_visible()
            await expect(page.locator("b")).to_have_count(0)


async def test_the_page_outlives_its_server(page):
    with running_server("greenvale") as first:
        await follow_link(page, first)
    await expect(page.locator("#outage")).to_contain_text("Trying again")

    with running_server("skirmish", "--set", "npcs=80") as second:
        await stand_in(page, second, first)
        await expect(page.locator("#world-name")).to_have_text("Skirmish")
        await expect(page.locator("#outage")).to_be_hidden()
        await open_tab(page, "News")
        await expect(page.locator("#news")).to_contain_text("No news yet")

    with running_server("greenvale", token="another") as third:
        await stand_in(page, third, first)
        await expect(page.get_by_label("Admin token")).to_be_visible()
        await expect(page.locator("#map")).to_be_hidden()
        assert "Skirmish" not in await page.content()
