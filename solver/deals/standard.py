"""The standard numbering: for four suits, the deals of Solvitaire's `--random SEED`."""

import threading
from functools import cache

import numpy as np

from solver.deals.layout import dealt, in_rows
from solver.game.cards import RANKS, Card, with_suits
from solver.game.games import GAMES
from solver.game.position import Position
from solver.game.rules import Rules

_TOP = 0xFFFFFFFF
_BUCKETS = [(i, _TOP // (i + 1) + (_TOP % (i + 1) == i)) for i in range(103, 0, -1)]

# numpy's legacy generator is MT19937 with `init_genrand`, and its stream is frozen for good.
# Seeding one again is ten times quicker than making one.
_twister = np.random.RandomState(0)
_twister_lock = threading.Lock()


def deal(game: str, seed: int, rules: Rules) -> Position:
    deck = list(_new_deck(rules.suits) * GAMES[game].decks)
    buckets = _BUCKETS[1 - len(deck) :]
    with _twister_lock:
        _twister.seed(seed)
        words = _draw(len(buckets))
        for i, bucket in buckets:
            while (j := (words or _draw(1)).pop() // bucket) > i:
                pass
            deck[i], deck[j] = deck[j], deck[i]
    order = _order(game)
    return dealt(game, deck[len(order) - 1 :: -1] + deck[len(order) :], order, rules)


@cache
def _order(game: str) -> list[int]:
    """Columns of many heights are dealt from the tallest, which in Spiderette is the last."""
    heights = GAMES[game].heights
    if heights[0] >= heights[-1]:
        return in_rows(heights)
    return [len(heights) - 1 - index for index in in_rows(heights[::-1])]


def _draw(count: int) -> list[int]:
    """The next words, the first of them last."""
    words: list[int] = _twister.randint(0, 1 << 32, count, np.uint32).tolist()
    return words[::-1]


@cache
def _new_deck(suits: int) -> tuple[Card, ...]:
    return tuple(with_suits(rank + suit, suits) for rank in RANKS for suit in "CHSD")
