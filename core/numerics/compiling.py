"""How the kernels are compiled."""

import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


def source_digest(folder: Path) -> int:
    """Of the files in `folder` that make kernels, which must also hold every constant that a kernel reads.

    numba watches only a kernel's own file, and would keep stale code when one that it calls is updated.
    """
    sources = (path.read_bytes() for path in sorted(folder.glob("*.py")))
    return zlib.crc32(b"".join(text for text in sources if re.search(rb"(?m)^(@\w*|def )(kernel|intrinsic)\b", text)))


_digest_once = cache(source_digest)


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """The disk only saves time: what cannot be read from it is compiled, and what cannot be written is not kept."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # saving reads the index too
            super().save_overload(sig, data)


def kernel(function: Function, *, allocates: bool = False, **options: bool) -> Function:
    """Compile on first use, cache on disk, and run without the GIL.

    Unless it `allocates` arrays it counts no references to them, which is much of numba's time to compile.
    numba's own `parallel=True` is no option: it can abort the process when two threads enter it.
    """
    # The cache remembers the module's name, which differs between a checkout and an install. It enters the
    # file's name as a digest, to stay within Windows' limit on a path.
    sources = _digest_once(Path(function.__code__.co_filename).parent) ^ _digest_once(Path(__file__).parent)
    function.__qualname__ = f"{function.__name__}_{zlib.crc32(function.__module__.encode(), sources):08x}"
    compiled = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=allocates, **options)
    with suppress(RuntimeError):  # numba found no folder that it can write to
        compiled._cache = _OptionalCache(function)
    return cast("Function", compiled)


def inner_kernel(function: Function, *, allocates: bool = False) -> Function:
    """A kernel that only other kernels may call. With no entry for Python it compiles sooner, but crashes if called."""
    return kernel(function, allocates=allocates, no_cpython_wrapper=True)


# For the few that make arrays of their own.
allocating_kernel = partial(kernel, allocates=True)
allocating_inner_kernel = partial(inner_kernel, allocates=True)
