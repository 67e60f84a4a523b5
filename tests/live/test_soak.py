"""The soak benchmark in small, less its figures that need an hour."""

import sys

import psutil
import pytest

from benchmarks.ledger import errand_yard
from benchmarks.soak import WORK, Soak, soak_in
from benchmarks.soak_crowd import Habits
from tests.live.waiting import until


def test_a_short_soak_has_no_fault_and_loses_nothing(tmp_path):
    habits = Habits(spell_s=1.5, linger_s=4, stall_s=1)
    soak = Soak(seconds=12, bots=18, edit_every_s=0.5, snapshot_every_s=1, habits=habits)
    figures = soak_in(tmp_path, soak, seed=1)
    missed = {name: str(it) for name, it in figures.items() if not it.is_met}
    assert {name: it for name, it in missed.items() if "growth" not in name} == {}
    assert figures.keys() >= WORK


@pytest.mark.skipif(sys.platform != "linux", reason="it is glibc that hoards")
async def test_the_worlds_that_edits_replace_do_not_stay_in_memory(serve, yard):
    shard, sizes_mb = serve(watch=True), []
    for edits in range(1, 11):
        errand_yard(yard, params={"hardiness": 40 + edits})
        await until(lambda edits=edits: len(shard.logged("edit applied")) == edits)
        sizes_mb.append(psutil.Process(shard.process.pid).memory_info().rss / 1e6)
    assert min(sizes_mb[-3:]) < sizes_mb[2] + 20
