"""Simulation state as plain, named data: arrays, and whatever JSON can hold."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

State = dict[str, Any]


def columns(name: str, array: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    """An array field by field, which leaves out the padding between fields, whose bytes vary."""
    if array.dtype.names is None:
        yield name, array
    else:
        yield from ((f"{name}.{field}", array[field]) for field in array.dtype.names)


def digest(state: State) -> str:
    hasher = hashlib.sha256()
    for name, value in sorted(state.items()):
        if isinstance(value, np.ndarray):
            for label, column in columns(name, value):
                hasher.update(label.encode() + column.tobytes())
        else:
            hasher.update(json.dumps([name, value]).encode())
    return hasher.hexdigest()[:32]
