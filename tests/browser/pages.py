"""Real Chromium, for tests, benchmarks and the README's picture."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 90_000

expect.set_options(timeout=PATIENCE_MS)


@asynccontextmanager
async def chromium_page(width=1440, height=900):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM
        )
        page = await browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE_MS)
        yield page
        await browser.close()


async def follow_link(page, server):
    await page.goto(f"{server.http}/#token={server.token}")
    await expect(page.locator("#figures")).to_contain_text("NPCs")
