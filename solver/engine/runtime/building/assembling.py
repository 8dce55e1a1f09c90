"""LLVM's part: linking pieces, optimising them, and making an object file."""

from collections.abc import Container, Iterable
from functools import cache
from typing import Any

from llvmlite import binding

from solver.engine.runtime.targets import Target, usable_targets


def assembled(bitcodes: Iterable[bytes], doors: Container[str], target: Target) -> bytes:
    machine, module = target.machine(), binding.parse_assembly("")
    for bitcode in bitcodes:
        module.link_in(binding.parse_bitcode(bitcode))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    make_private(module, but=doors)
    options = binding.create_pipeline_tuning_options(speed_level=3)
    options.slp_vectorization = False  # as in Numba, which has seen it make wrong code
    builder = binding.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    code: bytes = machine.emit_object(module)
    return code


def make_private(module: Any, but: Container[str]) -> None:
    """LLVM may then drop what is unused, and pass a kernel only the words that it reads."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in but:
            value.linkage = binding.Linkage.internal


def thin_out(module: Any) -> None:
    """Most of a piece only moves values through the stack. Drop that before it is passed around."""
    builder = binding.create_pass_builder(_any_machine(), binding.create_pipeline_tuning_options())
    passes = binding.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_sroa_pass()
    passes.add_dead_code_elimination_pass()
    passes.run(module, builder)


@cache
def _any_machine() -> Any:
    return usable_targets()[0].machine()
