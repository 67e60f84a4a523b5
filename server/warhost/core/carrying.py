"""Carries state over from one content to another, in which things are numbered differently."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.core.state import State

GONE = -1
MOST_RUNS = 64  # beyond which one gather is quicker than so many slices

# The names behind each kind of number. A key such as "spawn.respawn" has instead one setting of
# each spawn, so that an edit to it can be told from what has happened since in play.
Legend = dict[str, list[Any]]
Numbers = NDArray[np.intp]
Stretch = tuple[slice | Numbers, slice | Numbers]  # of an axis: where it was, and where it goes


class Carrier:
    """`new` is a fresh world's state. Whatever is not carried into it stays as it is."""

    def __init__(self, old: State, new: State, was: Legend, now: Legend) -> None:
        self.old, self.new, self.was, self.now = old, new, was, now
        self.translators: dict[str, Callable[[NDArray[Any]], NDArray[Any]]] = {}
        self._numbers: dict[str, Numbers] = {}
        self._stretched: dict[tuple[str, int, int], list[Stretch]] = {}
        self._unchanged: set[str] = set()
        self._edits: dict[str, NDArray[np.bool_]] = {}

    def under(self, prefix: str, names: Collection[str] = ()) -> Self:
        """For one tier's share of both states. Its `names` save looking through the rest."""
        tier, known = copy(self), [prefix + it for it in names]
        tier.old, tier.new = (
            {
                name.removeprefix(prefix): state[name]
                for name in known or state
                if name.startswith(prefix) and name in state
            }
            for state in (self.old, self.new)
        )
        return tier

    def learn(self, kind: str, numbers: ArrayLike) -> None:
        """For a kind that has no names: the new number of each old one, or GONE."""
        self._numbers[kind] = learnt = np.asarray(numbers, np.intp)
        if (learnt == np.arange(len(learnt))).all():
            self._unchanged.add(kind)

    def learn_by_first_row(self, kind: str, name: str) -> None:
        """For groups of NPCs, since whoever stays in a world keeps their row."""
        was, now = self.old[name]["first_row"], self.new[name]["first_row"]
        at_row = np.full(len(self.numbers("row")) + now.max(initial=0) + 1, GONE)
        at_row[now] = np.arange(len(now))
        self.learn(kind, np.where(self.numbers("row")[was] == GONE, GONE, at_row[was]))

    def numbers(self, kind: str) -> Numbers:
        if kind not in self._numbers:
            now = {name: index for index, name in enumerate(self.now.get(kind, ())) if name}
            self.learn(kind, [now.get(name, GONE) for name in self.was.get(kind, ())])
        return self._numbers[kind]

    def number(self, kind: str, old: int) -> int:
        if self.keeps(kind):  # each faction asks this of every site
            return int(old)
        return int(self.renumbered(kind, [old])[0])

    def renumbered(self, kind: str, old: ArrayLike) -> NDArray[Any]:
        """What is negative means none, and stays as it is."""
        values = np.asarray(old, np.int64)
        if self.keeps(kind):
            return values
        if kind in self.translators:
            return self.translators[kind](values)
        renumbered = np.append(self.numbers(kind), GONE).take(values, mode="clip")
        np.copyto(renumbered, values, where=values < 0)
        return renumbered

    def keeps(self, kind: str) -> bool:
        """Whether every old number still means what it did."""
        self.numbers(kind)
        return kind in self._unchanged and kind not in self.translators

    def differs(self, *keys: str) -> bool:
        return any(self.was.get(key) != self.now.get(key) for key in keys)

    def edited(self, setting: str) -> NDArray[np.bool_]:
        """By new number: whether something that was there before has had this setting changed."""
        if setting in self._edits:
            return self._edits[setting]
        was, now = self.was.get(setting, ()), self.now[setting]
        edits = self._edits[setting] = np.zeros(len(now), bool)
        for before, index in zip(was, self.numbers(setting.split(".")[0]).tolist(), strict=False):
            if index != GONE:
                edits[index] = before != now[index]
        return edits

    def copy(
        self, name: str, *axes: str, holds: str = "", but: Collection[str] = (), **fields: str
    ) -> None:
        """`axes`, `fields` and, for a plain array, `holds` say what kind of number each one is."""
        if name in self.old:
            self.copy_between(self.old[name], self.new[name], axes, but, {"": holds, **fields})

    def copy_between(
        self,
        old: NDArray[Any],
        new: NDArray[Any],
        axes: Sequence[str],
        but: Collection[str],
        kinds: dict[str, str],
    ) -> None:
        old = old if axes else old[: len(new)]
        sizes = zip([*axes, *[""] * new.ndim], old.shape, new.shape, strict=False)
        stretches = [
            self._stretched.get(it) or self._stretched.setdefault(it, self._stretches(*it))
            for it in sizes
        ]
        is_whole = old.dtype == new.dtype and not but
        if is_whole:  # as bytes, which is many times quicker than field by field
            _move(old.view(f"V{old.itemsize}"), new.view(f"V{old.itemsize}"), stretches)
        for field in set(old.dtype.names or [""]) & set(new.dtype.names or [""]) - set(but):
            before, after = (it[field] if field else it for it in (old, new))
            if (kind := kinds.get(field)) and not self.keeps(kind):
                _move(self.renumbered(kind, before), after, stretches)
            elif not is_whole:
                _move(before, after, stretches)

    def _stretches(self, kind: str, old_size: int, new_size: int) -> list[Stretch]:
        if not kind or self.keeps(kind):
            shared = min(old_size, new_size, len(self.numbers(kind)) if kind else old_size)
            return [(slice(shared), slice(shared))]
        numbers = self.numbers(kind)[:old_size]
        sources = np.flatnonzero((numbers != GONE) & (numbers < new_size))
        targets = numbers[sources]
        breaks = np.flatnonzero((np.diff(sources) != 1) | (np.diff(targets) != 1)) + 1
        if len(breaks) >= MOST_RUNS or not len(sources):
            return [(sources, targets)]
        return [
            (slice(was[0], was[-1] + 1), slice(now[0], now[-1] + 1))
            for was, now in zip(np.split(sources, breaks), np.split(targets, breaks), strict=True)
        ]


def _move(old: NDArray[Any], new: NDArray[Any], stretches: list[list[Stretch]]) -> None:
    for block in product(*stretches):
        was, now = zip(*block, strict=True)
        if sum(not isinstance(it, slice) for it in was) > 1:
            was, now = (np.ix_(*(np.r_[it] for it in side)) for side in (was, now))
        new[now] = old[was]
