"""Real Chromium, for tests, benchmarks and the README's picture."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from playwright.async_api import Page, async_playwright, expect

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 90_000
# With no graphics card, sixty frames a second would take a whole core.
FEW_FRAMES = """{
  const nextFrame = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => setTimeout(() => nextFrame(draw), 120);
}"""

expect.set_options(timeout=PATIENCE_MS)


@asynccontextmanager
async def chromium_page(width: int = 1440, height: int = 900) -> AsyncIterator[Page]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM
        )
        page = await browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE_MS)
        yield page
        await browser.close()


async def follow_link(page: Page, server: Any) -> None:
    await page.goto(f"{server.http}/#token={server.token}")
    await expect(page.locator("#figures")).to_contain_text("NPCs")


async def open_tab(page: Page, *names: str) -> None:
    for name in names:
        await page.get_by_role("tab", name=name).click()


async def press(page: Page, name: str) -> None:
    await page.get_by_role("button", name=name, exact=True).click()
