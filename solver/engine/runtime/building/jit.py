"""Entries that are not in the library, for the tests and the trainers."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np

from solver.engine.runtime.building.assembling import assembled
from solver.engine.runtime.building.doors import door_to
from solver.engine.runtime.building.translating import teach_kernels, translated
from solver.engine.runtime.kernel import KERNELS, kernel
from solver.engine.runtime.native import NativeLibrary
from solver.engine.runtime.signatures import ArrayOf, Kind, Number, Signature, StructOf
from solver.engine.runtime.targets import usable_targets

_Function = TypeVar("_Function", bound=Callable[..., Any])

_translated = cache(translated)


def jitted(function: _Function) -> _Function:
    """As `entry`, but this process compiles it at the first call, for the values that it is given.
    So only its result need be annotated."""
    number, name, result = len(KERNELS), function.__name__, function.__annotations__["return"]
    kernel(function)

    @cache
    def library_for(*kinds: Kind) -> NativeLibrary:
        teach_kernels()
        pieces = {name: door_to(number, name, kinds)}
        orders = [*pieces[name].calls]
        for order in orders:
            if order.symbol not in pieces:
                pieces[order.symbol] = _translated(order)
                orders += pieces[order.symbol].calls
        target = usable_targets()[0]
        return NativeLibrary(
            target, [assembled((p.bitcode for p in pieces.values()), {name}, target)]
        )

    def call(*values: object) -> object:
        kinds = dict(zip(function.__code__.co_varnames, map(_kind_of, values), strict=False))
        code = library_for(*kinds.values()).code_of(name)
        signature = Signature(name, kinds, result)
        return signature.result_of(code(signature.words_of(values)))

    return cast(_Function, call)


def _kind_of(value: Any) -> Kind:
    if isinstance(value, np.ndarray):
        return ArrayOf(np.dtype((value.dtype, value.shape[1:])))
    return StructOf(value.dtype) if isinstance(value, np.void) else getattr(value, "kind", Number())
