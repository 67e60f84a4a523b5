"""Records as they are stored: JSON, compressed with a checksum."""

from typing import Any, TypeVar

import zstandard
from pydantic import ValidationError
from pydantic_core import from_json, to_json

from warhost.core.state import from_plain
from warhost.storage.store import DamagedError

Record = TypeVar("Record")


def squeezed(data: bytes) -> bytes:
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(data)


def unsqueezed(data: bytes, label: str) -> bytes:
    try:
        return zstandard.decompress(data)
    except (zstandard.ZstdError, MemoryError):
        raise DamagedError(f"{label} is damaged") from None


def pack(record: Any) -> bytes:
    return squeezed(to_json(record))


def unpack(shape: type[Record], data: bytes, label: str) -> Record:
    try:
        record: Record = from_plain(shape, from_json(unsqueezed(data, label)))
    except (ValidationError, ValueError):
        raise DamagedError(f"{label} is damaged") from None
    return record
