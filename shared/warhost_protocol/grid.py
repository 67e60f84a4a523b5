"""Blocked and safe cells, as `grid` and `safe` messages: bands of lines, one bit a cell."""

import base64
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

BAND_BYTES = 32 * 1024  # before deflating, so that any band fits a frame


def bands(kind: str, cells: NDArray[np.bool_]) -> Iterator[dict[str, Any]]:
    bits = np.packbits(cells, axis=1, bitorder="little")
    lines = BAND_BYTES // bits.shape[1]
    for y in range(0, len(bits), lines):
        band = bits[y : y + lines]
        data = base64.b64encode(zlib.compress(band.tobytes())).decode()
        yield {"type": kind, "y": y, "lines": len(band), "data": data}


class Grid:
    """A band is inflated when first looked at, since many clients look at few or none."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self._stride = width, height, (width + 7) // 8
        self._bands: dict[str, list[dict[str, Any]]] = {"grid": [], "safe": []}

    def add(self, band: Mapping[str, Any]) -> None:
        self._bands[band["type"]].append(dict(band))

    def is_blocked(self, x: float, y: float) -> bool:
        """Off the map counts as blocked."""
        return not self._has(x, y) or self._is_set(self._bands["grid"], x, y)

    def is_safe(self, x: float, y: float) -> bool:
        """Nobody can fight there, or from there."""
        return self._has(x, y) and self._is_set(self._bands["safe"], x, y)

    def _has(self, x: float, y: float) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def _is_set(self, bands: list[dict[str, Any]], x: float, y: float) -> bool:
        if not bands or y >= bands[-1]["y"] + bands[-1]["lines"]:  # it is yet to come, if ever
            return False
        band = bands[int(y) // bands[0]["lines"]]
        if "bits" not in band:
            band["bits"] = zlib.decompress(base64.b64decode(band.pop("data")))
        byte = band["bits"][(int(y) - band["y"]) * self._stride + int(x) // 8]
        return bool(byte >> int(x) % 8 & 1)
