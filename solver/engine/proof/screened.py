"""A best-first attempt that asks the dead-end test after each break undone without stock."""

from solver.engine.board.columns import Space
from solver.engine.board.moves import DEALS_LEFT, PARENT, breaks_of, is_won
from solver.engine.board.packing import Packed
from solver.engine.proof.dead_ends import HOPEFUL, OPEN, DeadEnds, Oracle, ask
from solver.engine.runtime.kernel import entry
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import Queues
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.score.guides import Guide
from solver.engine.score.judge import Judge
from solver.engine.win.attempt import Attempt
from solver.engine.win.frontier import Frontier, expand, make_move, next_queue, shortage


@entry
def _seek(
    space: Space, frontier: Frontier, judge: Judge, queues: Queues, dead_ends: DeadEnds, until: int
) -> int:
    """As `best_first.seek`. The last row waits to be expanded while its question is open."""
    rows, state, asked = frontier.rows, frontier.state, dead_ends.state
    while state.nodes < until:
        if state.expanded == state.rows:
            status = shortage(space, frontier, queues)
            queue = next_queue(frontier, judge.notes.weights, queues) if status == PAUSED else 0
            if status != PAUSED or queue < 0:
                return EXHAUSTED if queue < 0 else status
            make_move(space, frontier, queues, queue)
        row, answer = rows[state.rows], HOPEFUL
        parent = rows[row[PARENT]]
        if is_won(space, row):
            return WON
        if (
            state.rows > 1
            and row[DEALS_LEFT] == 0
            and (parent[DEALS_LEFT] or breaks_of(space, row) != breaks_of(space, parent))
        ):
            before = asked.steps
            answer = ask(space, row, dead_ends, until - state.nodes)
            state.nodes += asked.steps - before
        if answer == OPEN:
            break
        state.expanded, state.nodes = state.rows, state.nodes + 1
        if answer == HOPEFUL:
            expand(space, frontier, judge, queues, state.rows)
    return PAUSED


class ScreenedAttempt(Attempt):
    def __init__(
        self,
        packed: Packed,
        guide: Guide,
        size: int,
        memory: Memory,
        oracle: Oracle,
        complete: bool,
    ) -> None:
        super().__init__(packed, guide, size, memory, complete=complete)
        self._oracle = oracle

    def _search(self, until: int) -> int:
        tables = self.space, self._frontier, self._judge, self._queues
        return _seek(*tables, self._oracle.dead_ends, until)
