"""A designer's job, done through the page alone."""

import re

import pytest
from playwright.async_api import expect

from benchmarks.processes import ADMIN_TOKEN, ShardProcess
from tests.browser.pages import follow_link, open_tab, press
from tests.live.waiting import until
from tests.studio.standoff import WORLD, write_standoff

EDITOR, STATE = "The file's text", "#draft-state"


@pytest.fixture
def file(tmp_path):
    return write_standoff(tmp_path / "world")


@pytest.fixture
async def shard(tmp_path, file, page, clean_console):
    with ShardProcess(tmp_path, file) as shard:
        shard.token = ADMIN_TOKEN
        await follow_link(page, shard)
        yield shard
        await page.goto("about:blank")
    assert "Traceback" not in shard.log.read_text()


def fleeing(shard):
    return shard.ask("GET", "/npcs", intent="flee")["npcs"]


async def find(page, **filters):
    for label, value in filters.items():
        await page.get_by_role("combobox", name=label, exact=True).select_option(value)
    await page.get_by_role("button", name=re.compile(rf"^{filters['Kind']}\b", re.I)).first.click()


async def test_a_designer_asks_why_an_orc_flees_cures_it_undoes_that_and_looks_back(
    page, shard, file
):
    await until(lambda: len(fleeing(shard)) == 6, 90)
    await find(page, Kind="orc", Doing="flee")
    why = page.locator("#why")
    await expect(why).to_contain_text(
        re.compile(r"It chose “flee” because it is shaken: its nerve \(0\.\d+\) is below")
    )
    await expect(page.locator(".chart .subject")).to_be_visible()
    await expect(page.get_by_role("button", name="Vigour")).to_be_visible()

    await page.locator(".meter.chosen .source").click()
    await expect(page.locator(".picture .marked")).to_contain_text("flee: {allow: shaken}")

    await open_tab(page, "Inspect")
    await press(page, "Tune this curve")
    await expect(page.locator(".chart .living")).to_have_count(6)
    chart = await page.locator(".plot .chart").bounding_box()
    await page.locator(".handle[data-key=max_pct]").hover()
    await page.mouse.down()
    await page.mouse.move(chart["x"], chart["y"] + chart["height"], steps=4)
    await page.mouse.up()
    await expect(page.locator(".plot")).to_contain_text("and would be 0%")
    assert len(fleeing(shard)) == 6

    await press(page, "Apply")
    await expect(page.locator(STATE)).to_have_text("No changes to version 2.")
    assert file.read_text() == WORLD.replace("odds, k=0.2", "odds, max_pct=0, k=0.2")
    await open_tab(page, "Inspect")
    await expect(why).not_to_contain_text("flee")
    await until(lambda: not fleeing(shard), 90)
    await page.get_by_label("Moment shown").fill("1")
    await expect(why).to_contain_text("It chose “flee”")
    await press(page, "Back to live")

    await open_tab(page, "Tune", "Versions")
    await press(page, "Roll back to version 1")
    await until(lambda: len(fleeing(shard)) == 6, 90)
    assert file.read_text() == WORLD

    assert not shard.ask("GET", "/npcs", archetype="sheep")["npcs"]
    await open_tab(page, "News")
    await page.get_by_role("button", name="near Fold").last.click()
    await expect(page.locator("#past")).to_contain_text("This is the past")
    tick = shard.ask("GET", "/status")["tick"]
    await open_tab(page, "Inspect")
    await press(page, "Find another")
    await find(page, Doing="", Kind="sheep")
    await expect(why).to_contain_text(re.compile("“watch”|yet to decide"))

    await expect(page.get_by_label("Moment shown")).to_have_attribute("max", re.compile(r"\d\d"))
    await page.get_by_label("Moment shown").fill("6")
    await expect(page.get_by_text("It is not alive at this moment.")).to_be_visible()
    await until(lambda: shard.ask("GET", "/status")["tick"] > tick)
    await press(page, "Back to live")
    await expect(page.locator("#past")).to_be_hidden()


