"""Cleaning a line: no card moves twice where once would do.

A move is restated as "this card onto that card", which stays meaningful when earlier moves
change. For a card that moves twice, the line is tried with the first move left out, and with it
going straight to the second move's parent. A trial stands if the rest of the line still wins.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from solver.engine.board.columns import AUTOMATIC, OWN_COLUMN
from solver.engine.board.moves import (
    DEAL,
    OFF_TABLE,
    MoveCodes,
    count_of,
    move_of,
    source_of,
    target_of,
)
from solver.engine.board.packing import Listing, Packed, decode_line, encode_line
from solver.engine.runtime.bits import wide
from solver.engine.runtime.kernel import Array, Struct, entry, kernel, struct
from solver.game.goal import WIN, Goal
from solver.game.moves import Move
from solver.game.position import Position

# Cards are numbered from 0 in the order of the position. Each column stands on a floor, which
# is numbered like a card.
_FLOOR = 104
_PLACES = 128
_NOWHERE, _STOCK = 126, 127  # as a parent and as the card of a step
_ILLEGAL, _NOTHING = -1, 0

_BOARD = np.dtype(
    [
        ("parent", "u1", (_PLACES,)),
        ("column", "u1", (_PLACES,)),
        ("face_down", "u1", (_PLACES,)),
        ("last", "u1", (16,)),
        ("dealt", "i8"),  # the number of the stock's next card
        ("cards", "i8"),  # in play
    ]
)
_WORK = np.dtype([("boards", _BOARD, (3,)), ("budget", "i8")])  # the steps that may yet be tried
_STEP = np.dtype([("card", "u1"), ("parent", "u1")])
_START, _PREFIX, _TRIAL = range(3)
_STEPS_PER_NODE = 64  # they take about as long as one expansion


@kernel
def _run_under(listing: Struct, board: Struct, column: int, head: int) -> tuple[int, int]:
    """The run that ends a column, up to the card `head` at most: its high card and its length."""
    card, length = wide(board.last[column]), 1
    while card != head:
        parent = board.parent[card]
        if listing.cards[parent] != listing.cards[card] + 1 or board.face_down[parent]:
            break
        card, length = parent, length + 1
    return card, length


@kernel
def _lift(board: Struct, card: int) -> None:
    """Take a card, and all on it, off its column."""
    board.last[board.column[card]] = board.parent[card]
    board.face_down[board.parent[card]] = False


@kernel
def _discard(board: Struct, king: int) -> None:
    card = board.last[board.column[king]]
    _lift(board, king)
    board.cards -= 13
    for _ in range(13):
        board.column[card] = _NOWHERE
        card = board.parent[card]


@kernel
def _settle(listing: Struct, board: Struct, column: int) -> None:
    while listing.removal == AUTOMATIC and listing.cards[board.last[column]] & 15 == 1:
        king, length = _run_under(listing, board, column, _NOWHERE)
        if length < 13:
            return
        _discard(board, king)


@kernel
def _deal(listing: Struct, board: Struct) -> int:
    for column in range(listing.width):
        if listing.strict and board.last[column] >= _FLOOR:
            return _ILLEGAL
        card = board.dealt + column
        if listing.cards[card]:  # the last deal may be short
            board.parent[card], board.column[card] = board.last[column], column
            board.last[column] = card
            _settle(listing, board, column)
    board.dealt += listing.width
    return DEAL


@kernel
def _target(listing: Struct, board: Struct, card: int, parent: int) -> int:
    """The column in which a card can go onto this parent, or -1. Any empty one serves as floor."""
    column = wide(board.column[parent])
    if parent < _FLOOR:
        fits = listing.cards[parent] & 15 == (listing.cards[card] & 15) + 1
        return column if fits and column != _NOWHERE and board.last[column] == parent else -1
    for other in range(listing.width):
        if board.last[column] < _FLOOR:
            column = other
    return column if board.last[column] >= _FLOOR else -1


@kernel
def _take_step(listing: Struct, board: Struct, card: int, parent: int) -> int:
    """Make a step unless it would change nothing that matters, and return it as a move."""
    if card != _STOCK:
        between_floors = min(board.parent[card], parent) >= _FLOOR and parent != _NOWHERE
        no_deal_left = not listing.cards[board.dealt]
        gone = board.column[card] == _NOWHERE
        if gone or board.parent[card] == parent or (between_floors and no_deal_left):
            return _NOTHING
    return _make_step(listing, board, card, parent)


@kernel
def _make_step(listing: Struct, board: Struct, card: int, parent: int) -> int:
    if card == _STOCK:
        return _deal(listing, board)
    source = wide(board.column[card])
    head, count = _run_under(listing, board, source, card)
    if head != card:
        return _ILLEGAL
    if parent == _NOWHERE:
        if count < 13 or (listing.removal == OWN_COLUMN and board.parent[card] < _FLOOR):
            return _ILLEGAL
        _discard(board, card)
        return move_of(source, OFF_TABLE, count)
    target = _target(listing, board, card, parent)
    if target < 0:
        return _ILLEGAL
    carried = last = board.last[source]
    _lift(board, card)
    board.parent[card], board.last[target] = board.last[target], last
    for _ in range(count):
        board.column[carried] = target
        carried = board.parent[carried]
    _settle(listing, board, source)
    _settle(listing, board, target)
    return move_of(source, target, count)


@kernel
def _wins(listing: Struct, work: Struct, steps: Array, first: int, parent: int) -> bool:
    """Whether the line wins if step `first` has this parent instead."""
    work.boards[_TRIAL] = work.boards[_PREFIX]
    board = work.boards[_TRIAL]
    for index in range(first, len(steps)):
        step, work.budget = steps[index], work.budget - 1
        if _take_step(listing, board, step.card, parent if index == first else step.parent) < 0:
            return False
        if board.cards <= listing.kept:
            return True
    return False


@kernel
def _simplify(listing: Struct, work: Struct, steps: Array, first: int) -> None:
    """Try to spare one of the card's next two moves. `work.boards[_PREFIX]` is the table before."""
    card, second = steps[first].card, first + 1
    while second < len(steps) and steps[second].card != card:
        second += 1
    if card == _STOCK or steps[first].parent == _NOWHERE:
        return
    later = steps[second].parent if second < len(steps) else _NOWHERE
    for parent in (wide(work.boards[_PREFIX].parent[card]), wide(later)):
        if parent != _NOWHERE and _wins(listing, work, steps, first, parent):
            steps[first].parent = parent
            return


