"""All of a shard that an edit of its content replaces, and how the next one is set."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from warhost.content.compiled import Content
from warhost.core.errors import UserError
from warhost.shard.catalogue import Catalogue
from warhost.shard.views import Views
from warhost.simulation import Simulation, prepare
from warhost.world.seating import Seating

PAGE_BYTES, PAGES_AT_ONCE = 4096, 512

logger = logging.getLogger(__name__)


class Stage(NamedTuple):
    simulation: Simulation
    views: Views
    catalogue: Catalogue

    @classmethod
    def around(cls, simulation: Simulation) -> "Stage":
        givers = zip(simulation.story.giver_rows, simulation.story.givers(), strict=True)
        views = Views(simulation.world, {row: it["name"] for row, it in givers})
        return cls(simulation, views, Catalogue(simulation))


def set_stage(content: Content, seed: int, seating: Seating) -> Stage:
    prepare(content)
    simulation = Simulation(content, seed, seating)
    for value in simulation.state().values():
        if isinstance(value, np.ndarray):
            _touch_pages(value)
    return Stage.around(simulation)


def _touch_pages(array: np.ndarray[Any, Any]) -> None:
    """The system hands memory out when it is first written, which the switch has no time for."""
    pages = array.reshape(-1).view(np.uint8)[::PAGE_BYTES]
    for some in np.array_split(pages, len(pages) // PAGES_AT_ONCE + 1):
        _rewrite(some)


def _rewrite(values: np.ndarray[Any, Any]) -> None:
    """A call of its own, since only at a call can work on the side give way."""
    values[:] = values.copy()


@contextmanager
def refusing_on_failure() -> Iterator[None]:
    """A fault in taking up an edit is no reason to stop the world that is running."""
    try:
        yield
    except Exception as error:
        logger.exception("edit failed")
        raise UserError(f"it is valid, but Warhost failed to apply it: {error!r}") from None
