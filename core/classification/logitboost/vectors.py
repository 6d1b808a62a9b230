"""Vector instructions that the compiler does not find by itself. Each has a plain twin, run with numba off."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload

from ...numerics.arrays import Bytes, Integers

BYTES_AT_ONCE = 64


def add_pair(totals: Any, at: Any, pair: complex) -> None:
    """`totals[at] += pair`. Compiled, it is one vector addition, which halves a histogram's cost."""
    totals[at] += pair


def four_bytes(codes: Bytes, at: int) -> int:
    """Those from `at` on, as one number with the first lowest. Compiled, it is one read."""
    return int.from_bytes(codes[at : at + 4].tobytes(), "little")


def find_rows(places: Bytes, start: int, stop: int, node: int, rows: Integers) -> int:
    """Write the positions of `node` in `places[start:stop]` to `rows`, and count them.

    Compiled, it reads `BYTES_AT_ONCE` at a time, so there must be room after `stop`.
    """
    found = np.flatnonzero(places[start:stop] == node) + start
    rows[: len(found)] = found
    return len(found)


def _address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:  # pragma: no cover
    """Of a value of this `kind` that starts in the first argument, an array, at the position that the second gives."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    position = context.cast(builder, arguments[1], signature.args[1], numba.types.intp)
    return builder.bitcast(builder.gep(array.data, [position]), kind.as_pointer())


def _vector_of(builder: Any, lanes: list[Any]) -> Any:  # pragma: no cover - emits LLVM
    vector = ir.Constant(ir.VectorType(lanes[0].type, len(lanes)), ir.Undefined)
    for position, lane in enumerate(lanes):
        vector = builder.insert_element(vector, lane, ir.IntType(32)(position))
    return vector


@intrinsic  # type: ignore[untyped-decorator]
def _vector_add(_typing: Any, totals: Any, at: Any, pair: Any) -> Any:  # pragma: no cover - emits LLVM
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = _vector_of(builder, [builder.extract_value(arguments[2], lane) for lane in range(2)])
        address = _address(context, builder, signature, arguments, vector.type)
        builder.store(builder.fadd(builder.load(address, align=8), vector), address, align=8)
        return context.get_dummy_value()

    return numba.types.void(totals, at, pair), emit


@intrinsic  # type: ignore[untyped-decorator]
def _read_word(_typing: Any, codes: Any, at: Any) -> Any:  # pragma: no cover - emits LLVM
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = builder.load(_address(context, builder, signature, arguments, ir.IntType(32)), align=1)
        return builder.zext(word, ir.IntType(64))

    return numba.types.int64(codes, at), emit


@intrinsic  # type: ignore[untyped-decorator]
def _matches(_typing: Any, places: Any, at: Any, node: Any) -> Any:  # pragma: no cover - emits LLVM
    """A bit for each of the 64 bytes from `at` on, set where it equals `node`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wanted = _vector_of(builder, [arguments[2]] * BYTES_AT_ONCE)
        found = builder.load(_address(context, builder, signature, arguments, wanted.type), align=1)
        return builder.bitcast(builder.icmp_unsigned("==", found, wanted), ir.IntType(BYTES_AT_ONCE))

    return numba.types.uint64(places, at, numba.types.uint8), emit


@overload(add_pair)  # type: ignore[untyped-decorator]
def _compiled_add_pair(totals: Any, at: Any, pair: Any) -> Any:  # pragma: no cover - runs in the compiler
    def add(totals: Any, at: Any, pair: Any) -> Any:
        _vector_add(totals, at, pair)

    return add


@overload(four_bytes)  # type: ignore[untyped-decorator]
def _compiled_four_bytes(codes: Any, at: Any) -> Any:  # pragma: no cover - runs in the compiler
    def read(codes: Any, at: Any) -> Any:
        return _read_word(codes, at)

    return read


@overload(find_rows)  # type: ignore[untyped-decorator]
def _compiled_find_rows(
    places: Any, start: Any, stop: Any, node: Any, rows: Any
) -> Any:  # pragma: no cover - runs in the compiler
    def find(places: Any, start: Any, stop: Any, node: Any, rows: Any) -> Any:
        count = 0
        for first in range(start, stop, BYTES_AT_ONCE):
            bits = _matches(places, first, np.uint8(node))
            if stop - first < BYTES_AT_ONCE:
                bits &= (np.uint64(1) << np.uint64(stop - first)) - np.uint64(1)
            while bits:
                rows[np.uint64(count)] = first + np.int64(trailing_zeros(bits))
                count += 1
                bits &= bits - np.uint64(1)
        return count

    return find
