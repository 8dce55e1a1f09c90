"""Packed positions and moves, and the move generator.

A position is a *row* of 16 `uint32`: 13 column ids, the deals left, and two words in which a
search notes how it got there: the parent's row, and the depth above the last move. A *move* is
a count, a target and a source in four bits each: 0x253 takes two cards from column 3 to column 5.
"""

from typing import Annotated, TypeAlias

import numpy as np

from solver.engine.board.columns import (
    AUTOMATIC,
    EMPTY,
    KING,
    MANUAL,
    MYSTERY,
    NO_CARD,
    ONE_CARD,
    Space,
    length_of,
    put,
    suit_of,
    take,
)
from solver.engine.runtime.bits import lowest_bit, wide
from solver.engine.runtime.kernel import Array, Struct, entry, inlined, kernel
from solver.engine.runtime.sizes import MAX_CARDS, MAX_WIDTH

ROW_WORDS = 16
ROW = np.dtype((np.uint32, ROW_WORDS))
DEALS_LEFT, PARENT, LAST_MOVE = range(MAX_WIDTH, ROW_WORDS)
MOVE_BITS = 12

OFF_TABLE = 15  # the target of a move that removes a run
DEAL = 0xEE
MOST_MOVES = MAX_CARDS * (MAX_WIDTH - 1) + MAX_WIDTH + 1
# A move interns at most two columns, and a deal one for each column.
MOST_NEW_COLUMNS = 2 * MOST_MOVES + MAX_WIDTH * 120

# When a run may be split: to make a longer one, for any move, or onto any parent of its own suit.
TO_LENGTHEN, FREELY, IN_SUIT = range(3)

MOVES = np.dtype(
    [("ending_in", "u2", (16,)), ("codes", "u2", (MOST_MOVES,))],  # columns by last rank; the list
    align=True,
)

Row: TypeAlias = Annotated[Array, np.uint32]
Rows: TypeAlias = Annotated[Array, ROW]
MoveList: TypeAlias = Annotated[Struct, MOVES]
MoveCodes: TypeAlias = Annotated[Array, np.uint16]


@kernel
def move_of(source: int, target: int, count: int) -> int:
    return count << 8 | target << 4 | source


@kernel
def depth_of(row: Array) -> int:
    return int(row[LAST_MOVE] >> MOVE_BITS)


@kernel
def last_move_of(row: Array) -> int:
    return int(row[LAST_MOVE] & (1 << MOVE_BITS) - 1)


@kernel
def source_of(move: int) -> int:
    return move & 15


@kernel
def target_of(move: int) -> int:
    return move >> 4 & 15


@kernel
def count_of(move: int) -> int:
    return move >> 8 & 15


@kernel
def copy_row(source: Array, target: Array) -> None:
    for word in range(ROW_WORDS):
        target[word] = source[word]


