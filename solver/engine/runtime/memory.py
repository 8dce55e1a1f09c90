"""The arrays of a search, counted against its memory limit."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from solver.engine.runtime.kernel import Array

_MOST_SPARE_BYTES = 96 << 20
_CACHE_LINE = 64

_Tables = TypeVar("_Tables")


class OutOfRoomError(Exception):
    """A table cannot grow within the memory limit."""


def aligned(size: int) -> Array:
    """Bytes that begin a cache line, since a vector that straddles two loads at half the speed."""
    buffer = np.empty(size + _CACHE_LINE, np.uint8)
    return buffer[-buffer.ctypes.data % _CACHE_LINE :][:size]


def _allocate(size: int) -> Array:
    try:
        return aligned(size)
    except MemoryError:
        raise OutOfRoomError from None


class _Spares(threading.local):
    """Tables outlive their search: making fresh ones costs more than an easy deal."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, int], object] = {}  # by name and size
        self._bytes = 0

    def take(self, name: str, size: int) -> Any:
        spare = self._kept.pop((name, size), None)
        self._bytes -= 0 if spare is None else size
        return spare

    def keep(self, name: str, size: int, spare: object) -> None:
        self._bytes += 0 if (name, size) in self._kept else size
        self._kept[name, size] = spare

    def trim(self, most: int) -> None:
        """The largest go first."""
        while self._bytes > most:
            self.take(*max(self._kept, key=lambda key: key[1]))


_spares = _Spares()
_sizes: dict[str, int] = {}  # of reused tables, by name


class _Block:
    """Memory from Python's raw allocator, whose `realloc` moves a large block without a copy."""

    _reallocate = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)(
        ("PyMem_RawRealloc", ctypes.pythonapi)
    )
    _free = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("PyMem_RawFree", ctypes.pythonapi))

    def __init__(self) -> None:
        self._address, self.size = 0, 0

    def __del__(self) -> None:
        self._free(self._address)

    @property
    def __array_interface__(self) -> dict[str, object]:
        return {
            "version": 3,
            "typestr": "|u1",
            "shape": (self.size,),
            "data": (self._address, False),
        }

    def lengthen(self, size: int) -> None:
        self._address, old_address = self._reallocate(self._address, size), self._address
        if not self._address:
            self._address = old_address
            raise OutOfRoomError
        ctypes.memset(self._address + self.size, 0, size - self.size)
        self.size = size


class Memory:
    """Named arrays under one limit. Asking for a name again gives up its old array.

    `share` makes another set of names that counts against the same limit.
    """

    def __init__(self, limit: int, account: list[int] | None = None) -> None:
        self.limit = limit
        self._held: dict[str, tuple[int, Any]] = {}  # by name, with their bytes
        self._blocks: dict[str, _Block] = {}
        self._account = account or [0]  # bytes in use, over all sets

    @property
    def held(self) -> int:
        """The bytes of this set alone."""
        stretched = sum(block.size for block in self._blocks.values())
        return stretched + sum(size for size, _ in self._held.values())

    def share(self) -> "Memory":
        return Memory(self.limit, self._account)

    def empty(self, name: str, count: int, dtype: np.dtype[Any]) -> Array:
        size = count * dtype.itemsize
        return np.frombuffer(self._hold(name, size, lambda: _allocate(size)), dtype)

    def reused(self, name: str, make: Callable[["Memory"], _Tables]) -> _Tables:
        """Tables that `make` takes from a memory of their own, or those that it made for an earlier
        search, as that left them. One name must always stand for the same tables."""
        if name not in _sizes:
            own = Memory(self.limit)
            tables, _sizes[name] = make(own), own._account[0]
            _spares.keep(name, _sizes[name], tables)
        return self._hold(name, _sizes[name], lambda: make(Memory(self.limit)))

    def zeros(self, name: str, count: int, dtype: np.dtype[Any]) -> Array:
        array = self.empty(name, count, dtype)
        array.view(np.uint8).fill(0)
        return array

    def extended(self, name: str, array: Array, count: int) -> Array:
        """`array`, which has this name, at the start of a longer one."""
        longer = self.empty(name, count, np.dtype((array.dtype, array.shape[1:])))
        longer[: len(array)].view(np.uint8)[:] = array.view(np.uint8)
        return longer

    def tiled(self, name: str, array: Array, times: int) -> Array:
        """`array` several times over: a table indexed by a hash's low bits keeps its entries."""
        longer = self.extended(name, array, times * len(array))
        copies = longer.view(np.uint8).reshape(times, -1)
        copies[1:] = copies[0]
        return longer

    def stretched(self, name: str, count: int, dtype: np.dtype[Any]) -> Array:
        """The array of this name, lengthened with zeros. Every older view of it becomes invalid."""
        block = self._blocks.setdefault(name, _Block())
        self._claim(count * dtype.itemsize - block.size)
        block.lengthen(count * dtype.itemsize)
        return np.frombuffer(np.asarray(block), dtype)

    def release(self) -> None:
        """Give up every array of this set."""
        while self._blocks:
            self._account[0] -= self._blocks.popitem()[1].size
        while self._held:
            self._drop(next(iter(self._held)))
        _spares.trim(min(self.limit // 8, _MOST_SPARE_BYTES))

    def _hold(self, name: str, size: int, make: Callable[[], _Tables]) -> _Tables:
        if name not in self._held or self._held[name][0] != size:
            self._claim(size)  # the old array may be in use until the new one is filled
            self._drop(name)
            spare = _spares.take(name, size)
            self._held[name] = size, make() if spare is None else spare
        return cast(_Tables, self._held[name][1])

    def _drop(self, name: str) -> None:
        if name in self._held:
            size, held = self._held.pop(name)
            self._account[0] -= size
            if size <= min(self.limit // 32, _MOST_SPARE_BYTES):
                _spares.keep(name, size, held)

    def _claim(self, size: int) -> None:
        if self._account[0] + size > self.limit:
            raise OutOfRoomError
        self._account[0] += size
