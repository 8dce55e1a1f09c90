"""Limited, fallible players of every game, by whom deals are graded. They prove nothing.

A player wants a tidy table. It looks ahead breadth-first from a few tables, but never past a card
that turns up, and goes to the one that seems tidiest. When none is tidier than its own it deals,
and with no stock it gives up. It takes no move back.

*Mess* is what a table lacks of the win: 4 for each break, 2 for each run and 3 for each column in
use. A card that is face down or has just turned up is a break and a run whatever it is, so the
mess tells nothing of cards that the player cannot see.
"""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import EMPTY, Space
from solver.engine.board.keys import key_of
from solver.engine.board.moves import (
    DEAL,
    DEALS_LEFT,
    FREELY,
    IN_SUIT,
    LAST_MOVE,
    MOST_MOVES,
    MOVES,
    OFF_TABLE,
    PARENT,
    ROW,
    MoveList,
    Rows,
    copy_row,
    count_of,
    depth_of,
    follow,
    generate,
    has_room,
    may_deal,
    play,
    source_of,
    splits_run,
    target_of,
)
from solver.engine.board.packing import Listing, Packed, new_space, unpack
from solver.engine.runtime.bits import mix, wipe
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, kernel, struct
from solver.engine.runtime.memory import Memory
from solver.engine.win.frontier import Keys
from solver.game.position import Position

_BREAK, _RUN, _IN_USE = 4, 2, 3  # mess
_POINTS = 8  # for one of mess; a move costs one
_ROWS, _COLUMNS = 1 << 13, 1 << 16
_NO_FURTHER = 0  # in place of a row's parent: a card has turned up
_DICE = np.dtype([("state", "i8")])


class Rung(NamedTuple):
    """One player of the ladder."""

    looks: int  # the tables whose moves it sees, before it chooses
    slip: int  # the most mess by which it misjudges a table


@bundle
class _Tables(NamedTuple):
    space: Space
    rows: Rows  # row 1 is where the player stands
    seen: Keys  # each key takes the slot of an older one
    moves: MoveList
    dice: Annotated[Struct, _DICE]


@kernel
def _roll(dice: Struct, sides: int) -> int:
    dice.state += 0x2545F4914F6CDD1D
    return int((mix(dice.state) >> 1 & (1 << 31) - 1) % sides)


@kernel
def _mess(space: Space, row: Array) -> int:
    """Each card of the stock counts as a break and a run."""
    mess: int = (_BREAK + _RUN) * space.game.in_stock[row[DEALS_LEFT]]
    for index in range(space.game.width):
        column = space.columns[row[index]]
        mess += _BREAK * column.breaks + _RUN * column.runs + _IN_USE * (row[index] != EMPTY)
    return mess


@kernel
def _may_show_a_card(space: Space, row: Array, move: int, child: Array) -> bool:
    """Whether the move turns one up or finishes a run."""
    source, target = space.columns[row[source_of(move)]], target_of(move)
    if target == OFF_TABLE or (
        source.uncovered != source.beneath and not splits_run(space, row, move)
    ):
        return True
    return bool(
        space.columns[child[target]].cards < space.columns[row[target]].cards + count_of(move)
    )


@kernel
def _seeming_best(tables: _Tables, looks: int, slip: int) -> int:
    """The row of a tidier table, or 1 if it sees none."""
    space, rows, seen, moves, dice = tables
    salt, own = dice.state, _mess(space, rows[1])  # a new salt makes every table new
    best, least, node, last = 1, 1 << 30, 1, 1
    while node <= min(last, looks) and last + MOST_MOVES < len(rows) and has_room(space):
        total = generate(space, rows[node], moves, IN_SUIT) * (rows[node, PARENT] != _NO_FURTHER)
        for move in moves.codes[:total]:
            follow(space, rows, node, move, last + 1)
            child = rows[last + 1]
            key = key_of(space, child)[0] ^ salt
            if seen[key & len(seen) - 1] != key:
                seen[key & len(seen) - 1], last = key, last + 1
                child[PARENT] *= not _may_show_a_card(space, rows[node], move, child)
                mess = _mess(space, child)
                seeming = _POINTS * mess + depth_of(child) + _roll(dice, _POINTS * slip)
                if mess < own and seeming < least:
                    best, least = last, seeming
        node += 1
    return best


@kernel
def _deal(tables: _Tables) -> bool:
    """Empty columns that bar it get a last card of some other. False if it cannot deal."""
    space, rows, _, moves, dice = tables
    row = rows[1]
    while row[DEALS_LEFT] and has_room(space):
        total, fillings = generate(space, row, moves, FREELY), 0
        if may_deal(space, row, moves):
            play(space, row, DEAL)
            return True
        for move in moves.codes[:total]:
            fills = target_of(move) != OFF_TABLE and row[target_of(move)] == EMPTY
            if fills and space.columns[row[source_of(move)]].cards > count_of(move):
                moves.codes[fillings], fillings = move, fillings + 1
        if not fillings:
            break
        play(space, row, moves.codes[_roll(dice, fillings)])
    return False


@entry
def _play(listing: Listing, tables: _Tables, looks: int, slip: int, left: Keys) -> int:
    """One game for each place of `left`, which gets the mess at its end. Returns the first mess."""
    space, rows, first = tables.space, tables.rows, 0
    wipe(tables.seen)
    for game in range(len(left)):
        unpack(listing, space, rows[1])
        first, best = _mess(space, rows[1]), 0
        while best != 1 or _deal(tables):
            rows[1, PARENT], rows[1, LAST_MOVE] = 1, 0
            _roll(tables.dice, 1)
            best = _seeming_best(tables, looks, slip)
            copy_row(rows[best], rows[1])
        left[game] = _mess(space, rows[1])
    return first


def progress_of(position: Position, rung: Rung, games: int, seed: int) -> float:
    """The mean share of the mess that the player clears. The same seed gives the same games."""
    memory, dice, listing = Memory(1 << 30), struct(_DICE), Packed(position).listing
    space = new_space(memory, _COLUMNS)
    rows, seen = memory.empty("rows", _ROWS, ROW), memory.empty("seen", 2 * _ROWS, np.dtype("i8"))
    dice["state"], left = seed, np.empty(games, np.int64)
    first = _play(listing, _Tables(space, rows, seen, struct(MOVES), dice), *rung, left)
    memory.release()
    return 1 - int(left.sum()) / max(1, first * games)
