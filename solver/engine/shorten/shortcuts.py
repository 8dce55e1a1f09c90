"""Straightening a line that wanders, as those of the depth-first search do.

Such a line passes close to its own later positions again and again. From the start, a small
breadth-first search finds the latest one within reach. The new line hops there, and so on.
"""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import Space
from solver.engine.board.keys import key_of
from solver.engine.board.moves import (
    LAST_MOVE,
    MOST_MOVES,
    MOST_NEW_COLUMNS,
    MOVES,
    ROW,
    MoveCodes,
    MoveList,
    Rows,
    depth_of,
    follow,
    has_room,
    is_won,
    list_moves,
    play,
)
from solver.engine.board.packing import Packed, encode_line, widened
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, kernel, struct
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.shorten.tidy import tidied
from solver.engine.win.frontier import Keys, is_new, line_to
from solver.game.goal import WIN, Goal
from solver.game.moves import Line, Move
from solver.game.position import Position

_MOST_ROWS = 1 << 13
_FEWEST_ROWS = 1 << 8
_ROWS_PER_PASS = 1 << 24  # shared by as many hops as the line has moves, though most go unused
_STOP = np.dtype([("key", "i8"), ("number", "i8")])  # a position of the line, counted from 1


@bundle
class _Hops(NamedTuple):
    stops: Annotated[Array, _STOP]
    rows: Rows  # row 0 is scratch and row 1 the start of the hop
    seen: Keys
    moves: MoveList


@kernel
def _stop_at(stops: Array, key: int) -> Annotated[Struct, _STOP]:
    """The stop with this key, or the free one where it belongs."""
    slot = key >> 1 & len(stops) - 1
    while stops[slot].key != key and stops[slot].number != 0:
        slot = slot + 1 & len(stops) - 1
    return stops[slot]


@entry
def _note_stops(space: Space, hops: _Hops, line: MoveCodes, done: int) -> int:
    """Play the line on row 0, from move `done` until it ends or the columns fill up."""
    while done < len(line) and has_room(space):
        play(space, hops.rows[0], line[done])
        done += 1
        key = key_of(space, hops.rows[0])[0] | 1
        stop = _stop_at(hops.stops, key)
        stop.key, stop.number = key, done
    return done


@entry
def _hop(space: Space, hops: _Hops) -> int:
    """The row that gains most on the line. Row 1's next stop is always among them."""
    stops, rows, seen, moves = hops
    best, best_gain, node, last = 0, 0, 1, 1
    while node <= last and last + MOST_MOVES < len(rows) and has_room(space):
        for index in range(list_moves(space, rows[node], moves)):
            follow(space, rows, node, moves.codes[index], last + 1)
            key = key_of(space, rows[last + 1])[0] | 1
            if is_new(seen, key):
                last += 1
                number = _stop_at(stops, key).number
                gain = number + 1 - depth_of(rows[last])
                if number > 0 and gain >= best_gain:
                    best, best_gain = last, gain
        node += 1
    return best


@entry
def _has_arrived(space: Space, hops: _Hops) -> bool:
    return is_won(space, hops.rows[1])


def straightened(position: Position, line: Line, memory_limit: int, goal: Goal = WIN) -> Line:
    """Passes are repeated while they gain. The shorter the line, the further each hop looks."""
    memory = Memory(memory_limit)
    try:
        while True:
            rows = max(
                _FEWEST_ROWS, min(_ROWS_PER_PASS // len(line), _MOST_ROWS, memory_limit >> 10)
            )
            shorter = _one_pass(Packed(position, goal), line, rows, memory)
            shorter = tidied(position, shorter, rows, goal)
            if len(shorter) > 0.97 * len(line):
                return min(shorter, line, key=len)
            line = shorter
    except OutOfRoomError:
        return line
    finally:
        memory.release()


def _one_pass(packed: Packed, line: Line, reach: int, memory: Memory) -> Line:
    space, start = packed.open(memory)
    size = reach + MOST_MOVES
    hops = _Hops(
        memory.zeros("stops", 2 << len(line).bit_length(), _STOP),
        memory.empty("rows", size, ROW),
        memory.empty("seen", 2 << size.bit_length(), np.dtype("i8")),
        struct(MOVES),
    )
    hops.rows[:2], codes, done = start, encode_line(line), 0
    while (done := _note_stops(space, hops, codes, done)) < len(line):
        space = widened(space, memory)
    moves: list[Move] = []
    while not _has_arrived(space, hops):
        while space.game["used"] + reach + 2 * MOST_NEW_COLUMNS > len(space.columns):
            space = widened(space, memory)
        hops.seen.fill(0)
        row = _hop(space, hops)
        moves += line_to(hops.rows, row)
        hops.rows[1], hops.rows[1, LAST_MOVE] = hops.rows[row], 0
    return tuple(moves)
