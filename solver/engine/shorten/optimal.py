"""A* with the admissible bound: it finds a shortest line, or proves that one in hand is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import Space
from solver.engine.board.keys import key_of
from solver.engine.board.moves import (
    MOST_MOVES,
    MOVES,
    ROW,
    MoveList,
    Rows,
    copy_row,
    depth_of,
    follow,
    has_room,
    is_won,
    list_moves,
    play,
)
from solver.engine.board.packing import Packed, widened
from solver.engine.runtime.fingerprints import Fingerprints, Prints, insert, is_free, slot_of
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, kernel, struct
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.queue import PRIORITY_STEP, Queues, new_queues, pop, push
from solver.engine.runtime.search import SLICE, Search
from solver.engine.runtime.status import EXHAUSTED, FULL, NEEDS_COLUMNS, PAUSED, WON
from solver.engine.shorten.owed import owed_for_goal
from solver.engine.win.frontier import line_to
from solver.game.limits import Limits
from solver.game.moves import Line

_STATE = np.dtype(
    [
        ("rows", "i8"),
        ("capacity", "i8"),
        ("bound", "i8"),
        ("longest", "i8"),
        ("tallies", "i8", (4,)),
    ]
)


@bundle
class _Tables(NamedTuple):
    rows: Rows  # every closed position; row 0 is scratch and row 1 the start
    closed: Prints
    moves: MoveList
    state: Annotated[Struct, _STATE]


@kernel
def _queue_children(space: Space, tables: _Tables, queues: Queues, node: int) -> None:
    row, child = tables.rows[node], tables.rows[0]
    for index in range(list_moves(space, row, tables.moves)):
        copy_row(row, child)
        play(space, child, tables.moves.codes[index])
        estimate = depth_of(row) + 1 + owed_for_goal(space, child, tables.state.tallies)
        if estimate <= tables.state.longest:
            push(queues, 0, PRIORITY_STEP * estimate, node, tables.moves.codes[index])


@entry
def _a_star(space: Space, tables: _Tables, queues: Queues, steps: int) -> int:
    """The bound is consistent, so a position is first taken from the queue by a shortest way."""
    rows, closed, _, state = tables
    for _step in range(steps):
        if state.rows >= state.capacity or queues.state.used + MOST_MOVES >= len(queues.entries):
            return FULL
        if not has_room(space):
            return NEEDS_COLUMNS
        row = rows[state.rows + 1]
        if state.rows > 0:
            if queues.state.waiting[0] == 0:
                return EXHAUSTED
            parent, move = pop(queues, 0)
            follow(space, rows, parent, move, state.rows + 1)
        key, check = key_of(space, row)
        if is_free(closed, slot_of(closed, key, check | 1)):
            insert(closed, key, check | 1)
            state.rows += 1
            owed = owed_for_goal(space, row, state.tallies)
            state.bound = depth_of(row) + owed
            if is_won(space, row):
                return WON
            _queue_children(space, tables, queues, state.rows)
    return PAUSED


class Shortest(Search):
    """The search for a line of at most `longest` moves. No line is shorter than `bound`."""

    def __init__(self, packed: Packed, longest: int, memory: Memory) -> None:
        self._memory = memory
        self.space, start = packed.open(memory)
        self._state = struct(_STATE)
        self._state["longest"] = longest
        self._closed = Fingerprints(memory)
        self._queues = new_queues(0, 0, memory)
        self._fit_tables()
        self._rows[1] = start

    @property
    def nodes(self) -> int:
        return int(self._state["rows"])

    @property
    def bound(self) -> int:
        return int(self._state["bound"])

    @property
    def rows(self) -> Array:
        """Of the positions that it has closed."""
        return self._rows[1 : self.nodes + 1]

    def widen(self) -> None:
        self.space = widened(self.space, self._memory)

    def search(self, nodes: int) -> int:
        tables = _Tables(self._rows, self._closed.table, struct(MOVES), self._state)
        return _a_star(self.space, tables, self._queues, nodes)

    def line(self) -> Line:
        return line_to(self._rows, self.nodes)

    def _larger(self) -> Iterator[None]:
        if self.nodes >= self._closed.capacity:
            yield from self._closed.grown()
        self._fit_tables()

    def _fit_tables(self) -> None:
        self._state["capacity"] = capacity = self._closed.capacity
        self._rows = self._memory.stretched("closed rows", capacity + 2, ROW)
        entries, used = self._queues.entries, int(self._queues.state["used"])
        if used + MOST_MOVES >= len(entries):
            entries = self._memory.stretched("open", used * 5 // 4 + 8 * MOST_MOVES, entries.dtype)
            self._queues = self._queues._replace(entries=entries)


def improvements(packed: Packed, line: Line, limits: Limits) -> Iterator[tuple[Line, int]]:
    """A line and a lower bound after each slice. They end equal unless nodes or memory run out."""
    memory = Memory(limits.memory)
    with suppress(OutOfRoomError):
        search, status = Shortest(packed, len(line) - 1, memory), PAUSED
        while status == PAUSED and search.nodes < limits.nodes:
            status = search.advance(min(SLICE // 4, limits.nodes - search.nodes))
            line = search.line() if status == WON else line
            yield line, len(line) if status == EXHAUSTED else search.bound
