"""Single machine instructions, and the hashing built on them.

The first five say in Python what `building/instructions.py` has a kernel do in their place.
"""

import random

import numpy as np

from solver.engine.runtime.kernel import Array, kernel

_UNSIGNED = (1 << 64) - 1


def popcount(word: int) -> int:
    return (word & _UNSIGNED).bit_count()


def lowest_bit(word: int) -> int:
    """The number of the lowest bit that is set. There must be one."""
    return (word & -word).bit_length() - 1


def high_product(left: int, right: int) -> int:
    """The upper 64 bits of the product of two unsigned words."""
    high = (left & _UNSIGNED) * (right & _UNSIGNED) >> 64
    return high - (high >> 63 << 64)


def prefetch(array: Array, index: int) -> None:
    """Have the processor begin to load an item."""


def nonzero_bytes(words: Array, index: int) -> int:
    """Of eight words from an index on: a bit for each byte."""
    bits = np.packbits(words[index : index + 8].view(np.uint8) != 0, bitorder="little")
    return int(bits.view(np.int64)[0])


@kernel
def fold(value: int, odd: int) -> int:
    """Both halves of a 128-bit product, so that every bit of `value` reaches every bit."""
    return (value * odd) ^ high_product(value, odd)


@kernel
def mix(value: int) -> int:
    """A non-linear finaliser. Sums of mixed hashes neither cancel nor trade parts."""
    return fold(fold(value, 0x2D358DCCAA6C78A5), 0x4B33A62ED433D4A3)


@kernel
def wipe(table: Array) -> None:
    """As `table[:] = 0`, which takes ten times as long to compile."""
    for index in range(len(table)):
        table[index] = 0


def random_words(seed: int, count: int) -> Array:
    return np.frombuffer(random.Random(seed).randbytes(8 * count), "<i8")


@kernel
def wide(number: int) -> int:
    """A narrow field of a table as 64 bits, so that a variable or a shift has one type."""
    return number + 0
