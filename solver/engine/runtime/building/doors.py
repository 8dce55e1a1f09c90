"""An entry's *door*: the function of the library that takes the table of words.

It rebuilds the entry's arguments as Numba holds them, calls it, and returns its result as a word.
All else that Numba knows of an array, such as its strides, is a constant here.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.registry import cpu_target
from numba.np.arrayobj import populate_array

from solver.engine.runtime.building.numba_types import result_type, type_of
from solver.engine.runtime.building.pieces import Piece
from solver.engine.runtime.building.translating import Draft, call
from solver.engine.runtime.kernel import KERNELS
from solver.engine.runtime.signatures import FAILED, ArrayOf, BundleOf, Kind, StructOf

_WORD = ir.IntType(64)


def door_to(number: int, symbol: str, kinds: Iterable[Kind]) -> Piece:
    """To the kernel at this place in `KERNELS`."""
    context, draft, kinds = cpu_target.target_context, Draft(symbol), list(kinds)
    signature = result_type(KERNELS[number].function)(*map(type_of, kinds))
    module = draft.create_ir_module(symbol)
    door = ir.Function(module, ir.FunctionType(_WORD, [_WORD.as_pointer()]), symbol)
    builder = ir.IRBuilder(door.append_basic_block())
    words = (builder.load(builder.gep(door.args[0], [_WORD(n)]), align=1) for n in count())
    values = [_value(context, builder, kind, words) for kind in kinds]
    status, result = call(draft, builder, number, signature, values)
    word = _WORD(0)
    if signature.return_type != types.none:
        word = context.cast(builder, result, signature.return_type, types.int64)
    builder.ret(builder.select(status.is_error, _WORD(FAILED), word))
    draft.add_ir_module(module)
    return draft.piece(symbol)


def _value(context: Any, builder: Any, kind: Kind, words: Iterator[Any]) -> Any:
    own_type = type_of(kind)
    match kind:
        case StructOf():
            return builder.inttoptr(next(words), context.get_value_type(own_type))
        case ArrayOf(dtype):
            array, like = context.make_array(own_type)(context, builder), np.empty(2, dtype)
            items = builder.inttoptr(next(words), array.data.type)
            shape, strides = [next(words), *map(_WORD, dtype.shape)], [*map(_WORD, like.strides)]
            return populate_array(array, items, shape, strides, like.itemsize, None)._getvalue()
        case BundleOf():
            members = [_value(context, builder, member, words) for member in kind.members.values()]
            return context.make_tuple(builder, own_type, members)
    return next(words)
