"""Writes snapshots straight to their sockets, with no Python between one and the next."""

import ctypes
import sys

import numpy as np
from llvmlite import binding as llvm
from numba import types

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Bytes, Ints
from warhost.shard.framing import BINARY, PING, SHORT

LONGEST_PREFIX = 6  # a ping, and a frame's header

_system = ctypes.CDLL("ws2_32" if sys.platform == "win32" else None)
llvm.add_symbol("warhost_send", ctypes.cast(_system.send, ctypes.c_void_p).value)
_send = types.ExternalFunction(
    "warhost_send", types.intp(types.intc, types.uintp, types.uintp, types.intc)
)


@inlined
def _pack(snapshot: Bytes, with_ping: bool, packet: Bytes) -> int:
    size, end = len(snapshot), 2 * with_ping
    packet[0], packet[1] = PING, 0
    packet[end], packet[end + 1] = BINARY, min(size, SHORT)
    packet[end + 2], packet[end + 3] = size >> 8, size & 255
    end += 2 if size < SHORT else 4
    for byte in range(size):
        packet[np.uint64(end + byte)] = snapshot[np.uint64(byte)]
    return end + size


@kernel
def send_until_one_is_full(
    descriptors: Ints, pings: Bytes, rows: Ints, data: Bytes, ends: Ints, first: int, packet: Bytes
) -> tuple[int, int, int]:
    """Returns the index that it stopped at, and the part of `packet` that was not taken."""
    for index in range(first, len(rows)):
        row, start = rows[index], ends[index - 1] if index else 0
        size = _pack(data[start : ends[index]], pings[row] > 0, packet)
        pings[row] = 0
        sent = _send(descriptors[row], packet.ctypes.data, np.uintp(size), np.intc(0))
        if sent < size:
            return index, max(sent, 0), size  # full, or broken, which its transport will find out
    return len(rows), 0, 0
