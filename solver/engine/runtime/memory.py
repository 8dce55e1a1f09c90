"""The arrays of a search, counted against its memory limit."""

import ctypes
import threading
from typing import Any

import numpy as np

from solver.engine.runtime.kernel import Array

_MOST_SPARE_BYTES = 96 << 20


class OutOfRoomError(Exception):
    """A table cannot grow within the memory limit."""


class _Spares(threading.local):
    """Buffers outlive their search: mapping fresh pages costs more than an easy deal."""

    def __init__(self) -> None:
        self.buffers: dict[str, Array] = {}


_spares = _Spares()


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
        self._buffers: dict[str, Array] = {}
        self._blocks: dict[str, _Block] = {}
        self._account = account or [0]  # bytes in use, over all sets

    def share(self) -> "Memory":
        return Memory(self.limit, self._account)

    def empty(self, name: str, count: int, dtype: np.dtype[Any]) -> Array:
        size = count * dtype.itemsize
        buffer = self._buffers.get(name)
        if buffer is None or len(buffer) != size:
            self._claim(size)  # the old array may be in use until the new one is filled
            self.drop(name)
            buffer = _spares.buffers.pop(f"{name} {size}", None)
            if buffer is None:
                buffer = self._allocate(size)
            self._buffers[name] = buffer
        return buffer.view(dtype)

    def zeros(self, name: str, count: int, dtype: np.dtype[Any]) -> Array:
        array = self.empty(name, count, dtype)
        array.view(np.uint8).fill(0)
        return array

    def extended(self, name: str, array: Array, count: int) -> Array:
        """`array`, which has this name, at the start of a longer one."""
        longer = self.empty(name, count, array.dtype)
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
        return np.asarray(block).view(dtype)

    def release(self) -> None:
        """Give up every array of this set."""
        while self._blocks:
            self._account[0] -= self._blocks.popitem()[1].size
        for name in list(self._buffers):
            self.drop(name)
        spares = _spares.buffers
        while sum(map(len, spares.values())) > min(self.limit // 8, _MOST_SPARE_BYTES):
            del spares[max(spares, key=lambda key: len(spares[key]))]

    def drop(self, name: str) -> None:
        buffer = self._buffers.pop(name, None)
        if buffer is not None:
            self._account[0] -= len(buffer)
            if len(buffer) <= min(self.limit // 32, _MOST_SPARE_BYTES):
                _spares.buffers[f"{name} {len(buffer)}"] = buffer

    def _claim(self, size: int) -> None:
        if self._account[0] + size > self.limit:
            raise OutOfRoomError
        self._account[0] += size

    @staticmethod
    def _allocate(size: int) -> Array:
        try:
            return np.empty(size, np.uint8)
        except MemoryError:
            raise OutOfRoomError from None
