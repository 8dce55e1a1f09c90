"""How a kernel's LLVM code differs from that of an ordinary Numba function.

Signed arithmetic wraps round, as hashing needs. **No index may be negative**: Numba would spend
three instructions on every access to let `array[-1]` count from the end.
"""

from typing import Any

from llvmlite import binding, ir

from solver.engine.runtime.internals import require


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
    """Numba's own optimisation of a library, with the helpers made private. LLVM then passes them
    only the words of their tables that they use."""
    require(library, "_final_module")
    for function in library._final_module.functions:
        if function.linkage == binding.Linkage.linkonce_odr:
            function.linkage = binding.Linkage.internal
    type(library)._optimize_final_module(library)
