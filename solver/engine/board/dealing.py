"""The standard numbering in compiled code, for a batch: a run of seeds at a time, ready packed.

`deals/standard.py` defines those deals, and a test holds the two together.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from solver.deals import standard
from solver.engine.board.packing import CARD_CODES, CARD_NAMES, LISTING, Packed, listing_of
from solver.engine.runtime.bits import wide
from solver.engine.runtime.kernel import Array, entry, kernel
from solver.game.position import Position

_WORDS, _REACH = 624, 397  # of the Mersenne Twister, MT19937
_TOP, _HIGH_BIT = 0xFFFFFFFF, 0x80000000

_Numbers = Annotated[Array, np.int64]


@kernel
def _seed(words: Array, seed: int) -> None:
    for index in range(_WORDS):
        words[index] = seed
        seed = 1812433253 * (seed ^ seed >> 30) + index + 1 & _TOP


@kernel
def _draw(words: Array, drawn: int) -> int:
    """The number that comes after so many. Each word is renewed only as it is needed."""
    index = drawn % _WORDS
    pair = words[index] & _HIGH_BIT | words[(index + 1) % _WORDS] & _HIGH_BIT - 1
    words[index] = word = words[(index + _REACH) % _WORDS] ^ pair >> 1 ^ (pair & 1) * 0x9908B0DF
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return int(word ^ word >> 18)


@entry
def _shuffle(decks: _Numbers, seeds: _Numbers, words: _Numbers) -> None:
    """`decks` has one for each seed, end to end."""
    size = len(decks) // len(seeds)
    for number in range(len(seeds)):
        _seed(words, seeds[number])
        first, drawn = number * size, 0
        for i in range(size - 1, 0, -1):
            j = size
            while j > i:
                j, drawn = _draw(words, drawn) // ((_TOP + 1) // (i + 1)), drawn + 1
            decks[first + i], decks[first + j] = wide(decks[first + j]), wide(decks[first + i])


def dealt_like(opening: Position, seeds: Sequence[int]) -> list[Packed]:
    """The deals of these seeds, in the game and under the rules of any such `opening`."""
    deck = [CARD_CODES[card] for card in standard.new_deck(opening.game, opening.rules.suits)]
    decks = np.tile(np.array(deck, np.int64), len(seeds))
    _shuffle(decks, np.array(seeds, np.int64), np.empty(_WORDS, np.int64))
    listings = np.full(len(seeds), listing_of(opening), LISTING)
    places = [place for pile in standard.places(opening.game) for place in pile]
    listings["cards"][:, : len(deck)] = cards = decks.reshape(len(seeds), -1)[:, places]
    ends = np.cumsum([0, *map(len, opening.columns), len(opening.stock)]).tolist()
    piles, packed = list(map(slice, ends, ends[1:])), []
    for listing, names in zip(listings, map(tuple, CARD_NAMES[cards].tolist()), strict=True):
        *columns, stock = map(names.__getitem__, piles)
        position = Position(tuple(columns), opening.hidden, stock, opening.rules, opening.game)
        packed.append(Packed(position, listing=listing))
    return packed
