"""What one faction believes of the world: only what it and its allies have seen."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.state import State
from warhost.rules.program import Rulebook
from warhost.strategy import sightings
from warhost.strategy.forces import power_of
from warhost.strategy.sightings import LINES, Outlook
from warhost.world.bodies import Stance
from warhost.world.land import Land, Survey, ZoneFact, layers_read_by
from warhost.world.layers import UNREAD, Layers, Source
from warhost.world.world import World

OWN_LINE = Stance.NEUTRAL.value  # where a Land looks for ground and formulas: its first
FRESH_S = 20  # a sighting any older is no longer a contact
LINES_READ: dict[int, list[Stance]] = {
    ZoneFact.INFLUENCE: list(Stance),
    ZoneFact.ALLY_INFLUENCE: [Stance.ALLY],
    ZoneFact.ENEMY_INFLUENCE: [Stance.ENEMY],
}


class Intel:
    def __init__(
        self,
        world: World,
        outlook: Outlook,
        book: Rulebook,
        faction: int,
        readings: Collection[tuple[int, int]],
        memory_s: float,
        sees_all: bool,
    ) -> None:
        """`readings` are each a fact and the layer that it is asked of."""
        self._world, self._outlook, self.sees_all = world, outlook, sees_all
        self.stances, self._kept = world.stances[faction], 0.5 ** (1 / memory_s)
        self._known = sightings.new_knowledge(world.capacity, len(outlook.zones.spots))
        self.unseen_s = self._known.unseen_s
        true_layers = world.tables.layers
        readings = _with_their_sources(readings, true_layers, book)
        read = sorted({layer for _, layer in readings})
        self._is_read = np.zeros((len(true_layers), LINES), np.uint8)
        for fact, index in readings:
            self._is_read[index, LINES_READ[fact]] = True
        self.layers = layers = true_layers.copy()
        layers["slot"] = UNREAD
        layers["slot"][read] = range(len(read))
        self._maps = np.zeros((len(read), LINES, len(self.unseen_s)), np.float32)
        lines = np.tile(np.arange(LINES, dtype=np.uint8), (LINES, 1))
        self.survey = Survey(Land(layers, self._maps, lines, world.tables.features), book)
        self._formulas = []
        for slot, layer in enumerate(true_layers[read]):
            if layer.source == Source.GROUND:
                self._maps[slot, OWN_LINE] = world.influence.maps[layer.slot, 0]
            elif layer.source == Source.FORMULA:
                self._formulas.append((int(layer.formula), self._maps[slot, OWN_LINE]))

    def look(self) -> None:
        """Call it once a second."""
        sightings.look(self._known, self._outlook, self.stances, self._kept, self.sees_all)

    def redraw(self) -> None:
        """Call it once a second."""
        world, known = self._world, self._known
        own = self.layers, self._is_read, self._maps
        true = world.tables.layers, world.influence.maps
        sightings.believe(known, self._outlook, self.stances, *own, *true)
        for formula, values in self._formulas:
            values[:] = self.survey.work_out(formula, OWN_LINE)

    @property
    def ghosts(self) -> NDArray[Any]:
        return self._known.ghosts[: self._known.used[0]]

    def slot_of(self, row: int) -> int:
        return int(self._known.slots[row])

    def hostile(self) -> NDArray[np.bool_]:
        """By ghost."""
        return np.asarray((self.stances == Stance.ENEMY.value).take(self.ghosts["faction"]))

    def powers(self) -> NDArray[np.float32]:
        """By faction: all that it remembers of each, as one army."""
        ghosts = self.ghosts
        heads = ghosts["trust"] * (ghosts["strength"] > 0)
        sums = (
            np.bincount(ghosts["faction"], it, len(self.stances))
            for it in (heads, heads * ghosts["strength"])
        )
        return power_of(*sums)

    def contacts(self, size_m: float, most: int) -> list[tuple[float, float, int]]:
        """The strongest bodies of enemies lately seen: where each is, and of what faction."""
        ghosts = self.ghosts
        fresh = ghosts["placed"] & (ghosts["age_s"] < FRESH_S) & (ghosts["strength"] > 0)
        slots = np.flatnonzero(fresh & self.hostile())
        xs, ys, strengths = (ghosts[name][slots] for name in ("x", "y", "strength"))
        _, firsts, groups = np.unique(squares(xs, ys, size_m), True, True)
        chosen = firsts[np.argsort(-np.bincount(groups, strengths), kind="stable")[:most]]
        factions = ghosts["faction"][slots[chosen]]
        return list(zip(xs[chosen].tolist(), ys[chosen].tolist(), factions.tolist(), strict=True))

    def state(self) -> State:
        return {**self._known._asdict(), "maps": self._maps}


def squares(xs: NDArray[Any], ys: NDArray[Any], size_m: float) -> NDArray[np.int64]:
    """A number for the square of the map that each point is in."""
    return np.asarray((ys // size_m).astype(np.int64) << 32 | (xs // size_m).astype(np.int64))


def _with_their_sources(
    readings: Collection[tuple[int, int]], layers: Layers, book: Rulebook
) -> set[tuple[int, int]]:
    found, unopened = set(readings), list(readings)
    while unopened:
        layer = layers[unopened.pop()[1]]
        if layer.source == Source.FORMULA:
            named = layers_read_by(book, layer.formula) - found
            found |= named
            unopened += named
    return found
