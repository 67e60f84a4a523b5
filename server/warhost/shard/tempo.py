"""How many of the world's ticks pass on each of a shard's beats, of which there are 20 a second."""

from collections.abc import Callable
from dataclasses import dataclass

TEMPO = "tempo"
SLOWEST, FASTEST = 0.05, 20


@dataclass(frozen=True)
class Setting:
    paused: bool = False
    speed: float = 1


class Tempo:
    def __init__(self) -> None:
        self.setting, self._owed = Setting(), 0.0
        self._steps: list[Callable[[], None] | None] = []

    @property
    def is_stepping(self) -> bool:
        return bool(self._steps)

    def step(self, count: int, then: Callable[[], None]) -> None:
        """So many ticks, though it is paused. `then` is called as the last begins."""
        self._steps += [*[None] * (count - 1), then]

    def ticks_due(self) -> int:
        if self._steps:
            if then := self._steps.pop(0):
                then()
            return 1
        self._owed += 0 if self.setting.paused else self.setting.speed
        due, self._owed = divmod(self._owed, 1)
        return int(due)
