"""Where everyone has lately been, so that they can be drawn between two snapshots."""

from collections import deque
from time import monotonic
from typing import Any

from numpy.typing import NDArray

from warhost_protocol.mirror import Mirror

KEPT = 20
DELAY_TICKS = 2  # so that there is nearly always a later snapshot to move toward
SMOOTHING, RESET_TICKS = 0.1, 10


class Trail:
    def __init__(self, mirror: Mirror, tick_rate: int) -> None:
        self._mirror, self._tick_rate, self._offset = mirror, tick_rate, 0.0
        self._past: deque[tuple[int, NDArray[Any], NDArray[Any]]] = deque(maxlen=KEPT)

    def record(self) -> None:
        mirror = self._mirror
        for slot in mirror.entered_slots() if self._past else ():
            self._past[0][1][slot] = 0  # one who left and entered again has not walked there
        is_paused = bool(self._past) and self._past[0][0] == mirror.tick
        if is_paused:
            self._past.popleft()
        self._past.appendleft((mirror.tick, mirror.ids.copy(), mirror.spots.copy()))
        error = mirror.tick - monotonic() * self._tick_rate - self._offset
        if is_paused:  # drawing runs on to this tick, and waits there
            self._offset += min(error + DELAY_TICKS, 0)
        else:
            self._offset += error if abs(error) > RESET_TICKS else error * SMOOTHING

    def render_tick(self) -> float:
        return monotonic() * self._tick_rate + self._offset - DELAY_TICKS

    def position(self, entity: int, at_tick: float) -> tuple[float, float]:
        slot = self._mirror.slot_of[entity]
        later_tick, spot = self._mirror.tick, self._mirror.spots.item(slot)
        for tick, ids, spots in self._past:
            if ids[slot] != entity or later_tick <= at_tick:
                break
            share = min((later_tick - at_tick) / max(later_tick - tick, 1), 1)
            later_tick, spot = tick, spot + (spots.item(slot) - spot) * share
        return spot.real, spot.imag
