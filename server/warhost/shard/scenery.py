from typing import NamedTuple

from warhost.shard.catalogue import Catalogue
from warhost.shard.views import Views
from warhost.simulation import Simulation


class Scenery(NamedTuple):
    """All of a shard that an edit of its content replaces."""

    simulation: Simulation
    views: Views
    catalogue: Catalogue

    @classmethod
    def around(cls, simulation: Simulation) -> "Scenery":
        givers = zip(simulation.story.giver_rows, simulation.story.givers(), strict=True)
        views = Views(simulation.world, {row: it["name"] for row, it in givers})
        return cls(simulation, views, Catalogue(simulation))
