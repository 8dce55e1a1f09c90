"""How a kernel's LLVM code differs from that of an ordinary Numba function.

Signed arithmetic wraps round, as hashing needs. **No index may be negative**: Numba would spend
three instructions on every access to let `array[-1]` count from the end. A struct is copied as a
block of memory, since LLVM would take Numba's copy apart byte by byte.
"""

from itertools import pairwise
from typing import Any

from llvmlite import ir
from numba.core import cgutils


def simplified(module: Any) -> Any:
    for block in [block for function in module.functions for block in function.blocks]:
        instructions: list[Any] = [None, *block.instructions]
        for before, instruction in pairwise(instructions):
            # Numba promises that sums never overflow (`nsw`), and LLVM does act on that promise.
            if "nsw" in getattr(instruction, "flags", ()):
                instruction.flags.remove("nsw")
            elif _counts_from_the_end(instruction):
                instruction.replace_usage(instruction.cond, ir.IntType(1)(0))
            elif _copies_struct(before, instruction):
                _copy_as_block(before, instruction)
    return module


def _counts_from_the_end(instruction: Any) -> bool:
    """Whether it is `select(index < 0, index + length, index)`. Python's `if` makes no `select`."""
    if not isinstance(instruction, ir.SelectInstr):
        return False
    test, counted, index = instruction.operands
    return (
        getattr(test, "op", None) == "slt"
        and test.operands[0] is index
        and getattr(test.operands[1], "constant", None) == 0
        and getattr(counted, "opname", None) == "add"
        and index in counted.operands
    )


def _copies_struct(load: Any, store: Any) -> bool:
    """To LLVM a struct is an array of bytes."""
    return (
        isinstance(store, ir.StoreInstr)
        and isinstance(load, ir.LoadInstr)
        and store.operands[0] is load
        and isinstance(load.type, ir.ArrayType)
        and load.type.element == ir.IntType(8)
    )


def _copy_as_block(load: Any, store: Any) -> None:
    builder = ir.IRBuilder()
    builder.position_before(store)
    size = ir.IntType(64)(load.type.count)
    cgutils.raw_memmove(builder, store.operands[1], load.operands[0], size, 1)
    builder.remove(store)
