"""Weighted A* with novelty penalties: the search that finds wins. It proves nothing."""

from solver.engine.board.columns import Space
from solver.engine.board.moves import is_won
from solver.engine.runtime.kernel import entry
from solver.engine.runtime.queue import Queues
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.score.judge import Judge
from solver.engine.win.frontier import Frontier, expand, make_move, next_queue, shortage


@entry
def seek(space: Space, frontier: Frontier, judge: Judge, queues: Queues, until: int) -> int:
    """Search until `until` nodes are spent. After WON the last row is the won position."""
    state = frontier.state
    while state.nodes < until:
        # 1. Stop while another expansion is sure to fit.
        status = shortage(space, frontier, queues)
        if status != PAUSED:
            return status
        # 2. Make the best move of the queue whose turn it is.
        node = 1
        if state.nodes > 0:
            queue = next_queue(frontier, judge.notes.weights, queues)
            if queue < 0:
                return EXHAUSTED
            node = make_move(space, frontier, queues, queue)
        # 3. Queue its children.
        state.nodes += 1
        if is_won(space, frontier.rows[node]):
            return WON
        expand(space, frontier, judge, queues, node)
    return PAUSED
