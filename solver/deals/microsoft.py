"""The `rand()` of Microsoft's C library, with which all three other programs shuffle."""

from collections.abc import Iterator

from solver.game.cards import Card


def rand(seed: int) -> Iterator[int]:
    while True:
        seed = (seed * 214013 + 2531011) & 0xFFFFFFFF
        yield seed >> 16 & 0x7FFF


def _extended_rand(seed: int) -> Iterator[int]:
    """As in PySolFC, where a 16th bit gives seeds from 2^31 and from 2^32 deals of their own."""
    state = seed
    while True:
        state = (state * 214013 + 2531011) & 0xFFFFFFFF
        yield (state >> 16) + 1 if seed >> 32 else state >> 16 & 0x7FFF | seed >> 31 << 15


def shuffle(deck: list[Card], seed: int) -> None:
    """The shuffle of Windows FreeCell."""
    for i, number in zip(range(len(deck) - 1, 0, -1), _extended_rand(seed), strict=False):
        j = number % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
