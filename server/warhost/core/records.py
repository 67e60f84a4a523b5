"""Record layouts, and the annotations that give kernels their signatures."""

from collections.abc import Iterable, Mapping
from functools import partial
from operator import itemgetter
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Bytes = NDArray[np.uint8]
# Indexes that are never negative: numba then leaves out its test for counting from the end.
Indexes = NDArray[np.uint32]
FloatTable = Annotated[NDArray[np.float32], 2]
IntTable = Annotated[NDArray[np.int32], 2]
ByteTable = Annotated[NDArray[np.uint8], 2]
Strided = Annotated[NDArray[np.float32], "strided"]  # a row or a column of a table


class Record(np.void):  # type: ignore[misc]
    """A row with a property for each field. `np.record` takes four times as long to read one."""

    __slots__ = ()


def record(**fields: Any) -> np.dtype[Any]:
    """An aligned layout whose rows offer their fields as attributes, compiled or not."""
    shadowed = [name for name in fields if hasattr(np.void, name)]
    assert not shadowed, f"in plain Python, {shadowed} would name a method and not the field"
    for name in fields:
        setattr(Record, name, property(itemgetter(name), partial(_set_field, name)))
    return np.dtype((Record, np.dtype(list(fields.items()), align=True)))


def _set_field(name: str, row: Record, value: Any) -> None:
    row[name] = value


def table(layout: np.dtype[Any], rows: Iterable[Mapping[str, Any]]) -> NDArray[Any]:
    """An array of `layout` with one row per mapping. Fields left out are zero."""
    listed = list(rows)
    array = np.zeros(len(listed), layout)
    fields = {name: array[name] for name in layout.names or ()}
    for index, values in enumerate(listed):
        for name, value in values.items():
            fields[name][index] = value
    return array
