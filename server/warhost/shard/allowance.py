"""A limit on how often something may be done."""


class Allowance:
    __slots__ = "_at", "_burst", "_left", "_rate"

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._at = rate, burst, burst, 0.0

    def spend(self, now: float) -> bool:
        left, self._at = self._left + (now - self._at) * self._rate, now
        left = self._burst if left > self._burst else left
        self._left = left - 1 if left >= 1 else left
        return left >= 1
