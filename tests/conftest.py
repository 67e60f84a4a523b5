import os
from pathlib import Path

import pytest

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
