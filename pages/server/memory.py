"""Handing freed memory back to the system."""

import ctypes
import gc
import platform

import pyarrow as pa

_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def keep_allocators_lean() -> None:
    """Arrow's allocator keeps freed memory, and glibc up to 64 MB of it in each thread's pool."""
    pa.set_memory_pool(pa.system_memory_pool())
    if _LIBC:
        _LIBC.mallopt(_M_TRIM_THRESHOLD, 8 * 2**20)
        _LIBC.mallopt(_M_MMAP_THRESHOLD, 32 * 2**20)


def return_memory() -> None:
    """A full collection stalls everyone for a moment, which only a file's memory is worth."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    if _LIBC:
        _LIBC.malloc_trim(0)
