"""Keeps glibc from hoarding the worlds that edits replace.

Left alone it gives each thread a heap, and puts arrays of up to 32 MB there. Each edit's world is
built on a new thread, so every heap in turn would come to hold a dead one.
"""

import ctypes
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
LARGE_BYTES = 4 * 2**20  # an array of this size goes back to the system when it is freed
SPARE_BYTES = 32 * 2**20  # kept at the heap's end, so that a tick's own arrays fault no pages


def tame_the_heap() -> None:
    """Call it before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        mallopt(M_TRIM_THRESHOLD, SPARE_BYTES)
