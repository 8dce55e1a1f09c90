"""Reading pickles as plain data. Nothing that one names is imported, called or built."""

import io
import pickletools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_SHORT_TUPLES = {"EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}
_VALUE_WORDS = ("INT", "LONG", "FLOAT", "STRING", "UNICODE", "BYTES")


@dataclass(repr=False, eq=False)
class Inert:
    """Stands for a class, or for an object of the class `name` with the attributes `state`."""

    name: str
    state: Any = None


def values_in(content: bytes) -> Iterator[Any]:
    """The value of each pickle in a row of them that one pickler wrote. Tuples come as lists.

    Raises `ValueError`, `LookupError`, `TypeError` or `AttributeError` where they are damaged.
    """
    stream, memo = io.BytesIO(content), dict[int, Any]()
    while stream.tell() < len(content):
        stacks: list[list[Any]] = [[]]
        for opcode, argument, _ in pickletools.genops(stream):
            _apply(opcode.name, argument, stacks, memo)
        yield stacks[-1].pop()


def _apply(name: str, argument: Any, stacks: list[list[Any]], memo: dict[int, Any]) -> None:
    """`stacks` has a stack for each open mark."""
    if name in ("TUPLE", "LIST", "APPENDS", "DICT", "SETITEMS", "OBJ", "INST"):
        _close_mark(name, argument, stacks.pop(), stacks[-1])
        return
    stack = stacks[-1]
    if name == "MARK":
        stacks.append([])
    elif name in ("PUT", "BINPUT", "LONG_BINPUT", "MEMOIZE"):
        memo[len(memo) if argument is None else argument] = stack[-1]
    elif name in ("GET", "BINGET", "LONG_BINGET"):
        stack.append(memo[argument])
    elif name in _CONSTANTS or any(word in name for word in _VALUE_WORDS):
        stack.append(_CONSTANTS.get(name, argument))
    elif name in _SHORT_TUPLES:
        stack.append([stack.pop() for _ in range(_SHORT_TUPLES[name])][::-1])
    elif name in ("EMPTY_LIST", "EMPTY_DICT"):
        stack.append([] if name == "EMPTY_LIST" else {})
    elif name in ("APPEND", "SETITEM"):
        items = [stack.pop() for _ in range(1 if name == "APPEND" else 2)][::-1]
        _close_mark(name + "S", None, items, stack)
    elif name in ("GLOBAL", "STACK_GLOBAL"):
        words = argument.split() if argument else [stack.pop(), stack.pop()][::-1]
        stack.append(Inert(words[-1].strip()))
    elif name in ("REDUCE", "NEWOBJ"):
        arguments, maker = stack.pop(), stack.pop()
        stack.append(Inert((arguments[0] if maker.name == "_reconstructor" else maker).name))
    elif name == "BUILD":
        state = stack.pop()
        stack[-1].state = state
    elif name not in ("PROTO", "FRAME", "STOP"):
        raise ValueError(f"unexpected instruction {name}")


def _close_mark(name: str, argument: Any, items: list[Any], stack: list[Any]) -> None:
    if name in ("TUPLE", "LIST"):
        stack.append(items)
    elif name == "APPENDS":
        stack[-1].extend(items)
    elif name in ("OBJ", "INST"):
        stack.append(Inert(argument.split()[-1] if argument else items[0].name))
    else:
        if name == "DICT":
            stack.append({})
        pairs = zip(items[::2], items[1::2], strict=True)
        stack[-1].update((key, value) for key, value in pairs if isinstance(key, str))
