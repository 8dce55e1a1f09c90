"""Beam search for short lines: all positions of one depth are expanded, and the best go on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.engine.board.columns import Space
from solver.engine.board.moves import depth_of, is_won, moves_owed
from solver.engine.board.packing import Packed, encode_line
from solver.engine.runtime.kernel import Array, Struct, entry, kernel, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import Queues, clear
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.score.guides import Guide
from solver.engine.score.judge import Judge
from solver.engine.win.attempt import Attempt
from solver.engine.win.frontier import Frontier, add_row, expand, make_move, next_queue, shortage
from solver.game.moves import Move

_LARGEST_BEAM = 1 << 20

STATE = np.dtype(
    [
        ("width", "i8"),
        ("depth", "i8"),
        ("best_row", "i8"),
        ("wanted", "i8"),  # rows that the next depth still has room for
    ]
)


class Course(NamedTuple):
    """The best line so far stays in the beam, so that a narrow beam is never left with no win."""

    line: Array
    state: Struct


@kernel
def _admit(space: Space, frontier: Frontier, queues: Queues, longest: int) -> int:
    """Make the best queued move. Returns its row, 0 if it is of no use, -1 if there is none."""
    queue = next_queue(frontier, queues)
    if queue < 0:
        return -1
    node = make_move(space, frontier, queues, queue)
    row = frontier.rows[node]
    if depth_of(row) + moves_owed(space, row) <= longest:
        return node
    frontier.state.rows -= 1
    return 0


@entry
def sweep(
    space: Space, frontier: Frontier, judge: Judge, queues: Queues, course: Course, until: int
) -> int:
    """Search until `until` nodes are spent. After WON the last row is the won position."""
    state, beam = frontier.state, course.state
    while state.nodes < until:
        status = shortage(space, frontier, queues)
        if status != PAUSED:
            return status
        if beam.wanted > 0:
            # 1. Choose the next depth's positions from the children of this one's.
            node = _admit(space, frontier, queues, len(course.line) - 1)
            if node > 0 and is_won(space, frontier.rows[node]):
                return WON
            beam.wanted = 0 if node < 0 else beam.wanted - (node > 0)
            if beam.wanted == 0:
                clear(queues)
        elif state.expanded < state.rows:
            # 2. Expand them all.
            state.expanded += 1
            state.nodes += 1
            expand(space, frontier, judge, queues, state.expanded)
        elif beam.depth + 1 < len(course.line):
            # 3. Go one deeper, the best line first.
            beam.best_row = add_row(space, frontier, beam.best_row, course.line[beam.depth])
            beam.depth += 1
            beam.wanted = beam.width
        else:
            return EXHAUSTED
    return PAUSED


class Beam(Attempt):
    """A search for a line shorter than `best` that keeps `width` positions at each depth."""

    def __init__(
        self, packed: Packed, guide: Guide, width: int, memory: Memory, best: Sequence[Move]
    ) -> None:
        super().__init__(packed, guide, _LARGEST_BEAM, memory, complete=False)
        self._course = Course(encode_line(best), struct(STATE))
        self._course.state["width"], self._course.state["best_row"] = width, 1

    def _search(self, nodes: int) -> int:
        until = self.nodes + nodes
        return sweep(self.space, self._frontier, self._judge, self._queues, self._course, until)
