"""Numba's names for what the annotations declare, and a way to tell it of a function."""

from collections.abc import Callable
from typing import Any, get_args

import numba
from llvmlite import ir
from numba.core.extending import lower_builtin, models, register_model
from numba.core.typing.templates import AbstractTemplate, infer_global

from solver.engine.runtime.lanes import LANES, Lanes
from solver.engine.runtime.signatures import ArrayOf, BundleOf, Kind, StructOf, kind_of

types: Any = numba.types  # whose stubs lack most of its names

VECTOR = ir.VectorType(ir.IntType(16), LANES)


class _LanesType(types.Type):  # type: ignore[misc, unused-ignore]
    pass


register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))
_PLAIN = {None: types.none, bool: types.boolean, int: types.int64, Lanes: _LanesType("lanes")}


def type_of(kind: Kind) -> Any:
    match kind:
        case StructOf(dtype):
            return numba.from_dtype(dtype)
        case ArrayOf(dtype):
            return types.Array(numba.from_dtype(dtype.base), 1 + dtype.ndim, "C")
        case BundleOf():
            members = [type_of(member) for member in kind.members.values()]
            return types.BaseTuple.from_types(members, kind.fields)
    return types.int64


def result_type(function: Callable[..., Any]) -> Any:
    """Since this is declared, a kernel can be translated before those that it calls."""
    hint: Any = function.__annotations__["return"]
    if hint in _PLAIN:
        return _PLAIN[hint]
    if getattr(hint, "__origin__", None) is tuple:
        return types.UniTuple(types.int64, len(get_args(hint)))
    if isinstance(hint, type) and issubclass(hint, tuple):  # a `NamedTuple` of integers
        return types.NamedUniTuple(types.int64, len(hint.__annotations__), hint)
    return type_of(kind_of(f"the result of {function.__name__}", hint))


def teach(name: object, result: Any, emit: Callable[..., Any]) -> None:
    """Let kernels call what `name` stands for. `emit` writes the code of such a call.

    Every integer is passed as 64 bits, or a kernel would be translated for each width and constant.
    """

    class Call(AbstractTemplate):  # type: ignore[misc, unused-ignore]
        key = name

        def generic(self, given: tuple[Any, ...], _keywords: object) -> Any:
            return result(*map(_widened, given))

    infer_global(name, types.Function(Call))
    lower_builtin(name, types.VarArg(types.Any))(emit)


def _widened(given: Any) -> Any:
    return types.int64 if isinstance(given, types.Integer) else types.unliteral(given)
