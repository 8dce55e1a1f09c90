"""Vectors of 16-bit lanes as single values, so that kernels keep them in the processor's registers.

A loop over an array would do the same sums, but Numba widens each lane to 64 bits. LLVM turns these
operations into whatever instructions a machine has. Sums wrap round.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.extending import intrinsic, models, register_model

LANES = 128
Lanes: TypeAlias = Any

_NARROW, _WIDE = (ir.VectorType(ir.IntType(bits), LANES) for bits in (16, 32))


class _LanesType(types.Type):  # type: ignore[misc, unused-ignore]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _NARROW))


def _operation(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """From a function that builds an operation's code, one that kernels can call. An array, which
    must be of `LANES` 16-bit numbers, reaches the function as a pointer."""

    def make(build: Callable[..., Any]) -> Callable[..., Any]:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = list(values)
            if isinstance(first := signature.args[0], types.Array):
                data = context.make_array(first)(context, builder, values[0]).data
                arguments[0] = builder.bitcast(data, _NARROW.as_pointer())
            return build(builder, *arguments) or context.get_dummy_value()

        def unary(_context: Any, first: Any) -> Any:
            return result(first), generate

        def binary(_context: Any, first: Any, second: Any) -> Any:
            return result(first, second), generate

        operation: Callable[..., Any] = intrinsic(
            unary if build.__code__.co_argcount == 2 else binary
        )
        return operation

    return make


@_operation(_LANES)
def load(builder: Any, array: Any) -> Lanes:
    return builder.load(array, align=2)


@_operation(types.void)
def store(builder: Any, array: Any, lanes: Lanes) -> None:
    builder.store(lanes, array, align=2)


@_operation(_LANES)
def plus(builder: Any, first: Lanes, second: Lanes) -> Lanes:
    return builder.add(first, second)


@_operation(_LANES)
def minus(builder: Any, first: Lanes, second: Lanes) -> Lanes:
    return builder.sub(first, second)


@_operation(_LANES)
def faded(builder: Any, lanes: Lanes, gates: Lanes) -> Lanes:
    """Each lane times its gate, which is from 0 to 256 256ths, rounded. Byte by byte, so that no
    product needs more than 16 bits."""
    eight = _NARROW([8] * LANES)
    high = builder.mul(builder.ashr(lanes, eight), gates)
    low = builder.mul(builder.and_(lanes, _NARROW([255] * LANES)), gates)
    return builder.add(high, builder.lshr(builder.add(low, _NARROW([128] * LANES)), eight))


@_operation(types.int32)
def weighed(builder: Any, lanes: Lanes, weights: Lanes) -> Any:
    """The sum of the positive lanes, each times its weight."""
    positive = builder.select(builder.icmp_signed(">", lanes, _NARROW(None)), lanes, _NARROW(None))
    products = builder.mul(builder.sext(positive, _WIDE), builder.sext(weights, _WIDE))
    kind, name = ir.FunctionType(_WIDE.element, [_WIDE]), f"llvm.vector.reduce.add.v{LANES}i32"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [products])
