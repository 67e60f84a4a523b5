"""The NPCs whose brains an admin has overruled."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.agents.minds import NO_ACTION, Decisions


class Forced:
    def __init__(self) -> None:
        self._ids, self._actions, self._ends = np.zeros((3, 0), np.int64)  # in order of id

    def __bool__(self) -> bool:
        return bool(len(self._ids))

    def put(self, ids: ArrayLike, actions: ArrayLike, until_tick: ArrayLike) -> None:
        """It takes the place of whatever was forced on them before."""
        fresh = np.array(np.broadcast_arrays(ids, actions, until_tick), np.int64)
        both = np.hstack([fresh, self._lines()])
        self._keep(both[:, np.unique(both[0], return_index=True)[1]])

    def of(self, npc: int, tick: int) -> int:
        """An action, POSSESSED or NO_ACTION."""
        at = np.searchsorted(self._ids, npc)
        is_forced = at < len(self._ids) and self._ids[at] == npc and tick < self._ends[at]
        return int(self._actions[at]) if is_forced else NO_ACTION

    def overrule(self, ids: NDArray[np.int64], decisions: Decisions, tick: int) -> None:
        """`ids` are the thinkers'."""
        if self._ends.min() <= tick:
            self._keep(self._lines()[:, self._ends > tick])
        if self:
            entries = np.searchsorted(self._ids, ids).clip(max=len(self._ids) - 1)
            positions = np.flatnonzero(self._ids[entries] == ids)
            decisions["action"][positions] = self._actions[entries[positions]]
            decisions["weight"][positions], decisions["held"][positions] = 0, False

    def _lines(self) -> NDArray[np.int64]:
        return np.array([self._ids, self._actions, self._ends])

    def _keep(self, lines: NDArray[np.int64]) -> None:
        self._ids, self._actions, self._ends = np.ascontiguousarray(lines)

    def listed(self) -> Any:
        """Each as its id, its action and the tick when that ends."""
        return self._lines().T.tolist()
