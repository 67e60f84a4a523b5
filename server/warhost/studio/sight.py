"""A world at one moment, with what has been noticed on the way there."""

import base64
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from warhost.agents.explaining import Explanation
from warhost.simulation import Simulation
from warhost.studio.lay import Lay
from warhost.studio.lookout import Lookout

Answer = dict[str, Any]


class Sight(NamedTuple):
    simulation: Simulation
    edition: str  # it changes with the content, comments and all
    lookout: Lookout
    lay: Callable[[], Lay]
    decision: Explanation | None  # the latest, of the NPC that is followed


def column(values: ArrayLike, dtype: str) -> str:
    """Fifty thousand numbers are quick to send as base64, and slow as JSON."""
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()


def deflated(values: ArrayLike, dtype: str) -> str:
    return base64.b64encode(zlib.compress(np.asarray(values).astype(dtype).tobytes(), 1)).decode()
