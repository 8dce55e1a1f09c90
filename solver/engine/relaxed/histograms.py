"""A *histogram* is a count for each rank in one word, four bits to a rank: 0x2010 is one ace and
two threes. A set of ranks is a histogram of ones."""

from solver.engine.runtime.bits import nonzero_bytes
from solver.engine.runtime.kernel import Array, kernel

EACH_BYTE = 0x0101010101010101
_EACH_RANK = 0x1111111111111111
# Sums and differences are worked out for the even ranks and the odd ranks apart. Each then has a
# byte, and borrows from a guard bit of its own.
_EVEN, _GUARDS = 15 * EACH_BYTE, 32 * EACH_BYTE


@kernel
def ranks_of(counts: int) -> int:
    """Those whose count is not 0."""
    pairs = counts | counts >> 2
    return (pairs | pairs >> 1) & _EACH_RANK


@kernel
def at_least(counts: int, more: int, other: int) -> bool:
    """Whether `counts + more >= other`, rank by rank."""
    even = ((counts & _EVEN) + (more & _EVEN) | _GUARDS) - (other & _EVEN)
    odd = ((counts >> 4 & _EVEN) + (more >> 4 & _EVEN) | _GUARDS) - (other >> 4 & _EVEN)
    return even & odd & _GUARDS == _GUARDS


@kernel
def _even_excess(counts: int, other: int) -> int:
    difference = (counts & _EVEN | _GUARDS) - (other & _EVEN)
    return difference & (difference >> 5 & EACH_BYTE) * 15


@kernel
def excess(counts: int, other: int) -> int:
    """`max(0, counts - other)`, rank by rank."""
    return _even_excess(counts, other) | _even_excess(counts >> 4, other >> 4) << 4


@kernel
def total(counts: int) -> int:
    return ((counts & _EVEN) + (counts >> 4 & _EVEN)) * EACH_BYTE >> 56


@kernel
def _bits_by_byte(word: int) -> int:
    """The number of bits in each byte, as a histogram of eight ranks."""
    word -= word >> 1 & 0x55 * EACH_BYTE
    word = (word & 0x33 * EACH_BYTE) + (word >> 2 & 0x33 * EACH_BYTE)
    word = word + (word >> 4) & _EVEN
    word = (word | word >> 4) & 0x00FF00FF00FF00FF
    word = (word | word >> 8) & 0x0000FFFF0000FFFF
    return (word | word >> 16) & 0xFFFFFFFF


@kernel
def bytes_in_use(words: Array) -> int:
    """For 16 words, one to a rank: how many bytes of each are not 0."""
    return _bits_by_byte(nonzero_bytes(words, 0)) | _bits_by_byte(nonzero_bytes(words, 8)) << 32