async def test_a_draft_shows_its_mistakes_is_tried_first_and_overwrites_nobody(page, shard, file):
    await open_tab(page, "Tune", "Files")
    text, state = page.get_by_label(EDITOR), page.locator(STATE)
    await expect(state).to_have_text("No changes to version 1.")
    await text.fill(WORLD.replace("id: standoff", "id: standoff\n<b>x</b>: 1"))
    await expect(page.locator(".picture .mistake")).to_contain_text("3<b>x</b>: 1")
    await expect(page.locator(".remarks")).to_contain_text("unknown section '<b>x</b>'")
    await expect(page.get_by_role("button", name="Apply")).to_be_disabled()
    await expect(page.locator("b")).to_have_count(0)

    mine = WORLD.replace("count: 6", "count: 9").replace("are cowards", "are wise")
    await text.fill(mine)
    await press(page, "Discard")
    await expect(text).to_have_value(WORLD)
    await press(page, "Undo")
    await open_tab(page, "What if")
    await page.get_by_label("Seeds").fill("3")
    await page.get_by_label("Seconds of each").fill("2")
    await press(page, "Run the what-if")
    await expect(page.get_by_text("Means of 3 seeds")).to_be_visible()
    await expect(page.locator("tr", has_text="Orcs alive")).to_contain_text("6.09.0+3.0 ± 0.0▲")
    assert len(shard.ask("GET", "/npcs", archetype="orc")["npcs"]) == 6

    theirs = WORLD.replace("own notes", "other notes").replace("count: 6", "count: 7")
    file.write_text(theirs)
    await expect(state).to_have_text("Choose whose lines stand.")
    await expect(page.get_by_role("button", name="Apply")).to_be_disabled()
    page.on("dialog", lambda dialog: dialog.accept())
    await page.reload()
    await open_tab(page, "Tune")
    await press(page, "Take theirs")
    await press(page, "Apply")
    await expect(state).to_have_text("No changes to version 3.")
    assert file.read_text() == theirs.replace("are cowards", "are wise")


async def test_a_game_master_directs_by_keyboard(page, shard):
    async def key(name):
        await page.get_by_role("button", name=name, exact=True).press("Enter")

    def orcs():
        return shard.ask("GET", "/npcs", faction="orcs")["npcs"]

    await page.get_by_role("tab", name="Inspect").focus()
    for _ in range(2):
        await page.keyboard.press("ArrowLeft")
    await page.get_by_role("combobox", name="Faction").select_option("flock")
    await key("Place the squad")
    await page.keyboard.press("Enter")
    await expect(page.locator("#toast")).to_have_text("A squad of flock has arrived.")
    assert len(shard.ask("GET", "/npcs", faction="flock", archetype="soldier")["npcs"]) > 0

    await key("Add a party")
    await page.keyboard.press("Enter")
    await expect(page.locator("#figures")).to_contain_text("Players3")
    await key("Dismiss 1 party")

    await page.get_by_label("Personality").select_option("timid")
    await page.get_by_label("Their action").select_option("rest")
    await key("Force on all")
    await until(lambda: all(it["intent"] == "rest" for it in orcs()), 30)

    await open_tab(page, "Inspect")
    await find(page, Kind="orc")
    await open_tab(page, "Direct")
    await key("Possess")
    await expect(page.locator("#prompt")).to_contain_text("You are the orc")
    await expect(page.get_by_text("An admin has possessed it")).to_be_visible()
    await page.keyboard.press("Escape")
    await expect(page.get_by_text("It chose “flee”")).to_be_visible()

    await key("Pause")
    await expect(page.get_by_text("The shard is paused")).to_be_visible()
    tick = shard.ask("GET", "/status")["tick"]
    await key("Step")
    await until(lambda: shard.ask("GET", "/status")["tick"] == tick + 1)
    await page.get_by_label("The shard's speed").select_option("2")
    await until(lambda: shard.ask("GET", "/status")["speed"] == 2)

    await open_tab(page, "Health")
    await expect(page.get_by_text("Perceive")).to_be_visible()
    await expect(page.get_by_text("Only this one, main.")).to_be_visible()
