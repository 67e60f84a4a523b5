import re

from playwright.async_api import expect

from benchmarks.processes import ADMIN_TOKEN, ShardProcess
from tests.browser.pages import follow_link, open_tab
from tests.games import write_world
from tests.studio.yard import YARD


async def test_a_designer_reads_what_a_faction_has_learnt(tmp_path, page, clean_console):
    with ShardProcess(tmp_path, write_world(tmp_path / "yard", YARD) / "world.yaml") as shard:
        shard.token = ADMIN_TOKEN
        shard.ask("PATCH", "/clock", {"speed": 8})
        await follow_link(page, shard)
        await open_tab(page, "Factions")
        await page.locator("#factions").get_by_role("button", name="Red").click()
        await expect(page.locator(".lore")).to_contain_text(
            re.compile(r"Is alone\? YesClose in ✓\+\d\.\d\d\d+ fights.*Is alone\? No")
        )
        assert shard.ask("GET", "/lore")["trees"][0]["tree"]["rule"] == "enemies == 1"
        await page.goto("about:blank")
