"""PySolFC's game numbers."""

import random

from solver.deals import microsoft
from solver.deals.layout import dealt, in_rows
from solver.game.cards import RANKS, Card
from solver.game.games import GAMES, SPIDER
from solver.game.position import Position
from solver.game.rules import Rules

FIRST_LONG_NUMBER = 32_000
# PySolFC shows clubs where these games have spades.
_SUIT_ORDER = {4: "CSHD", 2: "SSHH", 1: "SSSS"}
_SPIDER_ORDER = [*range(10)] * 4 + [0, 3, 6, 9, *range(10)]


def new_deck(suits: int) -> list[Card]:
    """The cards in the order of the ids that saves use."""
    return [rank + suit for suit in _SUIT_ORDER[suits] for rank in RANKS] * 2


def deal(game: str, seed: int, rules: Rules) -> Position:
    if seed < FIRST_LONG_NUMBER:
        return deal_ms(game, seed, rules)
    deck, generator = new_deck(rules.suits), random.Random(seed)
    for i in range(len(deck) - 1, 0, -1):
        j = int(generator.random() * (i + 1))
        deck[i], deck[j] = deck[j], deck[i]
    return _from_the_top(game, deck, rules)


def deal_ms(game: str, seed: int, rules: Rules) -> Position:
    """The games that PySolFC numbers like "ms24"."""
    deck = new_deck(rules.suits)
    microsoft.shuffle(deck, seed)
    return _from_the_top(game, deck, rules)


def _from_the_top(game: str, deck: list[Card], rules: Rules) -> Position:
    order = _SPIDER_ORDER if game == SPIDER else in_rows(GAMES[game].heights)
    return dealt(game, deck[::-1], order, rules)
