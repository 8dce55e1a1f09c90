"""Single machine instructions that Numba does not expose, and the hashing built on them."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.extending import intrinsic

from solver.engine.runtime.kernel import Array, kernel

_WORD = types.int64
_EIGHT_WORDS = ir.VectorType(ir.IntType(8), 64)


def _popcount(_context: Any, value: Any) -> Any:
    return _WORD(_WORD), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _lowest_bit(_context: Any, value: Any) -> Any:
    return _WORD(_WORD), lambda _c, builder, _s, args: builder.cttz(args[0], cgutils.true_bit)


def _high_product(_context: Any, left: Any, right: Any) -> Any:
    def emit(_c: Any, builder: Any, _s: Any, args: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return _WORD(_WORD, _WORD), emit


def _prefetch(_context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        flag = cgutils.int32_t
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, flag(1), flag(3), flag(1)])
        return context.get_dummy_value()

    return types.none(array, _WORD), emit


def _nonzero_bytes(_context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        data, kind = context.make_array(array)(context, builder, args[0]).data, _EIGHT_WORDS
        each = builder.load(
            builder.bitcast(builder.gep(data, [args[1]]), kind.as_pointer()), align=8
        )
        return builder.bitcast(builder.icmp_unsigned("!=", each, kind(None)), ir.IntType(64))

    return _WORD(array, _WORD), emit


popcount: Callable[[int], int] = intrinsic(_popcount)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
high_product: Callable[[int, int], int] = intrinsic(_high_product)
prefetch: Callable[[Array, int], None] = intrinsic(_prefetch)
# Of eight words from an index on: a bit for each byte.
nonzero_bytes: Callable[[Array, int], int] = intrinsic(_nonzero_bytes)


@kernel
def fold(value: int, odd: int) -> int:
    """Both halves of a 128-bit product, so that every bit of `value` reaches every bit."""
    return (value * odd) ^ high_product(value, odd)


@kernel
def mix(value: int) -> int:
    """A non-linear finaliser. Sums of mixed hashes neither cancel nor trade parts."""
    return fold(fold(value, 0x2D358DCCAA6C78A5), 0x4B33A62ED433D4A3)


@kernel
def wipe(table: Array) -> None:
    """As `table[:] = 0`, which takes ten times as long to compile."""
    for index in range(len(table)):
        table[index] = 0


def random_words(seed: int, count: int) -> Array:
    return np.frombuffer(random.Random(seed).randbytes(8 * count), "<i8")


@kernel
def wide(number: int) -> int:
    """A narrow field of a table as 64 bits, so that a variable or a shift has one type."""
    return number + 0
