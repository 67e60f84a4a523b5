"""What each SDK spends on each type of message that a shard has sent, in microseconds."""

import json
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from time import perf_counter
from typing import NamedTuple

from benchmarks.interfaces.timings import Timings
from warhost_client import Client
from warhost_client.player import Player

PASSES = 5  # the quickest counts


class Frame(NamedTuple):
    type: str
    data: bytes


class Recorder(Client):
    def __init__(self, url: str, name: str) -> None:
        super().__init__(url, name)
        self.frames: list[Frame] = []

    def take(self, data: bytes, is_snapshot: bool) -> None:
        self.frames.append(Frame("snapshot" if is_snapshot else json.loads(data)["type"], data))
        super().take(data, is_snapshot)


def _by_type(frames: list[Frame], passes: list[list[float]]) -> Timings:
    times = defaultdict(list)
    for frame, *tries in zip(frames, *passes, strict=True):
        times[frame.type].append(min(tries))
    return {name: fmean(each) for name, each in times.items()}


def _python_pass(frames: list[Frame]) -> list[float]:
    player, times = Player("Ada"), []
    player.on("snapshot", lambda _: None)  # or else it would not make the dicts
    for kind, data in frames:
        began = perf_counter()
        (player.receive_snapshot if kind == "snapshot" else player.receive_text)(data)
        times.append(1e6 * (perf_counter() - began))
    return times


def time_decoding(frames: list[Frame]) -> dict[str, Timings]:
    """JavaScript is left out if there is no Node."""
    kinds = {"python_decoding_us": _by_type(frames, [_python_pass(frames) for _ in range(PASSES)])}
    if shutil.which("node"):
        sent = [list(it.data) if it.type == "snapshot" else it.data.decode() for it in frames]
        command = ["node", str(Path(__file__).with_suffix(".mjs")), str(PASSES)]
        passes = json.loads(subprocess.check_output(command, input=json.dumps(sent), text=True))
        kinds["js_decoding_us"] = _by_type(frames, passes)
    return kinds
