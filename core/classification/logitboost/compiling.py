"""How the kernels are compiled."""

import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core.caching import FunctionCache
from numba.extending import intrinsic, overload

Function = TypeVar("Function", bound=Callable[..., Any])


def source_digest(folder: Path) -> int:
    """Of the files in `folder` that make kernels, which must also hold every constant that a kernel reads.

    numba watches only a kernel's own file, and would keep stale code when one that it calls is updated.
    """
    sources = (path.read_bytes() for path in sorted(folder.glob("*.py")))
    return zlib.crc32(b"".join(text for text in sources if re.search(rb"(?m)^(@|def )(inner_)?kernel\b", text)))


_SOURCES = source_digest(Path(__file__).parent)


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


def kernel(function: Function, **options: bool) -> Function:
    """Compile on first use, cache on disk, and run without the GIL.

    numba's own `parallel=True` is no option: it can abort the process when two threads enter it.
    """
    # The cache remembers the module's name, which differs between a checkout and an install. It enters the
    # file's name as a digest, to stay within Windows' limit on a path.
    function.__qualname__ = f"{function.__name__}_{zlib.crc32(function.__module__.encode(), _SOURCES):08x}"
    compiled = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
    with suppress(RuntimeError):  # numba found no folder that it can write to
        compiled._cache = _OptionalCache(function)
    return cast("Function", compiled)


def inner_kernel(function: Function) -> Function:
    """A kernel that only other kernels call. Without an entry for Python, it compiles sooner."""
    return kernel(function, no_cpython_wrapper=True)


def add_pair(totals: Any, at: Any, pair: complex) -> None:
    """`totals[at] += pair`. Compiled, it is one vector addition, which halves a histogram's cost."""
    totals[at] += pair


@intrinsic  # type: ignore[untyped-decorator]
def _vector_add(_typing: Any, totals: Any, at: Any, pair: Any) -> Any:  # pragma: no cover - emits LLVM
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        position = context.cast(builder, arguments[1], signature.args[1], numba.types.intp)
        two_doubles = ir.VectorType(ir.DoubleType(), 2)
        address = builder.bitcast(builder.gep(array.data, [position]), two_doubles.as_pointer())
        vector = ir.Constant(two_doubles, ir.Undefined)
        for lane in range(2):
            vector = builder.insert_element(vector, builder.extract_value(arguments[2], lane), ir.IntType(32)(lane))
        builder.store(builder.fadd(builder.load(address, align=8), vector), address, align=8)
        return context.get_dummy_value()

    return numba.types.void(totals, at, pair), emit


@overload(add_pair)  # type: ignore[untyped-decorator]
def _compiled_add_pair(totals: Any, at: Any, pair: Any) -> Any:  # pragma: no cover - runs in the compiler
    def add(totals: Any, at: Any, pair: Any) -> Any:
        _vector_add(totals, at, pair)

    return add
