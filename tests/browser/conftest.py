import shutil

import pytest

from tests.browser.pages import FEW_FRAMES, chromium_page
from tests.conftest import require


@pytest.fixture
async def page():
    require(shutil.which("chromium"), "Chromium")
    async with chromium_page() as page:
        await page.add_init_script(FEW_FRAMES)
        crashes = []
        page.on("pageerror", lambda error: crashes.append(error))
        yield page
        assert not crashes


@pytest.fixture
def clean_console(page):
    errors = []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    yield
    assert not errors
