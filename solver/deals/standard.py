"""The standard numbering: for four suits, the deals of Solvitaire's `--random SEED`."""

import random
from functools import cache

from solver.deals.layout import in_rows, opening
from solver.game.cards import RANKS, Card, with_suits
from solver.game.games import GAMES
from solver.game.position import Position
from solver.game.rules import Rules

_TOP = 0xFFFFFFFF


def deal(game: str, seed: int, rules: Rules) -> Position:
    deck, draw = list(new_deck(game, rules.suits)), _twister(seed).getrandbits
    for i in range(len(deck) - 1, 0, -1):
        bucket = (_TOP + 1) // (i + 1)
        while (j := draw(32) // bucket) > i:
            pass
        deck[i], deck[j] = deck[j], deck[i]
    *columns, stock = (tuple(map(deck.__getitem__, pile)) for pile in places(game))
    return opening(game, columns, stock, rules)


@cache
def new_deck(game: str, suits: int) -> tuple[Card, ...]:
    deck = tuple(with_suits(rank + suit, suits) for rank in RANKS for suit in "CHSD")
    return deck * GAMES[game].decks


@cache
def places(game: str) -> list[list[int]]:
    """For each column and then the stock: where its cards lie in the shuffled deck."""
    order, size = _order(game)[::-1], len(new_deck(game, 4))
    columns = [[p for p, own in enumerate(order) if own == n] for n in range(GAMES[game].width)]
    return [*(column[::-1] for column in columns), list(range(len(order), size))]


def _twister(seed: int) -> random.Random:
    """Python's generator is MT19937 too, but it would be seeded in another way."""
    words = [word := seed]
    words += [word := 1812433253 * (word ^ word >> 30) + n & _TOP for n in range(1, 624)]
    twister = random.Random(0)
    twister.setstate((3, (*words, len(words)), None))
    return twister


def _order(game: str) -> list[int]:
    """Columns of many heights are dealt from the tallest, which in Spiderette is the last."""
    heights = GAMES[game].heights
    if heights[0] >= heights[-1]:
        return in_rows(heights)
    return [len(heights) - 1 - index for index in in_rows(heights[::-1])]
