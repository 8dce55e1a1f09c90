"""PySolFC's game numbers."""

import random

from solver.deals import microsoft
from solver.deals.layout import dealt, in_rows
from solver.game.cards import RANKS, Card
from solver.game.games import GAMES, SIMPLE_SIMON, SPIDER
from solver.game.position import Position
from solver.game.rules import Rules

FIRST_LONG_NUMBER = 32_000
# PySolFC shows clubs where these games have spades.
_SUIT_ORDER = {4: "CSHD", 2: "SSHH", 1: "SSSS"}
_ORDERS = {  # the column of each card, where they are not dealt row by row
    SPIDER: [*range(10)] * 4 + [0, 3, 6, 9, *range(10)],
    SIMPLE_SIMON: [column for width in (9, 8, 7, 6, 5, 4, 3, 10) for column in range(width)],
    "spiderette": [column for first in (1, 2, 3, 4, 5, 6, 0) for column in range(first, 7)],
}


def new_deck(game: str, suits: int) -> list[Card]:
    """The cards in the order of the ids that saves use."""
    return [rank + suit for suit in _SUIT_ORDER[suits] for rank in RANKS] * GAMES[game].decks


def deal(game: str, seed: int, rules: Rules) -> Position:
    if seed < FIRST_LONG_NUMBER:
        return deal_ms(game, seed, rules)
    deck, generator = new_deck(game, rules.suits), random.Random(seed)
    for i in range(len(deck) - 1, 0, -1):
        j = int(generator.random() * (i + 1))
        deck[i], deck[j] = deck[j], deck[i]
    return _from_the_top(game, deck, rules)


def deal_ms(game: str, seed: int, rules: Rules) -> Position:
    """The games that PySolFC numbers like "ms24"."""
    deck = new_deck(game, rules.suits)
    if GAMES[game].decks == 1:  # ordered as Windows FreeCell's: by rank, and then ♣ ♦ ♥ ♠
        deck = [deck[13 * suit + rank] for rank in range(13) for suit in (0, 3, 2, 1)]
    microsoft.shuffle(deck, seed)
    return _from_the_top(game, deck, rules)


def _from_the_top(game: str, deck: list[Card], rules: Rules) -> Position:
    order = _ORDERS.get(game) or in_rows(GAMES[game].heights)
    return dealt(game, deck[::-1], order, rules)
