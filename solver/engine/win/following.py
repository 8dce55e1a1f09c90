"""Playing a definite course on the real table, as far as that can be done."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from solver.engine.runtime.kernel import Array, Struct, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import new_queues
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.win.arranging import (
    BREAK,
    NODE,
    NOWHERE,
    PUZZLE,
    TABLE,
    Arranging,
    arrange,
    begin,
)
from solver.game.cards import RANK, SUITS
from solver.game.moves import Line, Move, Shift
from solver.game.position import Position, lay_out


class _Card(NamedTuple):
    """In the order of an outline's slots."""

    rank: int
    suit: int
    column: int  # this and the next are where it lay at the start
    depth: int  # minus its height


class _Table:
    """The real table, on which twins can be told apart."""

    def __init__(self, position: Position) -> None:
        self.columns = [
            [_Card(RANK[c], SUITS.index(c[1]), index, -height) for height, c in enumerate(cards)]
            for index, cards in enumerate(position.columns)
        ]
        self._hidden = position.hidden
        self.covered = [len(cards) for cards in self.columns]  # by column
        self.exposed: list[_Card] = []
        for column in range(len(self.columns)):
            self.uncover(column)

    def uncover(self, column: int) -> list[_Card]:
        """Count the next pile of a column as exposed."""
        cards, end = self.columns[column], self.covered[column]
        start = max(0, end - 1)
        while start > self._hidden[column] and cards[start - 1].rank == cards[start].rank + 1:
            start -= 1
        self.covered[column] = start
        self.exposed += cards[start:end]
        return cards[start:end]

    def numbers(self) -> dict[_Card, int]:
        numbers, count = {}, [0] * 14
        for card in sorted(self.exposed):
            numbers[card], count[card.rank] = 8 * card.rank + count[card.rank], count[card.rank] + 1
        return numbers

    def move(self, card: _Card, parent: _Card | None) -> Move:
        source = next(index for index, cards in enumerate(self.columns) if card in cards)
        target = [cards[-1] if cards else None for cards in self.columns].index(parent)
        height = self.columns[source].index(card)
        self.columns[target] += (run := self.columns[source][height:])
        del self.columns[source][height:]
        return Shift(source + 1, target + 1, len(run))


def follow(
    position: Position, game: Struct, course: Array, size: int, memory: Memory
) -> Generator[int, None, Line]:
    """The moves, up to a finished run or a step that `size` nodes do not make. Yields the nodes as
    it spends them."""
    table, referee, line = _Table(position), lay_out(position), list[Move]()
    nodes, puzzle = memory.empty("arrangements", size, NODE), struct(PUZZLE)
    seen, queues = memory.empty("seen", 2 * size, np.dtype("i8")), new_queues(size, 0, memory)
    for step in range(1, len(course)):
        cards = _set_puzzle(table, int(course[step]["column"]), nodes[0]["places"], puzzle)
        arranging, status = Arranging(nodes, seen, course[[step, step - 1]], puzzle), PAUSED
        begin(game, arranging, queues)
        while status == PAUSED:
            before = int(puzzle["nodes"])
            status = arrange(game, arranging, queues, before + SLICE)
            yield int(puzzle["nodes"]) - before + 1
        if status != WON:
            break
        for card, place in _moves_to(nodes, int(puzzle["used"])):
            line.append(table.move(cards[card], cards.get(place)))
            referee.play(line[-1])
            if list(map(len, referee.columns)) != list(map(len, table.columns)):
                return tuple(line)
    return tuple(line)


def _set_puzzle(table: _Table, column: int, places: Array, puzzle: Struct) -> dict[int, _Card]:
    """For undoing a column's break. Returns the cards by their numbers."""
    mover = table.columns[column][table.covered[column]]
    uncovered, numbers = table.uncover(column), table.numbers()
    places[:] = puzzle["after"] = NOWHERE
    for cards, covered in zip(table.columns, table.covered, strict=True):
        place = BREAK if covered else TABLE
        for card in cards[covered:]:
            number, noted = numbers[card], puzzle["after"] if card in uncovered else places
            noted[number] = BREAK if card == mover else place
            puzzle["suits"][number], place = card.suit, number
    puzzle["mover"] = numbers[mover]
    return {number: card for card, number in numbers.items()}


def _moves_to(nodes: Array, node: int) -> list[tuple[int, int]]:
    """Each is a card and its new place."""
    moves = []
    while node:
        card = int(nodes[node]["card"])
        moves.append((card, int(nodes[node]["places"][card])))
        node = int(nodes[node]["parent"])
    return moves[::-1]
