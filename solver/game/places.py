"""Following each card of a position through a line, so that twins can be told apart.

A card's *number* is its place in the first position: column by column, and then the stock.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from solver.game.cards import RUN_LENGTH, Card
from solver.game.moves import Deal, Line, Move, Remove, Shift
from solver.game.position import Position, cards_of, lay_out
from solver.game.table import Finished


class Places(NamedTuple):
    """The numbers of the cards in each pile."""

    columns: list[list[int]]
    hidden: list[int]
    stock: list[int]
    finished: list[list[int]]

    def carried(self, move: Move | None) -> list[int]:
        """The cards that a move takes up."""
        if isinstance(move, Shift):
            return self.columns[move.source - 1][-move.count :]
        if isinstance(move, Remove):
            return self.columns[move.column - 1][-RUN_LENGTH:]
        return self.stock[: len(self.columns)] if move else []

    def face_up(self) -> list[int]:
        pairs = zip(self.columns, self.hidden, strict=True)
        return [number for column, hidden in pairs for number in column[hidden:]]

    def place_of(self, number: int) -> str:
        if number in self.stock:
            deal, index = divmod(self.stock.index(number), len(self.columns))
            return f"in the stock, for column {index + 1} of deal {deal + 1}"
        for index, column in enumerate(self.columns):
            if number in column:
                return f"in column {index + 1}, card {column.index(number) + 1}"
        return "in a finished run"


def places_along(position: Position, moves: Line) -> Iterator[Places]:
    """Before each move and after the last. The position must be settled."""
    table, numbers = lay_out(position), count()
    columns = [list(islice(numbers, len(column))) for column in position.columns]
    stock = list(islice(numbers, len(position.stock)))
    finished: list[list[int]] = []
    for move in (*moves, None):
        copies = [column.copy() for column in columns]
        yield Places(copies, table.hidden.copy(), stock.copy(), finished.copy())
        if move is None:
            return
        table.events.clear()
        table.play(move)
        if isinstance(move, Shift):
            columns[move.target - 1] += columns[move.source - 1][-move.count :]
            del columns[move.source - 1][-move.count :]
        elif isinstance(move, Deal):
            for column in columns[: len(stock)]:
                column.append(stock.pop(0))
        for event in (event for event in table.events if isinstance(event, Finished)):
            finished.append(columns[event.column - 1][-RUN_LENGTH:])
            del columns[event.column - 1][-RUN_LENGTH:]


def with_card(position: Position, number: int, card: Card) -> Position:
    cards = (card if n == number else old for n, old in enumerate(cards_of(position)))
    columns = tuple(tuple(islice(cards, len(column))) for column in position.columns)
    return replace(position, columns=columns, stock=tuple(cards))
