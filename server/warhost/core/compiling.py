"""Getting kernels ready before a world starts, on every core."""

import signal
import warnings
from collections.abc import Callable, Collection
from importlib import import_module

from joblib import Parallel, cpu_count, delayed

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
    workers = min(cpu_count(), MOST_WORKERS, len(missing))
    # Workers share helpers through the cache. Those listed last come from the highest tiers and
    # take longest, so starting with them leaves small jobs to even out the end.
    pool = Parallel(
        workers,
        batch_size=1,
        return_as="generator_unordered",
        idle_worker_timeout=1,
        initializer=_leave_interrupts_to_the_parent,
    )
    with warnings.catch_warnings():
        # joblib replaces a worker that has idled or grown, and no job is lost.
        warnings.filterwarnings("ignore", "A worker stopped")
        compiled = pool(delayed(_compile)(it.name) for it in reversed(missing))
        for done, _ in enumerate(compiled, start=1):
            progress(done, len(missing))


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _compile(name: str) -> None:
    module, _, function = name.rpartition(".")
    getattr(import_module(module), function).prepare()