@kernel
def _sweep(listing: Struct, work: Struct, steps: Array, line: Array) -> int:
    """Simplify along the line once. Writes the moves and steps that remain, and counts them."""
    work.boards[_PREFIX] = work.boards[_START]
    board, length = work.boards[_PREFIX], 0
    for index in range(len(steps)):
        step = steps[index]
        if work.budget > 0 and board.parent[step.card] != step.parent:
            _simplify(listing, work, steps, index)
        move, work.budget = _take_step(listing, board, step.card, step.parent), work.budget - 1
        if move != _NOTHING:
            line[length], steps[length] = move, step
            length += 1
        if board.cards <= listing.kept:
            break
    return length


@kernel
def _set_up(listing: Struct, board: Struct) -> None:
    for column in range(listing.width):
        board.last[column], board.column[_FLOOR + column] = _FLOOR + column, column
        for height in range(listing.heights[column]):
            card, board.dealt = board.dealt, board.dealt + 1
            board.parent[card], board.column[card] = board.last[column], column
            board.face_down[card], board.last[column] = height < listing.hidden[column], card
    while listing.cards[board.cards]:
        board.cards += 1


@entry
def _tidy(
    listing: Listing,
    work: Annotated[Struct, _WORK],
    steps: Annotated[Array, _STEP],
    line: MoveCodes,
    budget: int,
) -> int:
    work.budget = budget
    _set_up(listing, work.boards[_START])
    work.boards[_PREFIX] = work.boards[_START]
    board = work.boards[_PREFIX]
    for index in range(len(line)):
        move, step = line[index], steps[index]
        step.card = _STOCK
        if move != DEAL:
            step.card = board.last[source_of(move)]
            for _ in range(count_of(move) - 1):
                step.card = board.parent[step.card]
            step.parent = _NOWHERE if target_of(move) == OFF_TABLE else board.last[target_of(move)]
        _make_step(listing, board, step.card, step.parent)
    length, before = len(line), len(line) + 1
    while length < before and work.budget > 0:
        length, before = _sweep(listing, work, steps[:length], line), length
    return length


def tidied(
    position: Position, line: Sequence[Move], nodes: int, goal: Goal = WIN
) -> tuple[Move, ...]:
    """A winning line with its needless moves left out, for the cost of at most `nodes` nodes."""
    return tidied_codes(Packed(position, goal), encode_line(line), nodes)


def tidied_codes(packed: Packed, codes: Array, nodes: int) -> tuple[Move, ...]:
    tables, codes = (packed.listing, struct(_WORK), np.zeros(len(codes), _STEP)), codes.copy()
    return decode_line(codes[: _tidy(*tables, codes, nodes * _STEPS_PER_NODE)])
