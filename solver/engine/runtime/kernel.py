"""The decorators that hold every Numba option."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import types
from numba.core.compiler import Compiler
from numpy.typing import NDArray

from solver.engine.runtime.internals import patch, require
from solver.engine.runtime.kernel_cache import keep_on_disk
from solver.engine.runtime.lean_code import optimize, simplified

# Numba gives the items of a structured array attributes, which numpy's types do not describe.
Struct: TypeAlias = Any
Array: TypeAlias = NDArray[Any]

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Kernels allocate nothing, so reference counting (`_nrt`) is switched off altogether.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}

require(Compiler, "compile_extra")


def kernel(function: _Function) -> _Function:
    """A function that only other kernels call."""
    return _helper(function, forceinline=False)


def inlined(function: _Function) -> _Function:
    """A kernel on the hot path, too large for LLVM to inline unasked."""
    return _helper(function, forceinline=True)


def entry(function: _Function) -> _Function:
    """A kernel that Python calls. It releases the GIL and is cached on disk."""
    dispatcher = numba.njit(nogil=True, pipeline_class=_Lean, **_OPTIONS)(function)
    _widen_arguments(dispatcher)
    keep_on_disk(dispatcher)
    return cast(_Function, dispatcher)


def in_python(helper: _Function) -> _Function:
    """A kernel that calls no other, for Python to call."""
    return cast(_Function, helper.py_func)  # type: ignore[attr-defined]


def struct(dtype: np.dtype[Any]) -> Struct:
    """One zeroed struct, which kernels receive as a single pointer."""
    return np.zeros(1, dtype)[0]


def _helper(function: _Function, forceinline: bool) -> _Function:
    options = {"no_cpython_wrapper": True, "forceinline": forceinline, **_OPTIONS}
    dispatcher = numba.njit(pipeline_class=_LinkOnly, **options)(function)
    _widen_arguments(dispatcher)
    return cast(_Function, dispatcher)


def _widen_arguments(dispatcher: Any) -> None:
    """Otherwise Numba compiles once more for every integer width and constant passed."""
    require(dispatcher, "get_call_template")
    resolve = dispatcher.get_call_template

    def resolve_widened(args: Any, keywords: Any) -> Any:
        wide = (
            types.int64 if isinstance(a, types.Integer) else types.misc.unliteral(a) for a in args
        )
        return resolve(tuple(wide), keywords)

    dispatcher.get_call_template = resolve_widened


class _Lean(Compiler):  # type: ignore[misc]
    """Numba's compiler with the changes in `lean_code`."""

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        library = self.state.targetctx.codegen().create_library(function.__qualname__)
        library.enable_object_caching()
        add_module = library.add_ir_module
        patch(library, "add_ir_module", lambda module: add_module(simplified(module)))
        patch(library, "_optimize_final_module", partial(optimize, library))
        patch(self.state, "library", library)
        return self.finish(function, library)

    def finish(self, function: Callable[..., Any], library: Any) -> Any:
        return super().compile_extra(function)


class _LinkOnly(_Lean):
    """Compiles a helper as far as LLVM code. Its callers optimise that and make the machine code,
    so doing either here as well would only add a third to the first run."""

    def finish(self, function: Callable[..., Any], library: Any) -> Any:
        patch(library, "_optimize_functions", lambda _module: None)
        patch(library, "_optimize_final_module", lambda: None)
        patch(library, "_finalize_final_module", lambda: patch(library, "_finalized", True))
        patch(self.state.flags, "no_compile", True)
        # Callers find a helper under its entry point, which is never called: any built-in
        # method that is unique will do.
        compiled = super().finish(function, library)._replace(entry_point=[].copy)
        context = compiled.target_context
        require(context, "insert_user_function")
        context.insert_user_function(compiled.entry_point, compiled.fndesc, [library])
        return compiled
