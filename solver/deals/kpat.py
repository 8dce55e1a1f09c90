"""KPatience's game numbers."""

from solver.deals import microsoft
from solver.deals.layout import dealt, in_rows
from solver.game.cards import RANKS
from solver.game.games import GAMES
from solver.game.position import Position
from solver.game.rules import Rules

SUIT_ORDER = {4: "CDHS", 3: "CSHS", 2: "HSHS", 1: "SSSS"}


def deal(game: str, seed: int, rules: Rules) -> Position:
    deck = [rank + suit for rank in RANKS for suit in SUIT_ORDER[rules.suits]] * 2
    microsoft.shuffle(deck, seed)
    deck.reverse()
    order = in_rows(GAMES[game].heights)
    # The stock is stacked in piles of ten, and each pile is dealt from its top.
    for start in range(len(order), len(deck), 10):
        deck[start : start + 10] = reversed(deck[start : start + 10])
    return dealt(game, deck, order, rules)
