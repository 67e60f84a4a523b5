from contextlib import ExitStack

import pytest

from benchmarks.ledger import TAMPERED, errand_yard
from benchmarks.processes import RedisServer, ShardProcess
from tests.conftest import require


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def redis(tmp_path, stack):
    require(RedisServer.program, "redis-server")
    return stack.enter_context(RedisServer(tmp_path / "redis"))


@pytest.fixture
def yard(tmp_path):
    return errand_yard(tmp_path / "yard")


@pytest.fixture
def launch(tmp_path, stack, yard):
    """Launches a shard of the yard, without waiting for it."""

    def launch(*options, faults="", watch=False):
        options += () if watch else ("--no-watch",)
        shard = ShardProcess(tmp_path, yard, *options, program=TAMPERED, FAULTS=faults).launch()
        stack.callback(shard.kill)
        return shard

    return launch


@pytest.fixture
def serve(launch):
    return lambda *options, **more: launch(*options, **more).wait_until_up()
