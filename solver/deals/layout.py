"""Laying a shuffled pack out on the table. Programs differ only in the order of the columns."""

from collections.abc import Iterable, Sequence

from solver.game.cards import Card
from solver.game.games import GAMES
from solver.game.position import Position
from solver.game.rules import Rules


def in_rows(heights: Sequence[int]) -> list[int]:
    """The column that each card goes to, row by row from the left: 0 1 2 1 2 for heights 1 2 2."""
    return [i for row in range(max(heights)) for i, height in enumerate(heights) if height > row]


def dealt(game: str, cards: Sequence[Card], order: Iterable[int], rules: Rules) -> Position:
    """The opening in which the first cards go to the columns in `order`. The rest is the stock."""
    columns: list[list[Card]] = [[] for _ in GAMES[game].heights]
    for index, card in zip(order, cards, strict=False):
        columns[index].append(card)
    return opening(game, columns, cards[sum(map(len, columns)) :], rules)


def opening(
    game: str, columns: Sequence[Sequence[Card]], stock: Sequence[Card], rules: Rules
) -> Position:
    hidden = tuple((len(column) - 1) * GAMES[game].face_down for column in columns)
    return Position(tuple(map(tuple, columns)), hidden, tuple(stock), rules, game)
