"""What is worth telling: the latest thing that happened to each squad."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from warhost.world.events import Happened

MOST_HAPPENINGS = 256


class Happening(NamedTuple):
    squad: int
    kind: int
    tick: int
    against: int
    x: float
    y: float


class Chronicle:
    def __init__(self) -> None:
        self.untold: dict[int, Happening] = {}  # by squad, oldest first

    def read(self, events: NDArray[Any], tick: int) -> None:
        for kind, squad, against, _, x, y in events[
            events["kind"] >= Happened.SET_OUT.value
        ].tolist():
            self.untold.pop(squad, None)  # whatever it was doing before is no longer true
            self.untold[squad] = Happening(squad, kind, tick, against, x, y)
        while len(self.untold) > MOST_HAPPENINGS:
            del self.untold[next(iter(self.untold))]

    def current(self, squads: NDArray[Any]) -> list[Happening]:
        """Those that still hold. A rout ends with no event, when the squad gets home."""
        routed = squads["routed"]
        return [it for it in self.untold.values() if it.kind != Happened.ROUTED or routed[it.squad]]
