"""The collision grid, as `grid` messages: bands of lines, one bit a cell, deflated."""

import base64
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

BAND_BYTES = 32 * 1024  # before deflating, so that any band fits a frame


def bands(blocked: NDArray[np.bool_]) -> Iterator[dict[str, Any]]:
    bits = np.packbits(blocked, axis=1, bitorder="little")
    lines = BAND_BYTES // bits.shape[1]
    for y in range(0, len(bits), lines):
        band = bits[y : y + lines]
        data = base64.b64encode(zlib.compress(band.tobytes())).decode()
        yield {"type": "grid", "y": y, "lines": len(band), "data": data}


class Grid:
    """A band is inflated when first looked at, since many clients look at few or none."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self._stride = width, height, (width + 7) // 8
        self._bands: list[dict[str, Any]] = []

    def add(self, band: Mapping[str, Any]) -> None:
        self._bands.append(dict(band))

    def is_blocked(self, x: float, y: float) -> bool:
        """Off the map counts as blocked."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            return True
        band = self._bands[int(y) // self._bands[0]["lines"]]
        if "bits" not in band:
            band["bits"] = zlib.decompress(base64.b64decode(band.pop("data")))
        byte = band["bits"][(int(y) - band["y"]) * self._stride + int(x) // 8]
        return bool(byte >> int(x) % 8 & 1)
