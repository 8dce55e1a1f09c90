"""A best-first attempt that asks the relaxed game after each break undone without stock."""

from typing import NamedTuple

from solver.engine.board.columns import Space
from solver.engine.board.moves import DEALS_LEFT, PARENT, breaks_of, is_won
from solver.engine.board.packing import Packed
from solver.engine.relaxed.relaxed_game import HOPEFUL, OPEN, RelaxedGame, RelaxedTables, ask
from solver.engine.runtime.kernel import bundle, entry, inlined
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import Queues
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import Guide
from solver.engine.score.judge import Judge
from solver.engine.win.attempt import Attempt
from solver.engine.win.best_first import best_first
from solver.engine.win.frontier import Frontier, expand


@bundle
class _Tools(NamedTuple):
    judge: Judge
    relaxed: RelaxedTables


@inlined
def _visit(space: Space, frontier: Frontier, queues: Queues, tools: _Tools, until: int) -> int:
    """The row is not marked as expanded while its question is open."""
    rows, state, asked = frontier.rows, frontier.state, tools.relaxed.state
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
        answer = ask(space, row, tools.relaxed, until - state.nodes)
        state.nodes += asked.steps - before
    if answer != OPEN:
        state.expanded, state.nodes = state.rows, state.nodes + 1
    if answer == HOPEFUL:
        expand(space, frontier, tools.judge, queues, state.rows)
    return PAUSED


_loop = best_first(_visit)


@entry
def _seek(space: Space, frontier: Frontier, queues: Queues, tools: _Tools, until: int) -> int:
    return _loop(space, frontier, queues, tools, until)


class ScreenedAttempt(Attempt):
    def __init__(
        self,
        packed: Packed,
        guide: Guide,
        size: int,
        memory: Memory,
        relaxed_game: RelaxedGame,
    ) -> None:
        super().__init__(packed, guide, size, memory, complete=True)
        self.lay_out()
        self._relaxed_game = relaxed_game

    @property
    def counts(self) -> dict[str, int]:
        return self._relaxed_game.counts

    def search(self, nodes: int) -> int:
        space, frontier, judge, queues = self._tables
        tools = _Tools(judge, self._relaxed_game.tables)
        return _seek(space, frontier, queues, tools, self.nodes + nodes)
