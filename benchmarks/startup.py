"""Seconds from launching `warhost` until it has answered, or is ready to."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from time import perf_counter, sleep

import httpx2

from benchmarks.figures import Figure
from benchmarks.processes import WARHOST


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    first, later = [], []
    for seed in seeds:
        with tempfile.TemporaryDirectory() as empty_cache:
            first.append(_seconds_until_ready(empty_cache, seed))
            later.append(_seconds_until_ready(empty_cache, seed))
    return {
        "first_s": Figure(first, at_most=60),
        "later_s": Figure(later, at_most=3),
        "help_s": Figure([_seconds_for_help() for _ in seeds], at_most=0.5),
    }


def _seconds_until_ready(cache: str, seed: int) -> float:
    env = os.environ | {"WARHOST_CACHE": cache, "WARHOST_ADMIN_TOKEN": "unused"}
    command = [
        *WARHOST,
        "serve",
        "greenvale",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--seed",
        str(seed),
        "--data",
        f"{cache}/data",
    ]
    started = perf_counter()
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            address = next(
                link[0] for line in server.stdout or () if (link := re.search("http://[^/]+", line))
            )
            while httpx2.get(f"{address}/readyz", trust_env=False).is_error:
                sleep(0.01)
            return perf_counter() - started
        finally:
            server.terminate()


def _seconds_for_help() -> float:
    started = perf_counter()
    subprocess.run([*WARHOST, "--help"], stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - started
