import gc
import itertools
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from tests.games import Game, write_world
from tests.hosting import hosted
from tests.warm.popen import use_warm_parent, warm_parent
from warhost.content.compiled import load_content
from warhost.core.compiling import prepare_kernels

pytest_plugins = ["tests.scheduling"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def require(present, what):
    """Skip where `what` is missing, but fail in CI, which must run everything."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    require((folder / "maps").is_dir(), "the reference folder ../shared")
    return folder


@pytest.fixture
def play(tmp_path):
    """Starts a Game from a world file's text, laid over the arena."""
    folders = (tmp_path / f"world{number}" for number in itertools.count())
    return lambda text, grid=None: Game(load_content(write_world(next(folders), text, grid)))


@pytest.fixture
def host(play):
    """Starts a Shard in the same way."""
    return lambda text, grid=None, keys=(): hosted(play(text, grid).simulation, keys)


def pytest_addoption(parser):
    parser.addoption("--cold", action="store_true", help="start every process from nothing")


def pytest_sessionstart(session):
    # On every core now, rather than one by one inside whichever test needs them first.
    prepare_kernels()
    config = session.config
    if sys.platform == "linux" and not (config.option.cold or hasattr(config, "workerinput")):
        config.add_cleanup((stack := ExitStack()).close)
        stack.enter_context(warm_parent())
    use_warm_parent()


def pytest_collection_finish():
    gc.freeze()  # or each full collection would look through all of numba
    gc.set_threshold(20_000)  # loading a world makes many objects, and little garbage
