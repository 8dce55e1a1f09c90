"""Numba's part: from one kernel's Python to a piece of LLVM code.

Numba would also compile the kernel's callees, link them in, optimise it all and make machine code.
Here a call is only noted as an order, and the rest is left to `assembling`.
"""

import hashlib
import pickle
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from llvmlite import binding
from numba.core import cgutils, compiler, typed_passes, untyped_passes
from numba.core.codegen import CodeLibrary
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target

from solver.engine.runtime.building import instructions  # noqa: F401 (it teaches them to Numba)
from solver.engine.runtime.building.assembling import make_private, thin_out
from solver.engine.runtime.building.lean_code import simplified
from solver.engine.runtime.building.numba_types import result_type, teach
from solver.engine.runtime.building.pieces import Order, Piece
from solver.engine.runtime.kernel import KERNELS

# Of Numba's usual passes, those that a kernel needs. It has no inner functions and no `with`.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class Draft(CodeLibrary):  # type: ignore[misc, unused-ignore]
    """Where Numba puts the code of one function, and of its own that this uses, such as `min`."""

    get_function = get_asm_str = get_llvm_str = None

    def __init__(self, symbol: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), symbol)
        self.calls, self._uses = dict[Order, None](), dict[Any, None]()

    def add_ir_module(self, module: Any) -> None:
        self._module = binding.parse_assembly(str(simplified(module)))

    def add_linking_library(self, library: Any) -> None:
        self._uses[library] = None

    def finalize(self) -> None:
        pass

    def piece(self, numbas_name: str) -> Piece:
        self._module.get_function(numbas_name).name = self.name
        for library in self._uses:
            self._module.link_in(_module_of(library), preserve=True)
        make_private(self._module, but={self.name})
        thin_out(self._module)
        return Piece(self.name, self._module.as_bitcode(), list(self.calls))


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc, unused-ignore]
    def define_pipelines(self) -> list[Any]:
        manager = PassManager("kernel")
        for each in _PASSES:
            manager.add_pass(each)
        manager.finalize()
        return [manager]


def teach_kernels() -> None:
    """Let kernels call those that have been marked so far."""
    for number in range(len(KERNELS)):
        _teach_kernel(number)


def translated(order: Order) -> Piece:
    kernel, draft, flags = KERNELS[order.kernel], Draft(order.symbol), compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"  # no reference counts, and no exceptions
    flags.forceinline = kernel.is_inlined
    contexts = cpu_target.typing_context, cpu_target.target_context
    types = pickle.loads(order.types), result_type(kernel.function)
    done = compiler.compile_extra(*contexts, kernel.function, *types, flags, {}, draft, _Pipeline)
    return draft.piece(done.fndesc.mangled_name)


def call(draft: Draft, builder: Any, number: int, signature: Any, values: Any) -> tuple[Any, Any]:
    """Write a call of a kernel, and order that. Returns its status and its result."""
    convention, order = cpu_target.target_context.call_conv, _order_for(number, signature.args)
    draft.calls[order], types = None, (signature.return_type, signature.args)
    shape = convention.get_function_type(*types)
    function = cgutils.get_or_insert_function(builder.module, shape, order.symbol)
    status, result = convention.call_function(builder, function, *types, values)
    return status, result


@cache
def _teach_kernel(number: int) -> None:
    teach(KERNELS[number].name, result_type(KERNELS[number].function), partial(_emit_call, number))


def _emit_call(number: int, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    status, result = call(context.active_code_library, builder, number, signature, values)
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return result


@cache
def _order_for(number: int, types: tuple[Any, ...]) -> Order:
    function: Callable[..., Any] = KERNELS[number].function
    digest = hashlib.sha256(f"{number} {types}".encode()).hexdigest()[:12]
    return Order(f"{function.__name__}.{digest}", number, pickle.dumps(types))


@cache
def _module_of(library: Any) -> Any:
    return binding.parse_assembly(library.get_llvm_str())
