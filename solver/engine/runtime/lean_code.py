"""How a kernel's LLVM code differs from that of an ordinary Numba function.

Signed arithmetic wraps round, as hashing needs. **No index may be negative**: Numba would spend
three instructions on every access to let `array[-1]` count from the end.
"""

from typing import Any

import numba
from llvmlite import binding, ir

from solver.engine.runtime.internals import patch


def simplified(module: Any) -> Any:
    for block in (block for function in module.functions for block in function.blocks):
        for instruction in block.instructions:
            # Numba promises that sums never overflow (`nsw`), and LLVM does act on that promise.
            if "nsw" in getattr(instruction, "flags", ()):
                instruction.flags.remove("nsw")
            if _counts_from_the_end(instruction):
                instruction.replace_usage(instruction.cond, ir.IntType(1)(0))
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


def optimize(library: Any) -> None:
    """Numba's own optimisation of a library, with two changes."""
    # Once the helpers are private, LLVM passes them only the words of their tables that they use.
    for function in library._final_module.functions:
        if function.linkage == binding.Linkage.linkonce_odr:
            function.linkage = binding.Linkage.internal
    # Loops here are over a dozen columns, too few to repay vectors.
    setting = numba.config.LOOP_VECTORIZE
    patch(numba.config, "LOOP_VECTORIZE", 0)
    try:
        type(library)._optimize_final_module(library)
    finally:
        patch(numba.config, "LOOP_VECTORIZE", setting)
