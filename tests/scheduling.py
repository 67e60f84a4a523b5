"""How `make test` shares the tests among its workers."""

import pytest
from joblib import cpu_count

WORKERS_A_CORE, MOST_WORKERS = 3, 8  # many tests spend most of their time waiting for a real clock
# By parts of their ids. These go first, so that none is left running when the rest have finished.
LONGEST = (
    "[war/roads",
    "commands/test_serve.py",
    "story/test_",
    "live/test_carrying.py",
    "live/test_crashes.py",
    "live/test_shards.py",
    "clients/test_crowd.py",
    "browser/",
    "live/",
    "clients/",
    "shard/",
    "commands/",
    "[war/",
)
# Any other file stays with one worker, which then makes its module's fixtures only once.
SHARED_OUT = ("test_scenarios.py", "test_crashes.py", "test_shards.py", "test_founding.py")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return min(WORKERS_A_CORE * cpu_count(), MOST_WORKERS)


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [*(it in item.nodeid for it in LONGEST), True].index(True))
    for item in items:
        if item.path.name not in SHARED_OUT:
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))
