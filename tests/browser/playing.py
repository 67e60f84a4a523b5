"""Playing `/play` through its own controls, and reading what it shows."""

import asyncio
import re
from contextlib import contextmanager

from playwright.async_api import expect

from tests.browser.pages import FEW_FRAMES, PATIENCE_MS
from tests.servers import running_server

SCREEN = {"width": 1024, "height": 768}
PIXELS_A_METRE = 24

# A busy machine may not look while a passing thing is shown, so the page keeps a record:
# of the words on its canvases, and of those in the elements that come and go.
RECORDER = """
window.shown = { drawn: new Set() };
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
  shown.drawn.add(text);
  fillText.call(this, text, ...rest);
};
new MutationObserver(() => {
  for (const id of ["target", "refusal", "danger", "fallen", "banners", "abilities"]) {
    const node = document.getElementById(id);
    if (node && !node.hidden) (shown[id] ??= new Set()).add(node.textContent);
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["hidden"] });
"""

MEADOW = """
name: Meadow
map: {width: 80, height: 80}
landmarks:
  Camp: {at: [30, 40], radius: 1}
  Den: {at: [38, 40], radius: 1}
  Post: {at: [30, 24], radius: 1}
  Lair: {at: [70, 24], radius: 1}
  Chapel: {at: [20, 48], radius: 3, safe: true}
players: {start: Camp, spread: 0, linger: 10m, respawn: 1s}
"""


@contextmanager
def serving(folder, more="", **env):
    (folder / "world.yaml").write_text(MEADOW + more)
    with running_server(folder, **env) as server:
        yield server


async def until(condition):
    async with asyncio.timeout(PATIENCE_MS / 1000):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


class Player:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    async def in_another_window(self):
        page = await self.page.context.browser.new_page()
        await page.add_init_script(FEW_FRAMES)
        return Player(page)

    async def open(self, url):
        await self.page.set_viewport_size(SCREEN)
        await self.page.add_init_script(RECORDER)
        await self.page.goto(url)

    async def join(self, site, name, figure="Knight"):
        await self.open(f"{site}/play")
        await self.page.get_by_label("Your name").fill(name)
        await self.page.get_by_role("radio", name=figure).check()
        await self.click("Enter the world")
        await self.has_shown("drawn", re.escape(name[:15]))

    async def click(self, button):
        await self.page.get_by_role("button", name=button).click()

    async def press(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def say(self, text):
        await self.press("Enter")
        await self.page.keyboard.insert_text(text)
        await self.press("Enter")

    async def sees(self, selector, text):
        await expect(self.page.locator(selector)).to_be_visible()
        await expect(self.page.locator(selector)).to_contain_text(text)

    async def has_shown(self, where, pattern, pressing=None):
        """Wait for it to have been in an element, or `drawn`; and meanwhile keep pressing a key."""

        async def is_in_record():
            texts = await self.page.evaluate("where => [...(shown[where] ?? [])]", where)
            if any(re.search(pattern, " ".join(text.split())) for text in texts):
                return True
            if pressing:
                await self.press(pressing)
                await asyncio.sleep(0.2)
            return False

        await until(is_in_record)

    async def position(self):
        x, y = (await self.page.locator("#position").inner_text()).split(", ")
        return int(x), int(y)

    async def click_ground(self, east, south):
        """So many metres from the player, who is in the middle of the screen."""
        await self.page.mouse.click(
            SCREEN["width"] / 2 + east * PIXELS_A_METRE,
            SCREEN["height"] / 2 + south * PIXELS_A_METRE,
        )

    async def blue_at(self, east, south):
        return await self.page.locator("#stage").evaluate(
            """(it, [x, y]) => it.getContext("2d")
                .getImageData(it.width / 2 + x, it.height / 2 + y, 1, 1).data[2]""",
            [east * PIXELS_A_METRE, south * PIXELS_A_METRE],
        )

    async def hold(self, key, until_at):
        async def is_there():
            return until_at(*await self.position())

        await self.page.keyboard.down(key)
        await until(is_there)
        await self.page.keyboard.up(key)
