"""The one best-first loop, and its plainest use: weighted A* for a win. It proves nothing."""

from collections.abc import Callable
from typing import TypeVar

from solver.engine.board.columns import Space
from solver.engine.board.moves import is_won
from solver.engine.runtime.kernel import inlined
from solver.engine.runtime.queue import Queues
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.score.judge import Judge
from solver.engine.win.frontier import Frontier, expand, make_move, next_queue, shortage

_Tools = TypeVar("_Tools")
_Kernel = Callable[[Space, Frontier, Queues, _Tools, int], int]


def best_first(visit: _Kernel[_Tools]) -> _Kernel[_Tools]:
    """A kernel that searches until `until` nodes are spent, and returns a status.

    `visit` is given the same arguments. It judges the last row, counts its nodes, queues its
    children and marks it `expanded`; until then it is called again. It returns PAUSED to go on.
    """

    @inlined
    def loop(space: Space, frontier: Frontier, queues: Queues, tools: _Tools, until: int) -> int:
        state = frontier.state
        while state.nodes < until:
            if state.expanded == state.rows:
                # 1. Stop while another expansion is sure to fit.
                status = shortage(space, frontier, queues)
                if status != PAUSED:
                    return status
                # 2. Make the best move of the queue whose turn it is.
                queue = next_queue(frontier, queues)
                if queue < 0:
                    return EXHAUSTED
                make_move(space, frontier, queues, queue)
            # 3. Visit the new row.
            status = visit(space, frontier, queues, tools, until)
            if status != PAUSED:
                return status
        return PAUSED

    return loop


@inlined
def _visit(space: Space, frontier: Frontier, queues: Queues, judge: Judge, _until: int) -> int:
    state = frontier.state
    state.expanded, state.nodes = state.rows, state.nodes + 1
    if is_won(space, frontier.rows[state.rows]):
        return WON
    expand(space, frontier, judge, queues, state.rows)
    return PAUSED


seek = best_first(_visit)  # after WON the last row is the won position
