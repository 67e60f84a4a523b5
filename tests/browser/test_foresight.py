from playwright.async_api import expect

from benchmarks.processes import ADMIN_TOKEN, ShardProcess
from tests.browser.pages import follow_link, open_tab
from tests.games import open_ground, write_world
from tests.strategy.test_foresight import world


async def test_a_designer_reads_a_factions_forecast(tmp_path, page, clean_console):
    folder = write_world(tmp_path / "war", world("ahtn", theirs=5), open_ground(130, 160))
    with ShardProcess(tmp_path, folder / "world.yaml") as shard:
        shard.token = ADMIN_TOKEN
        shard.ask("PATCH", "/clock", {"speed": 8})
        await follow_link(page, shard)
        await open_tab(page, "Factions")
        await page.locator("#factions").get_by_role("button", name="Red").click()
        await expect(page.get_by_text("and chose to rest at Camp.")).to_be_visible()
        await page.goto("about:blank")
