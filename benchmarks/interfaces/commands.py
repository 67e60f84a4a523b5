"""The CPU seconds of each `warhost` command."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from tempfile import TemporaryFile
from time import process_time

from benchmarks.interfaces.timings import Timings, require_all
from benchmarks.interfaces.worlds import World
from benchmarks.processes import SECRET
from warhost.cli import COMMANDS, app

WHILE_SERVING = "serve", "crowd"
# These take no world, or play a hundred small fights whatever its size.
ONLY_WHEN_SMALL = "schema", "token", "tune", "train"
SCENARIO = """
include: world.yaml
scenario: {lasts: 1s, runs: 1, expect: [{that: alive(captain) > 0, holds: always}]}
"""
ENCOUNTER = """
map: {width: 40, height: 40}
landmarks: {Field: {at: [20, 20]}}
factions: {red: {hostile_to: blue}, blue: {}}
archetypes: {dummy: {health: 20, speed: 0, brain: sentinel}}
spawns:
  - {faction: red, at: Field, spread: 2, units: {soldier: 2}}
  - {faction: blue, at: Field, spread: 2, units: {dummy: 2}, respawn: never}
scenario: {lasts: 3s, runs: 1, expect: [{that: alive(blue) == 0, holds: ever}]}
"""


def arguments_for(world: World) -> dict[str, list[object]]:
    folder, stored = world.folder, ["--data", world.data]
    search = ["--wins", "50%", "--within", 50, "--runs", 100, "--check", 30]
    return {
        "check": [folder],
        "schema": [],
        "token": ["Ada"],
        "map": [world.map],
        "new": [folder / "founded", "--map", world.map],
        "sim": [folder, "--seconds", 1, "--seed", world.seed, "--war"],
        "test": [folder / "world.scenario.yaml"],
        "duel": ["pgs", "nok_av", "--world", folder, "--army", "soldier", "--battles", 2],
        "tune": [folder / "fight.scenario.yaml", "archetypes.dummy.health=10..80", *search],
        "train": [folder, "--fights", 100, "--check", 30],
        "replay": [folder, *stored, "--tick", 20],
        "backup": [folder / "backup", folder, *stored],
        "restore": [folder / "backup", "--data", folder / "restored"],
    }


def time_commands(world: World) -> Timings:
    """Once it has been served."""
    calls = arguments_for(world)
    require_all("commands", COMMANDS, [*calls, *WHILE_SERVING])
    (world.folder / "world.scenario.yaml").write_text(SCENARIO)
    (world.folder / "fight.scenario.yaml").write_text(ENCOUNTER)
    return {
        name: seconds_of(name, *arguments)
        for name, arguments in calls.items()
        if world.is_small or name not in ONLY_WHEN_SMALL
    }


def seconds_of(*command: object) -> float:
    """Less imports and loading kernels, which are the same for any world: see `startup`."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([f"{__package__}.warmed"])
    with ProcessPoolExecutor(1, context) as process:
        return process.submit(_run, list(map(str, command))).result()


def _run(command: list[str]) -> float:
    os.environ["WARHOST_TOKEN_SECRET"] = SECRET if command[0] == "token" else ""
    began = process_time()
    with TemporaryFile("w+") as said, redirect_stdout(said), redirect_stderr(said):
        if app(command, standalone_mode=False):
            said.seek(0)
            raise RuntimeError(f"warhost {' '.join(command)} failed:\n{said.read()[-2000:]}")
    return process_time() - began
