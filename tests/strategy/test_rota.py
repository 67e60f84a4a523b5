from collections import defaultdict
from functools import partial

from warhost.strategy.rota import Job, Rota


def ticks_of(jobs, ticks):
    """`jobs` are each a period, a weight and whether it is in order."""
    ran, now = defaultdict(list), [0]

    def note(index):
        ran[index].append(now[0])

    rota = Rota(Job(it[0], partial(note, index), *it[1:]) for index, it in enumerate(jobs))
    for now[0] in range(ticks):
        rota.run(now[0])
    return [ran[index] for index in range(len(jobs))]


def test_every_job_comes_round_at_its_period():
    jobs = [(period, 1, in_order) for period in (1, 7, 20, 1300) for in_order in (True, False)] * 3
    for (period, *_), ticks in zip(jobs, ticks_of(jobs, 2600), strict=True):
        assert ticks == list(range(ticks[0] % period, 2600, period))


def test_those_in_order_keep_it():
    assert ticks_of([(20, weight, True) for weight in (0, 3, 1, 1)], 20) == [[4], [9], [14], [19]]


def test_heavy_jobs_keep_off_each_others_ticks():
    jobs = [(20, 3, True)] * 5 + [(20, 3, False)] * 10 + [(60, 3, False)] * 15
    assert sorted(tick for ticks in ticks_of(jobs, 60) for tick in ticks) == list(range(60))
