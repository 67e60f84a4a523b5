"""Getting kernels ready before a world starts, on every core."""

from collections.abc import Callable, Collection
from concurrent.futures import as_completed
from importlib import import_module

from joblib.externals.loky import ProcessPoolExecutor, cpu_count

from warhost.core.kernels import ENTRY_POINTS, Kernel

MOST_WORKERS = 8

Progress = Callable[[int, int], None]


def prepare_kernels(
    unused_packages: Collection[str] = (), progress: Progress = lambda done, total: None
) -> None:
    """Ready every imported kernel outside `unused_packages`, reporting those that compile."""
    wanted = [each for each in ENTRY_POINTS if not each.name.startswith(tuple(unused_packages))]
    missing = [each for each in wanted if not each.is_cached]
    if missing:
        progress(0, len(missing))
        _compile_apart(missing, progress)
    for each in wanted:
        each.prepare()


def _compile_apart(missing: list[Kernel], progress: Progress) -> None:
    workers = min(cpu_count(), MOST_WORKERS, len(missing))
    # Workers share helpers through the cache. Those listed last come from the highest tiers and
    # take longest, so starting with them leaves small jobs to even out the end.
    with ProcessPoolExecutor(workers) as pool:
        jobs = [pool.submit(_compile, each.name) for each in reversed(missing)]
        try:
            for done, job in enumerate(as_completed(jobs), start=1):
                job.result()
                progress(done, len(jobs))
        except BaseException:
            pool.shutdown(kill_workers=True)
            raise


def _compile(name: str) -> None:
    module, _, function = name.rpartition(".")
    getattr(import_module(module), function).prepare()
