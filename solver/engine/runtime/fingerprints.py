"""A set of 128-bit fingerprints that never forgets one, at 19 to 22 bytes each.

Linear probing from `key * size >> 64` keeps the entries nearly in key order. So the table can grow
by a fifth in place, from the top down, and never needs an old and a new copy at once.
"""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

import numpy as np

from solver.engine.runtime.bits import high_product
from solver.engine.runtime.kernel import Array, entry, kernel
from solver.engine.runtime.memory import Memory

_ENTRY = np.dtype([("key", "i8"), ("check", "i8")])
Prints: TypeAlias = Annotated[Array, _ENTRY]
_FIRST_SLOTS = 1 << 13
_FULLEST = 0.86
_GROWTH = 1.2
_SMALL_SLOTS = 1 << 18  # below this the table doubles, since time matters and bytes do not
_SLOTS_PER_SLICE = 1 << 20


@kernel
def home_of(table: Array, key: int) -> int:
    return high_product(key, len(table))


@kernel
def slot_of(table: Array, key: int, check: int) -> int:
    """Where the table holds a fingerprint, or the free slot where it belongs."""
    slot = home_of(table, key)
    while not is_free(table, slot) and (table[slot].key != key or table[slot].check != check):
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@kernel
def is_free(table: Array, slot: int) -> bool:
    return bool(table[slot].key | table[slot].check == 0)


@kernel
def insert(table: Array, key: int, check: int) -> None:
    found = table[slot_of(table, key, check)]
    found.key, found.check = key, check


@entry
def _rehash(table: Prints, source: Prints, start: int, stop: int) -> None:
    """Move `source[start:stop]`, which may be part of `table`, to where they now belong."""
    for slot in range(stop - 1, start - 1, -1):
        if not is_free(source, slot):
            key, check = source[slot].key, source[slot].check
            source[slot].key = source[slot].check = 0
            insert(table, key, check)


class Fingerprints:
    """The table and its growth, which comes in slices so that a search stays interruptible."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.table = memory.stretched("fingerprints", _FIRST_SLOTS, _ENTRY)

    @property
    def capacity(self) -> int:
        return int(len(self.table) * _FULLEST)

    def grown(self) -> Iterator[None]:
        """Yields after each slice but the last. The table must not be used until then."""
        size = len(self.table)
        larger = 2 * size if size < _SMALL_SLOTS else int(size * _GROWTH)
        self.table = self._memory.stretched("fingerprints", larger, _ENTRY)
        # Near the bottom a new home may lie below the old slot, so those entries wait aside.
        words = self.table[: min(size, _SMALL_SLOTS // 2)].view("i8")
        bottom = words.copy().view(_ENTRY)
        words.fill(0)
        for stop in range(size, len(bottom), -_SLOTS_PER_SLICE):
            if stop < size:
                yield
            _rehash(self.table, self.table, max(len(bottom), stop - _SLOTS_PER_SLICE), stop)
        _rehash(self.table, bottom, 0, len(bottom))
