"""Between the referee's positions and moves and the engine's arrays."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np

from solver.engine.board.columns import (
    AUTOMATIC,
    COLUMN,
    EMPTY,
    FACE_DOWN,
    GAME,
    MANUAL,
    NO_CARD,
    ONE_CARD,
    OWN_COLUMN,
    Space,
    reindex,
    settled,
    stacked,
)
from solver.engine.board.moves import DEAL, DEALS_LEFT, OFF_TABLE, ROW_WORDS
from solver.engine.runtime.kernel import Array, entry
from solver.engine.runtime.memory import Memory
from solver.game.cards import RANK, SUITS, face
from solver.game.errors import InputError, plural
from solver.game.games import GAMES
from solver.game.moves import Deal, Move, Remove, Shift
from solver.game.position import Position, cards_of, deals_left

CARD_CODES = {card: SUITS.index(card[1]) << 4 | rank for card, rank in RANK.items()}
_REMOVALS = {"automatic": AUTOMATIC, "manual": MANUAL, "own-column": OWN_COLUMN}
_FIRST_COLUMNS = 1 << 13

TINY = Position((("2S",), ("AS",)), (0, 0))  # for calling a kernel only to load it


class Packed:
    """A position as arrays, from which each search makes a space of its own."""

    def __init__(self, position: Position) -> None:
        _check_copies(position)
        rules, width = position.rules, len(position.columns)
        self.position = position
        self.deals_left = deals_left(position)
        self._game = np.zeros(1, GAME)
        removal, decks = _REMOVALS[rules.removal], GAMES[position.game].decks
        self._game[0] = width, removal, rules.dealing == "strict", decks, 1, 0
        stock = [CARD_CODES[card] for card in position.stock] + [NO_CARD] * (
            -len(position.stock) % width
        )
        self._game["stock"][0, self.deals_left : 0 : -1, :width] = np.reshape(stock, (-1, width))
        runs = []  # card by card, with a 0 after each column
        for column, hidden in zip(position.columns, position.hidden, strict=True):
            runs += [CARD_CODES[card] + ONE_CARD + FACE_DOWN for card in column[:hidden]]
            runs += [CARD_CODES[card] + ONE_CARD for card in column[hidden:]]
            runs.append(0)
        self._runs = np.array(runs, np.uint16)

    def open(self, memory: Memory) -> tuple[Space, Array]:
        """A fresh space, and the position's row in it."""
        space = Space(
            memory.empty("columns", _FIRST_COLUMNS, COLUMN),
            memory.zeros("slots", 2 * _FIRST_COLUMNS, np.dtype("u4")),
            self._game.copy()[0],
        )
        space.columns[:1].view(np.uint8).fill(0)
        row = np.zeros(ROW_WORDS, np.uint32)
        row[DEALS_LEFT] = self.deals_left
        intern_row(space, self._runs, row)
        return space, row


def _check_copies(position: Position) -> None:
    """The relaxed game has a slot for each copy in the pack, and would lose any further card."""
    runs = GAMES[position.game].runs(position.rules.suits)
    for card, copies in Counter(cards_of(position)).items():
        if copies > runs.count(card[1]):
            raise InputError(
                f"found {copies} of {face(card)}, but a pack in "
                f"{plural(position.rules.suits, 'suit')} has {runs.count(card[1])}"
            )


def widened(space: Space, memory: Memory) -> Space:
    """The same space with room for twice as many columns."""
    size = 2 * len(space.columns)
    space = space._replace(
        columns=memory.extended("columns", space.columns, size),
        slots=memory.zeros("slots", 2 * size, space.slots.dtype),
    )
    reindex(space)
    return space


@entry
def intern_row(space: Space, runs: Array, row: Array) -> None:
    index, column = 0, EMPTY
    for run in runs:
        if run:
            column = stacked(space, column, run)
        else:
            row[index] = settled(space, column)
            index, column = index + 1, EMPTY


@cache
def decode(code: int) -> Move:
    source, target = code & 15, code >> 4 & 15
    if code == DEAL:
        return Deal()
    return Remove(source + 1) if target == OFF_TABLE else Shift(source + 1, target + 1, code >> 8)


def encode(move: Move) -> int:
    if isinstance(move, Shift):
        return move.count << 8 | move.target - 1 << 4 | move.source - 1
    return DEAL if isinstance(move, Deal) else 13 << 8 | OFF_TABLE << 4 | move.column - 1


def decode_line(codes: Array) -> tuple[Move, ...]:
    return tuple(map(decode, codes.tolist()))


def encode_line(moves: Iterable[Move]) -> Array:
    return np.fromiter(map(encode, moves), np.uint16)
