"""Decode a chunk of a tile layer, never unpacking more than its declared size."""

import base64
import zlib
from array import array

import numpy as np
from numpy.typing import NDArray

from warhost.core.errors import unknown_name
from warhost.terrain.formats.tiled_model import GID_MASK, Chunk
from warhost.terrain.mapfile import MapError

GID = np.dtype("<u4")
ZLIB_OR_GZIP_HEADER = zlib.MAX_WBITS | 32
BAD_NUMBERS = f"tile data must be whole numbers from 0 to {np.iinfo(GID).max}, with commas between"


def decode(chunk: Chunk) -> NDArray[np.uint32]:
    """The chunk's global tile ids, [y, x], without their flip bits."""
    cells = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        gids = _from_list(chunk.data)
    elif not isinstance(chunk.data, str):
        raise MapError("tile data is missing")
    elif chunk.encoding in ("csv", ""):
        gids = _from_csv(chunk.data)
    elif chunk.encoding == "base64":
        gids = _from_base64(chunk.data, chunk.compression, cells * GID.itemsize)
    else:
        raise MapError(unknown_name("encoding", chunk.encoding, ("csv", "base64")))
    if len(gids) != cells:
        raise MapError(f"{len(gids)} tiles where {chunk.width} x {chunk.height} needs {cells}")
    return (gids & np.uint32(GID_MASK)).reshape(chunk.height, chunk.width)


def _from_list(numbers: list[int]) -> NDArray[np.uint32]:
    try:
        # Unlike NumPy, `array` refuses fractions, text and nested lists.
        return np.asarray(array("I", numbers), np.uint32)
    except (TypeError, OverflowError):
        raise MapError(BAD_NUMBERS) from None


def _from_csv(text: str) -> NDArray[np.uint32]:
    try:
        numbers = np.fromstring(text.strip(), np.int64, sep=",")
    except ValueError:
        raise MapError(BAD_NUMBERS) from None
    gids = numbers.astype(np.uint32)
    if (gids != numbers).any():
        raise MapError(BAD_NUMBERS)
    return gids


def _from_base64(text: str, compression: str, size: int) -> NDArray[np.uint32]:
    try:
        content = base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise MapError(f"broken or truncated base64: {error}") from None
    if compression:
        if compression not in UNPACKERS:
            raise MapError(unknown_name("compression", compression, UNPACKERS))
        content = UNPACKERS[compression](content, size + 1)
        if len(content) > size:
            raise MapError(
                f"tile data unpacks to more than the {size:,} bytes that its size needs: "
                "a wrong size, or a decompression bomb"
            )
    if len(content) % GID.itemsize:
        raise MapError("tile data is truncated in the middle of a tile")
    return np.frombuffer(content, GID)


def _inflate(packed: bytes, most: int) -> bytes:
    stream = zlib.decompressobj(ZLIB_OR_GZIP_HEADER)
    try:
        content = stream.decompress(packed, most)
    except zlib.error as error:
        raise MapError(f"compressed tile data is corrupt: {error}") from None
    if not stream.eof and len(content) < most:
        raise MapError("compressed tile data is truncated")
    return content


def _unzstd(packed: bytes, most: int) -> bytes:
    import zstandard  # few maps use it, and every command would pay for the import

    try:
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except zstandard.ZstdError as error:
        raise MapError(f"compressed tile data is corrupt: {error}") from None


UNPACKERS = {"zlib": _inflate, "gzip": _inflate, "zstd": _unzstd}
