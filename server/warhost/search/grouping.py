"""Dividing a side into groups, each of which a search gives one script."""

from warhost.core.kernels import inlined
from warhost.search.battle import Battle, Unit
from warhost.search.climbing import Climb
from warhost.search.model import Model

HEALTH_BANDS = 3


@inlined
def group_singly(battle: Battle, side: int, climb: Climb) -> None:
    climb.groups = battle.counts[side]
    for index in range(battle.counts[side]):
        climb.group_of[index] = index


@inlined
def _stratum(model: Model, unit: Unit) -> int:
    band = int(HEALTH_BANDS * unit.health / model.types[unit.archetype].max_health)
    return int(unit.archetype * HEALTH_BANDS + min(band, HEALTH_BANDS - 1))


@inlined
def group_alike(model: Model, battle: Battle, side: int, climb: Climb) -> None:
    """Units go together if they share an archetype and a third of the health bar."""
    climb.groups = 0
    for index in range(battle.counts[side]):
        stratum, first = _stratum(model, battle.units[side, index]), 0
        while _stratum(model, battle.units[side, first]) != stratum:
            first += 1
        climb.group_of[index] = climb.groups if first == index else climb.group_of[first]
        climb.groups += first == index
