"""Simulation state as plain, named data: arrays, and whatever JSON can hold."""

import hashlib
import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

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
                hasher.update(label.encode())
                hasher.update(np.ascontiguousarray(column).reshape(-1).view(np.uint8).data)
        else:
            hasher.update(json.dumps([name, value]).encode())
    return hasher.hexdigest()[:32]


@cache
def _codec(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def to_plain(shape: Any, value: Any) -> Any:
    """Dataclasses and the like, as what JSON can hold."""
    return _codec(shape).dump_python(value, mode="json")


def from_plain(shape: Any, plain: Any) -> Any:
    return _codec(shape).validate_python(plain)
