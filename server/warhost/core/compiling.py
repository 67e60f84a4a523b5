"""Getting kernels ready before a world starts, on every core."""

import signal
import warnings
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from importlib import import_module

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor

from warhost.core.kernels import ENTRY_POINTS, Kernel

MOST_WORKERS = 8

Progress = Callable[[int, int], None]


def prepare_kernels(
    unused_packages: Collection[str] = (), progress: Progress = lambda done, total: None
) -> None:
    """Ready every imported kernel outside `unused_packages`, reporting those that compile."""
    wanted = [each for each in ENTRY_POINTS if not each.name.startswith(tuple(unused_packages))]
    missing = [each for each in wanted if not (each.overloads or each.is_cached)]
    if missing:
        progress(0, len(missing))
        _compile_apart(missing, progress)
    for each in wanted:
        each.prepare()


def _compile_apart(missing: list[Kernel], progress: Progress) -> None:
    """Even on one core: the compiler keeps some 500 MB for as long as its process lives."""
    workers = min(cpu_count(), MOST_WORKERS, len(missing))
    waiting, running = list(missing), set[Future[None]]()
    with _pool_of(workers) as pool:
        while waiting or running:
            # Only one is queued, since loky raises if it is stopped with a backlog.
            while waiting and len(running) <= workers:
                # Workers share helpers through the cache. Those listed last come from the highest
                # tiers and take longest, so they go first and small jobs even out the end.
                running.add(pool.submit(_compile, waiting.pop().name))
            for job in wait(running, return_when=FIRST_COMPLETED).done:
                job.result()
                running.remove(job)
                progress(len(missing) - len(waiting) - len(running), len(missing))


@contextmanager
def _pool_of(workers: int) -> Iterator[Executor]:
    # The timeout is what ends the workers of a parent that was killed.
    pool = ProcessPoolExecutor(workers, timeout=1, initializer=_leave_interrupts_to_the_parent)
    with warnings.catch_warnings():
        # loky replaces a worker that has idled or grown, and no job is lost.
        warnings.filterwarnings("ignore", "A worker stopped")
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _compile(name: str) -> None:
    module, _, function = name.rpartition(".")
    getattr(import_module(module), function).prepare()
