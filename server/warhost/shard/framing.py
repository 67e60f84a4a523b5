"""The plainest websocket frames, which are nearly all of a shard's. A library reads the rest."""

from websockets.frames import apply_mask  # type: ignore[attr-defined]

TEXT, BINARY, PING, PONG = 0x81, 0x82, 0x89, 0x8A  # a whole frame's first byte
MASKED = 0x80
SHORT = 126  # from this length on, a header has two more bytes


def framed(kind: int, data: bytes) -> bytes:
    """A server's frame is unmasked, and ours are under 64 KiB, so it is only a length in front."""
    size = len(data)
    return bytes((kind, size) if size < SHORT else (kind, SHORT, size >> 8, size & 255)) + data


def plain_frame(data: bytes, start: int, largest: int) -> tuple[int, bytes, int] | None:
    """A client's whole text or empty pong at `start`, as its kind, its payload and its end."""
    if len(data) - start < 6 or (size := data[start + 1] - MASKED) < 0 or size > SHORT:
        return None
    kind, body = data[start], start + 6
    if size == SHORT:
        size, body = data[start + 2] << 8 | data[start + 3], body + 2
    if (kind != TEXT and (kind != PONG or size)) or size > largest or body + size > len(data):
        return None
    return kind, apply_mask(data[body : body + size], data[body - 4 : body]), body + size
