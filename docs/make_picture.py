"""Photograph a live Greenvale for the README: `python -m docs.make_picture`, with Chromium."""

import asyncio
from pathlib import Path

from tests.browser.pages import chromium_page, follow_link
from tests.servers import running_server

PICTURE = Path(__file__).parent / "images" / "greenvale.png"
NEWS_WANTED = 5
SETTLE_MS = 1500


async def main() -> None:
    with running_server("greenvale") as server:
        async with chromium_page() as page:
            await follow_link(page, server)
            await page.locator("#news li").nth(NEWS_WANTED - 1).wait_for()
            # Following afresh goes to the fiercest fight, rather than staying with a dying one.
            await page.keyboard.type("ff")
            await page.wait_for_timeout(SETTLE_MS)
            await page.screenshot(path=PICTURE, animations="disabled")
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    asyncio.run(main())
