"""What an entry takes, and how that becomes the flat table of 64-bit words that its code reads.

| annotation                   | a value of that *kind*                | its words         |
|------------------------------|---------------------------------------|-------------------|
| `int`                        | a whole number                        | itself            |
| `Annotated[Struct, dtype]`   | one item of a structured array        | its address       |
| `Annotated[Array, dtype]`    | an array of such items, with no gaps  | address, length   |
| a class marked `@bundle`     | a tuple of any of these               | those of each     |

The code trusts the words, and a wrong one would corrupt memory. So every value is checked.
"""

import ctypes
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from struct import Struct as Packer
from struct import error as PackingError
from typing import Any, NamedTuple, TypeAlias, get_args, get_type_hints

import numpy as np

FAILED = -(1 << 63)  # as a result: an index was out of bounds, in a build that checks them

_one_word, _two_words = Packer("q").pack, Packer("Qq").pack
_BYTE, _NO_BYTES = np.dtype(np.uint8), ctypes.c_char * 0


@dataclass(frozen=True)
class Number:
    def words_of(self, value: Any) -> bytes:
        try:
            return _one_word(value)
        except PackingError:
            raise TypeError("not a whole number of 64 bits") from None


@dataclass(frozen=True)
class StructOf:
    dtype: np.dtype[Any]

    def words_of(self, value: Any) -> bytes:
        if type(value) is not np.void or value.dtype != self.dtype:
            raise TypeError(f"not a struct of {self.dtype}")
        return _one_word(_address(np.asarray(value)))


@dataclass(frozen=True)
class ArrayOf:
    """With a `dtype` such as `("u4", 16)` each item is a row, and the array has two axes."""

    dtype: np.dtype[Any]

    def words_of(self, value: Any) -> bytes:
        is_array = type(value) is np.ndarray and value.ndim > 0
        if not is_array or value.dtype != self.dtype.base or value.shape[1:] != self.dtype.shape:
            raise TypeError(f"not an array of {self.dtype}")
        return _two_words(_address(value), len(value))


class BundleOf:
    def __init__(self, fields: type[tuple[Any, ...]]) -> None:
        self.fields = fields

    @cached_property
    def members(self) -> dict[str, "Kind"]:
        return _kinds_in(self.fields)

    def words_of(self, value: Any) -> bytes:
        """A tuple never changes, so its words are kept on it."""
        if not isinstance(value, self.fields):
            raise TypeError(f"not a {self.fields.__name__}")
        kept: dict[str, bytes] = vars(value)
        if not kept:
            kept["words"] = _joined(self.members, value)
        return kept["words"]


Kind: TypeAlias = Number | StructOf | ArrayOf | BundleOf


class Signature(NamedTuple):
    name: str
    parameters: dict[str, Kind]
    result: type[int] | None  # or `bool`

    def words_of(self, arguments: Sequence[object]) -> bytes:
        try:
            return _joined(self.parameters, arguments)
        except TypeError as error:
            raise TypeError(f"in a call of {self.name}, {error}") from None

    @property
    def stamp(self) -> str:
        """Of the sizes of all that it takes. Code that was built for others is never called."""
        return f"{zlib.crc32(repr(_sizes(self.parameters)).encode()):08x}"

    def result_of(self, word: int) -> int | None:
        if word == FAILED:
            raise IndexError(f"{self.name} went beyond an array")
        return self.result(word) if self.result else None


def signature_of(function: Callable[..., Any]) -> Signature:
    result = function.__annotations__["return"]
    if result not in (int, bool, None):
        raise TypeError(f"{function.__name__} must return an int, a bool or None")
    return Signature(function.__name__, _kinds_in(function), result)


def _kinds_in(annotated: Callable[..., Any]) -> dict[str, Kind]:
    hints = get_type_hints(annotated, include_extras=True)
    return {name: kind_of(name, hint) for name, hint in hints.items() if name != "return"}


def kind_of(name: str, hint: Any) -> Kind:
    if hint is int:
        return Number()
    if hasattr(hint, "__metadata__"):
        shape, dtype = get_args(hint)
        return StructOf(dtype) if shape is Any else ArrayOf(np.dtype(dtype))
    if isinstance(kind := getattr(hint, "kind", None), BundleOf):
        return kind
    raise TypeError(f"{name} must be annotated as an int, with its dtype, or as a bundle")


def _sizes(kinds: dict[str, Kind]) -> list[object]:
    return [
        _sizes(k.members) if isinstance(k, BundleOf) else isinstance(k, Number) or k.dtype.itemsize
        for k in kinds.values()
    ]


def _joined(kinds: dict[str, Kind], values: Sequence[object]) -> bytes:
    if len(values) != len(kinds):
        raise TypeError(f"{len(values)} values stand for {', '.join(kinds)}")
    words = b""
    for (name, kind), value in zip(kinds.items(), values, strict=False):
        try:
            words += kind.words_of(value)
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None
    return words


def _address(array: np.ndarray[Any, Any]) -> int:
    """As `array.ctypes.data`, which takes twice as long."""
    if not array.flags.carray:
        raise TypeError("it is read-only, not aligned, or has gaps")
    buffer: Any = np.frombuffer(array, _BYTE)  # NumPy's types do not say that it is one
    return ctypes.addressof(_NO_BYTES.from_buffer(buffer))
