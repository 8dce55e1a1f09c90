"""The LLVM code for the functions of `bits` and `lanes` that Numba has no word for.

LLVM turns it into whatever instructions a processor has.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import cgutils, types

from solver.engine.runtime import bits, lanes
from solver.engine.runtime.building.numba_types import VECTOR, result_type, teach
from solver.engine.runtime.lanes import LANES

_Emitter: TypeAlias = Callable[..., Any]

_EIGHT_WORDS, _WIDE = ir.VectorType(ir.IntType(8), 64), ir.VectorType(ir.IntType(32), LANES)


def _instruction(function: Callable[..., Any]) -> Callable[[_Emitter], None]:
    """The emitter is given a builder and the arguments, with an array as a pointer to its items."""

    def define(build: _Emitter) -> None:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            first, *others = values
            if isinstance(kind := signature.args[0], types.Array):
                first = context.make_array(kind)(context, builder, first).data
            return build(builder, first, *others) or context.get_dummy_value()

        teach(function, result_type(function), emit)

    return define


@_instruction(bits.popcount)
def _popcount(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@_instruction(bits.lowest_bit)
def _lowest_bit(builder: Any, word: Any) -> Any:
    return builder.cttz(word, cgutils.true_bit)


@_instruction(bits.high_product)
def _high_product(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))


@_instruction(bits.prefetch)
def _prefetch(builder: Any, items: Any, index: Any) -> None:
    address, flag = builder.bitcast(builder.gep(items, [index]), cgutils.voidptr_t), cgutils.int32_t
    shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    builder.call(function, [address, flag(1), flag(3), flag(1)])


@_instruction(bits.nonzero_bytes)
def _nonzero_bytes(builder: Any, words: Any, index: Any) -> Any:
    address = builder.bitcast(builder.gep(words, [index]), _EIGHT_WORDS.as_pointer())
    each = builder.icmp_unsigned("!=", builder.load(address, align=8), _EIGHT_WORDS(None))
    return builder.bitcast(each, ir.IntType(64))


@_instruction(lanes.load)
def _load(builder: Any, items: Any) -> Any:
    return builder.load(builder.bitcast(items, VECTOR.as_pointer()), align=2)


@_instruction(lanes.store)
def _store(builder: Any, items: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(items, VECTOR.as_pointer()), align=2)


@_instruction(lanes.plus)
def _plus(builder: Any, first: Any, second: Any) -> Any:
    return builder.add(first, second)


@_instruction(lanes.minus)
def _minus(builder: Any, first: Any, second: Any) -> Any:
    return builder.sub(first, second)


@_instruction(lanes.least)
def _least(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.icmp_signed("<", first, second), first, second)


@_instruction(lanes.faded)
def _faded(builder: Any, vector: Any, gates: Any) -> Any:
    """Byte by byte, so that no product needs more than 16 bits."""
    eight = VECTOR([8] * LANES)
    high = builder.mul(builder.ashr(vector, eight), gates)
    low = builder.mul(builder.and_(vector, VECTOR([255] * LANES)), gates)
    return builder.add(high, builder.lshr(builder.add(low, VECTOR([128] * LANES)), eight))


@_instruction(lanes.weighed)
def _weighed(builder: Any, vector: Any, weights: Any) -> Any:
    zeros = VECTOR(None)
    positive = builder.select(builder.icmp_signed(">", vector, zeros), vector, zeros)
    products = builder.mul(builder.sext(positive, _WIDE), builder.sext(weights, _WIDE))
    kind, name = ir.FunctionType(_WIDE.element, [_WIDE]), f"llvm.vector.reduce.add.v{LANES}i32"
    total = builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [products])
    return builder.sext(total, ir.IntType(64))
