"""A best-first attempt that asks the dead-end test after each break undone without stock."""

from solver.engine.board.columns import Space
from solver.engine.board.moves import DEALS_LEFT, PARENT, is_won
from solver.engine.board.packing import Packed
from solver.engine.board.terms import Weights
from solver.engine.proof.dead_ends import HOPEFUL, OPEN, DeadEnds, Oracle, ask
from solver.engine.runtime.kernel import Array, entry, kernel
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import Queues
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.win.attempt import Attempt
from solver.engine.win.frontier import Frontier, expand, make_move, next_queue, shortage


@kernel
def _breaks(space: Space, row: Array) -> int:
    breaks = 128 * row[DEALS_LEFT]
    for index in range(space.game.width):
        breaks += space.columns[row[index]].breaks
    return int(breaks)


@entry
def _seek(space: Space, frontier: Frontier, queues: Queues, dead_ends: DeadEnds, until: int) -> int:
    """As `best_first.seek`. The last row waits to be expanded while its question is open."""
    rows, state, asked = frontier.rows, frontier.state, dead_ends.state
    while state.nodes < until:
        if state.expanded == state.rows:
            status = shortage(space, frontier, queues)
            queue = next_queue(space, frontier, queues) if status == PAUSED else 0
            if status != PAUSED or queue < 0:
                return EXHAUSTED if queue < 0 else status
            if make_move(space, frontier, queues, queue) == 0:
                state.expanded = state.rows
                continue
        row, answer = rows[state.rows], HOPEFUL
        if is_won(space, row):
            return WON
        if (
            state.rows > 1
            and row[DEALS_LEFT] == 0
            and _breaks(space, row) != _breaks(space, rows[row[PARENT]])
        ):
            before = asked.steps
            answer = ask(space, row, dead_ends, until - state.nodes)
            state.nodes += asked.steps - before
        if answer == OPEN:
            break
        state.expanded, state.nodes = state.rows, state.nodes + 1
        if answer == HOPEFUL:
            expand(space, frontier, queues, state.rows)
    return PAUSED


class ScreenedAttempt(Attempt):
    def __init__(
        self,
        packed: Packed,
        weights: Weights,
        size: int,
        memory: Memory,
        oracle: Oracle,
        complete: bool,
    ) -> None:
        super().__init__(packed, weights, size, memory, complete=complete)
        self._oracle = oracle

    def _search(self, until: int) -> int:
        return _seek(self._space, self._frontier, self._queues, self._oracle.dead_ends, until)
