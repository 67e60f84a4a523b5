"""A kernel's numba signature, read from its type annotations."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba import types

SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.void}


def signature_of(function: Callable[..., Any]) -> Any:
    hints = get_type_hints(function, include_extras=True)
    result = _numba_type(hints.pop("return"))
    return result(*map(_numba_type, hints.values()))


@cache
def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return _refined(*get_args(hint))
    if get_origin(hint) is tuple:
        return types.BaseTuple.from_types([_numba_type(item) for item in get_args(hint)])
    if get_origin(hint) is np.ndarray:
        (scalar,) = get_args(get_args(hint)[1])
        return types.Array(numba.from_dtype(np.dtype(scalar)), 1, "C")
    if hint in SCALARS:
        return SCALARS[hint]
    fields = get_type_hints(hint, include_extras=True).values()  # a NamedTuple
    return types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)


def _refined(base: Any, detail: Any) -> Any:
    if isinstance(detail, np.dtype):
        row = numba.from_dtype(detail)
        return row if base is Any else types.Array(row, 1, "C")
    array = _numba_type(base)
    return array.copy(layout="A") if detail == "strided" else array.copy(ndim=detail)
