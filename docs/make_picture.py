"""Photograph a live Greenvale for the README: `python -m docs.make_picture`, with Chromium."""

import asyncio
from pathlib import Path

from playwright.async_api import expect

from tests.browser.pages import chromium_page, follow_link, press
from tests.servers import running_server

PICTURE = Path(__file__).parent / "images" / "greenvale.png"
BATTLE_JOINED_MS, SETTLE_MS = 13_000, 1500


async def main() -> None:
    with running_server("greenvale") as server:
        async with chromium_page() as page:
            await follow_link(page, server)
            await page.wait_for_timeout(BATTLE_JOINED_MS)
            await page.get_by_label("Doing").select_option("give_ground")
            await page.get_by_role("button", name="give ground").first.click()
            await expect(page.locator("#why")).to_be_visible()
            await page.wait_for_timeout(SETTLE_MS)
            await press(page, "Follow")
            await page.mouse.move(0, 0)
            await page.screenshot(path=PICTURE, animations="disabled")
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    asyncio.run(main())
