"""The product of two matrices of 32-bit floats, as LLVM code for WebAssembly's vectors.

The result is made in *tiles*, whose sums stay in registers. A tile that would reach past the last
column is moved back, and a row past the last one repeats it, so no edge needs code of its own.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding, ir

from solver.formats.pictures.products import TILE_COLUMNS, TILE_ROWS

_INDEX, _FLOAT = ir.IntType(32), ir.FloatType()
_ROW = ir.VectorType(_FLOAT, TILE_COLUMNS)  # of a tile


def product_code() -> bytes:
    """`product(left, right, result, rows, depth, columns)`, with at least a tile's columns."""
    shape = ir.FunctionType(ir.VoidType(), [*[_FLOAT.as_pointer()] * 3, *[_INDEX] * 3])
    function = ir.Function(module := ir.Module(), shape, "product")
    left, right, result, rows, depth, columns = function.args
    code = ir.IRBuilder(function.append_basic_block())
    sums = [code.alloca(_ROW) for _ in range(TILE_ROWS)]

    def at(matrix: Any, row: Any, width: Any, column: Any, kind: Any) -> Any:
        return code.bitcast(
            code.gep(matrix, [code.add(code.mul(row, width), column)]), kind.as_pointer()
        )

    def at_most(value: Any, end: Any, size: int) -> Any:
        last = code.sub(end, _INDEX(size))
        return code.select(code.icmp_signed("<", value, last), value, last)

    with _loop(code, rows, TILE_ROWS) as top, _loop(code, columns, TILE_COLUMNS) as first:
        tile = [at_most(code.add(top, _INDEX(n)), rows, 1) for n in range(TILE_ROWS)]
        first = at_most(first, columns, TILE_COLUMNS)
        for own in sums:
            code.store(_ROW(None), own)
        with _loop(code, depth, 1) as step:
            factors = code.load(at(right, step, columns, first, _ROW), align=4)
            for row, own in zip(tile, sums, strict=True):
                spread = _spread(code, code.load(at(left, row, depth, step, _FLOAT)))
                code.store(code.fadd(code.load(own), code.fmul(spread, factors)), own)
        for row, own in zip(tile, sums, strict=True):
            code.store(code.load(own), at(result, row, columns, first, _ROW), align=4)
    code.ret_void()
    bitcode: bytes = binding.parse_assembly(str(module)).as_bitcode()
    return bitcode


@contextmanager
def _loop(code: Any, end: Any, step: int) -> Iterator[Any]:
    """From 0, and at least once."""
    before, body, after = code.block, code.append_basic_block(), code.append_basic_block()
    code.branch(body)
    code.position_at_end(body)
    index = code.phi(_INDEX)
    index.add_incoming(_INDEX(0), before)
    yield index
    index.add_incoming(following := code.add(index, _INDEX(step)), code.block)
    code.cbranch(code.icmp_signed("<", following, end), body, after)
    code.position_at_end(after)


def _spread(code: Any, value: Any) -> Any:
    first = code.insert_element(_ROW(None), value, _INDEX(0))
    return code.shuffle_vector(first, first, ir.VectorType(_INDEX, TILE_COLUMNS)(None))
