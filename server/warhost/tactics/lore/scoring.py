"""How a fight went for a squad."""

import numpy as np

from warhost.tactics.lore.tables import Trial
from warhost.tactics.squads import Squad
from warhost.world.bodies import GENERATION, NOBODY, State
from warhost.world.world import World

SLIGHTEST = 0.02  # if neither side lost more, the enemy was only passing by, or it is a stalemate


def note_the_sides(world: World, squad: Squad, trial: Trial) -> None:
    foes = world.bodies[squad["foes"][: squad["foe_count"]]]
    trial["strength"], trial["foes"], trial["healths"] = squad["strength"], NOBODY, 0
    trial["foes"][: len(foes)], trial["healths"][: len(foes)] = foes["id"], foes["health"]


def score(world: World, squad: Squad, trial: Trial) -> float | None:
    """The share of their health that its foes have lost, less the share of its own strength."""
    is_listed = trial["foes"] > NOBODY
    ids, before = trial["foes"][is_listed], trial["healths"][is_listed].astype(np.float64)
    foes = world.all_bodies[ids % GENERATION]
    # The fallen may be up again by now. Of one who has logged out, nothing is known.
    has_fallen = world.lives["died_tick"][ids % GENERATION] >= trial["began_tick"]
    is_there = (foes["id"] == ids) & (foes["state"] == State.ALIVE.value)
    if not (is_known := has_fallen | is_there).any():
        return None
    taken = np.where(has_fallen, before, np.maximum(before - foes["health"], 0))
    won = float(taken[is_known].sum() / max(before[is_known].sum(), 1e-9))
    lost = max(1 - float(squad["strength"]) / max(float(trial["strength"]), 1e-9), 0)
    return won - lost if max(won, lost) > SLIGHTEST or squad["engaged"] else None