@kernel
def runs_to_go(space: Space, row: Array) -> int:
    """Those that must still be finished to meet the goal."""
    cards: int = space.game.in_stock[row[DEALS_LEFT]]
    for index in range(space.game.width):
        cards += space.columns[row[index]].cards
    return int((cards - space.game.kept) // KING)


@kernel
def is_won(space: Space, row: Array) -> bool:
    """Whether the goal's runs are finished. The search itself must heed any limit on the moves."""
    if space.game.kept:
        return runs_to_go(space, row) <= 0
    left: int = row[DEALS_LEFT]
    for index in range(space.game.width):
        left |= row[index]
    return left == 0


@kernel
def moves_owed(space: Space, row: Array) -> int:
    """No whole win from here is shorter, and no move lowers this by more than one."""
    owed = wide(row[DEALS_LEFT])
    for index in range(space.game.width):
        owed += space.columns[row[index]].owed
    return int(owed)


@kernel
def breaks_of(space: Space, row: Array) -> int:
    breaks = 0
    for index in range(space.game.width):
        breaks += space.columns[row[index]].breaks
    return int(breaks)


@kernel
def has_room(space: Space) -> bool:
    """Whether one more expansion is sure to fit in the column table."""
    return bool(space.game.used + MOST_NEW_COLUMNS <= len(space.columns))


@kernel
def _list(moves: Struct, total: int, source: int, count: int, targets: int) -> int:
    # Mostly there are at most two, and writing those unasked is quicker than a wrong guess.
    for _ in range(2):
        moves.codes[total] = move_of(source, lowest_bit(targets | 1 << OFF_TABLE), count)
        total, targets = total + (targets != 0), targets & targets - 1
    while targets:
        moves.codes[total] = move_of(source, lowest_bit(targets), count)
        total, targets = total + 1, targets & targets - 1
    return total


@kernel
def _joined(space: Space, row: Array, suit: int, least: int, targets: int) -> int:
    """Those of `targets` that end in a run of this suit with more than `least` cards."""
    kept = 0
    while targets:
        target = lowest_bit(targets)
        other = space.columns[row[target]].run
        if suit_of(other) == suit and length_of(other) > least:
            kept |= 1 << target
        targets &= targets - 1
    return kept


@kernel
def generate(space: Space, row: Array, moves: Struct, splits: int) -> int:
    """List the moves other than a deal, and return their number.

    Unless it `splits` runs FREELY, no column moves whole to an empty one either. That can miss
    wins, so such a list proves nothing.
    """
    complete = splits == FREELY
    for rank in range(16):
        moves.ending_in[rank] = 0
    lasts = 0  # a bit for each card that ends a column
    for index in range(space.game.width):
        column = space.columns[row[index]]
        moves.ending_in[column.last] |= 1 << index
        lasts |= 1 << (column.run & 48 | column.last)
    moves.ending_in[MYSTERY] = 0  # it takes no king
    empties: int = moves.ending_in[0]
    ordered = row[DEALS_LEFT] > 0
    if not ordered:
        # Once the stock is gone, columns have no identity, so one empty column stands for all.
        empties &= -empties
    total = 0
    for source in range(space.game.width):
        if row[source] == EMPTY:
            continue
        column = space.columns[row[source]]
        length, alone = length_of(column.run), column.beneath == EMPTY
        # A bit for each count of cards that may be split off.
        counts = (-1 if complete else lasts >> (column.run & 48 | column.last)) & (1 << length) - 2
        while counts:
            count, counts = lowest_bit(counts), counts & counts - 1
            targets = moves.ending_in[column.last + count] | 0
            if complete:
                targets |= empties
            else:
                least = length - count if splits == TO_LENGTHEN else 0
                targets = _joined(space, row, suit_of(column.run), least, targets)
            total = _list(moves, total, source, count, targets)
        targets = moves.ending_in[column.head + 1] | 0
        targets |= empties * ((not alone) | ordered & complete)
        if length == KING and space.game.removal != AUTOMATIC:
            targets |= (alone or space.game.removal == MANUAL) << OFF_TABLE
        total = _list(moves, total, source, length, targets)
    return total


@kernel
def may_deal(space: Space, row: Array, moves: Struct) -> bool:
    """Whether the stock may be dealt, given the list just generated for this row."""
    return bool(row[DEALS_LEFT] > 0 and not (space.game.strict and moves.ending_in[0]))


@kernel
def splits_run(space: Space, row: Array, move: int) -> bool:
    return count_of(move) < length_of(space.columns[row[source_of(move)]].run)


@inlined
def columns_after(space: Space, row: Array, move: int) -> tuple[int, int]:
    """The source and target columns after a move. A removal's target is the empty column."""
    column, count = row[source_of(move)], count_of(move)
    source = take(space, column, count)
    if target_of(move) == OFF_TABLE:
        return source, EMPTY
    run = space.columns[column].run
    moved = (run & 63) - (length_of(run) - count) + count * ONE_CARD
    return source, put(space, row[target_of(move)], moved)


@inlined
def dealt_onto(space: Space, row: Array, index: int) -> int:
    """The column that stands at `index` after the next deal."""
    card = space.game.stock[row[DEALS_LEFT], index]
    return put(space, row[index], card + ONE_CARD) if card != NO_CARD else wide(row[index])


@kernel
def deal(space: Space, row: Array) -> None:
    for index in range(space.game.width):
        row[index] = dealt_onto(space, row, index)
    row[DEALS_LEFT] -= 1


@kernel
def play(space: Space, row: Array, move: int) -> None:
    if move == DEAL:
        deal(space, row)
        return
    row[source_of(move)], target = columns_after(space, row, move)
    if target_of(move) != OFF_TABLE:
        row[target_of(move)] = target


@kernel
def follow(space: Space, rows: Array, parent: int, move: int, node: int) -> None:
    """Make row `node` the child of row `parent`, with its depth noted above its last move."""
    row = rows[node]
    copy_row(rows[parent], row)
    play(space, row, move)
    row[PARENT], row[LAST_MOVE] = parent, depth_of(row) + 1 << MOVE_BITS | move


@entry
def list_moves(space: Space, row: Row, moves: MoveList) -> int:
    """Every move of a row, the deal included."""
    total = generate(space, row, moves, FREELY)
    moves.codes[total] = DEAL
    return total + may_deal(space, row, moves)
