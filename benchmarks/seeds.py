"""A trial on many seeds, on every core."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from joblib import Parallel, cpu_count, delayed

from warhost.content.compiled import Content
from warhost.simulation import prepare


def over_seeds(trial: Callable[[Content, int], Any], content: Content, seeds: range) -> Any:
    prepare(content)
    shares = np.array_split(seeds, cpu_count())
    done = Parallel(cpu_count(), mmap_mode="c")(delayed(_each)(trial, content, it) for it in shares)
    return np.array([value for share in done for value in share])


def _each(
    trial: Callable[[Content, int], Any], content: Content, seeds: Sequence[int]
) -> list[Any]:
    return [trial(content, int(seed)) for seed in seeds]
