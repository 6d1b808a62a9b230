"""How much memory the process has and may have, and handing freed memory back to the system."""

import ctypes
import gc
import os
import platform
from pathlib import Path

import psutil
import pyarrow as pa

_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
# The rest is for uploads on their way in, small work, and whatever else the computer runs.
_SHARE_OF_MEMORY = 0.75
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def memory_limit() -> float:
    if megabytes := os.environ.get("CHALKSTAT_MEMORY_MB"):
        return float(megabytes) * 2**20
    stated = [path.read_text().strip() for path in map(Path, _CONTAINER_LIMITS) if path.exists()]
    return float(_SHARE_OF_MEMORY * min([psutil.virtual_memory().total, *(int(s) for s in stated if s.isdigit())]))


def memory_in_use() -> int:
    return int(psutil.Process().memory_info().rss)


def keep_allocators_lean() -> None:
    """Arrow's allocator keeps freed memory, and glibc up to 64 MB of it in a pool for each thread."""
    pa.set_memory_pool(pa.system_memory_pool())
    if _LIBC:
        _LIBC.mallopt(_M_TRIM_THRESHOLD, 8 * 2**20)
        _LIBC.mallopt(_M_MMAP_THRESHOLD, 32 * 2**20)
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def return_memory() -> None:
    """A full collection stalls everyone for a moment, which only a file's memory is worth."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    trim_allocator()


def trim_allocator() -> None:
    if _LIBC:
        _LIBC.malloc_trim(0)
