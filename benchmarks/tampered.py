"""`warhost`, with the faults named in the FAULTS variable put into it."""

import os
import signal
import time
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from warhost.cli import main
from warhost.shard.clock import Clock
from warhost.shard.reception import Reception
from warhost.shard.shard import Shard
from warhost.shard.workshop import Order, Parcel, Workshop
from warhost.simulation import Simulation
from warhost.storage.redis import RedisStore
from warhost.storage.sqlite import SqliteStore
from warhost.storage.store import Change, Store
from warhost.world.players import Players, Steer

COMMIT_S = 0.02
CURSED_PACE, CURSED_HEALTH = 0.125, 13

Check = Callable[..., object]


def _around(
    owner: type, name: str, before: Check | None = None, after: Check | None = None
) -> None:
    plain = getattr(owner, name)

    @wraps(plain)
    def tampered(*arguments: Any) -> Any:
        if before:
            before(*arguments)
        result = plain(*arguments)
        if after:
            after(*arguments)
        return result

    setattr(owner, name, tampered)


def _die_if(condition: Check) -> Check:
    def die(*arguments: object) -> None:
        if condition(*arguments):
            os.kill(os.getpid(), signal.SIGKILL)

    return die


def _slow_commits() -> None:
    """Half before and half after, so that kills land on both sides of a commit."""
    for store in (SqliteStore, RedisStore):
        _around(store, "write", *[lambda *_: time.sleep(COMMIT_S / 2)] * 2)


def _is_cursed(_: Players, command: object) -> bool:
    return isinstance(command, Steer) and command.dx == CURSED_PACE


def _crash_later() -> None:
    """The command spoils the state, which brings the shard down two seconds on."""

    def spoil(simulation: Simulation, commands: list[object], *_: object) -> None:
        world = simulation.world
        if any(_is_cursed(simulation.players, it) for it in commands):
            world.people.energies[-1] = world.tick + 40, 0

    _around(
        Simulation,
        "step",
        _die_if(lambda it, *_: 0 < it.world.people.energies[-1].tick < it.world.tick),
        spoil,
    )


def _raise_if(condition: Check) -> Check:
    def fail(*arguments: object) -> None:
        if condition(*arguments):
            raise ArithmeticError("tampered with")

    return fail


def _runs_cursed_content(simulation: Simulation, *_: object) -> bool:
    """Not at once, so that there is play under that content to be kept."""
    world = simulation.world
    return CURSED_HEALTH in world.tables.kinds["max_health"] and world.tick % 100 == 0


def _sends_off(store: Store, change: Change) -> bool:
    return any(it and it.holder not in ("", store.shard) for it in change.characters.values())


def _admits(store: Store, change: Change) -> bool:
    return any(it and it.holder == store.shard for it in change.characters.values())


def _weaken(simulation: Simulation, *_: object) -> None:
    simulation.world.bodies["health"] *= 0.999


def _toil(shard: Shard) -> None:
    """Too much to do for a quarter of a minute, two minutes in."""
    time.sleep(0.05 * (2400 <= shard.world.tick < 2700))


def _write_times(clock: Clock, *_: object) -> None:
    times = Path(os.environ["TIMES"]).open("w", buffering=1)  # noqa: SIM115
    clock.observers.append(lambda took_s: print(clock.late_s, took_s, file=times))


def _finish_saves_late() -> None:
    """A file that ends in `# to come:` and a line gets that line only once it has been read."""

    def finish(sought: set[Path]) -> None:
        for path in filter(Path.is_file, sought):
            begun, _, rest = path.read_bytes().partition(b"# to come:")
            if rest:
                path.write_bytes(begun + rest)

    plain = Workshop.build

    async def build(workshop: Workshop, order: Order) -> Parcel:
        finish((parcel := await plain(workshop, order)).sought)
        return parcel

    Workshop.build = build  # type: ignore[method-assign,assignment]


FAULTS: dict[str, Callable[[], None]] = {
    "slow_commits": _slow_commits,
    "timed": lambda: _around(Clock, "__init__", None, _write_times),
    "overload": lambda: _around(Shard, "tick", _toil),
    "late_saves": _finish_saves_late,
    "drift": lambda: _around(Simulation, "step", _weaken),
    "deadly_command": lambda: _around(Players, "obey", _die_if(_is_cursed)),
    "deadly_later": _crash_later,
    "failing_command": lambda: _around(Players, "obey", _raise_if(_is_cursed)),
    "failing_content": lambda: _around(Simulation, "step", None, _raise_if(_runs_cursed_content)),
    "before_departure": lambda: _around(RedisStore, "write", _die_if(_sends_off)),
    "after_departure": lambda: _around(RedisStore, "write", None, _die_if(_sends_off)),
    "after_telling": lambda: _around(Reception, "turn_away", None, _die_if(lambda *_: True)),
    "after_claim": lambda: _around(RedisStore, "claim", None, _die_if(lambda *_: True)),
    "before_arrival": lambda: _around(RedisStore, "write", _die_if(_admits)),
    "after_arrival": lambda: _around(RedisStore, "write", None, _die_if(_admits)),
}

if __name__ == "__main__":
    for fault in os.environ.get("FAULTS", "").split():
        FAULTS[fault]()
    main()
