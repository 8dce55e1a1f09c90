"""The marks that make a Python function a *kernel*, which Numba compiles into the library.

An *entry* is a kernel that Python calls. Its annotations are its signature:

    @entry
    def add_up(counts: Annotated[Array, np.uint16], start: int) -> int: ...

A kernel allocates nothing, no index in it may be negative, and its result has the annotated type.
One that is no entry stays a plain function, so Python may call it too, if its sums fit in 64 bits.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from solver.engine.runtime import library
from solver.engine.runtime.signatures import BundleOf, Signature, signature_of

# Numba gives the items of a structured array attributes, which numpy's types do not describe.
Struct: TypeAlias = Any
Array: TypeAlias = NDArray[Any]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Tuple = TypeVar("_Tuple", bound=type[tuple[Any, ...]])


class Kernel(NamedTuple):
    name: object  # what its name stands for in other kernels: the function, or its `Entry`
    function: Callable[..., Any]
    is_inlined: bool = False


KERNELS: list[Kernel] = []  # all that have been marked


class Entry:
    """A call releases the GIL. The first one loads the library, and builds it if need be."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    @cached_property
    def signature(self) -> Signature:
        return signature_of(self.function)

    @property
    def symbol(self) -> str:
        return f"{self.function.__module__}.{self.function.__name__}.{self.signature.stamp}"

    @cached_property
    def _code(self) -> Callable[[bytes], int]:
        return library.load_engine().code_of(self.symbol)

    def __call__(self, *arguments: object) -> object:
        return self.signature.result_of(self._code(self.signature.words_of(arguments)))


def kernel(function: _Function) -> _Function:
    """A function for other kernels to call."""
    KERNELS.append(Kernel(function, function))
    return function


def inlined(function: _Function) -> _Function:
    """A kernel on the hot path, too large for LLVM to inline unasked."""
    KERNELS.append(Kernel(function, function, is_inlined=True))
    return function


def entry(function: _Function) -> _Function:
    """A kernel for Python to call. Other kernels may too."""
    KERNELS.append(Kernel(caller := Entry(function), function))
    return cast(_Function, caller)


def bundle(fields: _Tuple) -> _Tuple:
    """For a `NamedTuple` of tables that an entry takes. Each one is checked and flattened once,
    however often it is passed."""
    names = {"__module__": fields.__module__, "__doc__": fields.__doc__}
    roomy: Any = type(fields.__name__, (fields,), names)  # a subclass, which has room for its words
    roomy.kind = BundleOf(roomy)
    return cast(_Tuple, roomy)


def struct(dtype: np.dtype[Any]) -> Struct:
    """One zeroed struct, which kernels receive as a single pointer."""
    return np.zeros(1, dtype)[0]
