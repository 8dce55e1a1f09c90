"""The cases of a position either prove it lost, or give a definite course. That is played as far as
it can be, and a plain attempt goes on from there."""

from collections.abc import Generator, Iterator
from itertools import count

import numpy as np

from solver.engine.board.packing import Packed, position_at
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.relaxed.relaxed_game import RelaxedGame
from solver.engine.runtime.kernel import Array
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import tuned
from solver.engine.scrutiny.cases import seek_course
from solver.engine.strategy import Task
from solver.engine.win.attempt import Attempt
from solver.engine.win.following import follow
from solver.engine.win.restarts import luby
from solver.game.moves import Line

# In nodes:
_COURSE = 1 << 17  # of a search for a course, times Luby's sequence
_ARRANGING = 1 << 15  # of the search that plays one step of it
_FINISH = 1 << 13  # of the attempt that goes on from its end


class Scrutiny:
    """Of the position that a depth-first search has in hand."""

    def __init__(self, task: Task, search: Exhaustion, relaxed_game: RelaxedGame) -> None:
        self._task, self._search, self._relaxed_game = task, search, relaxed_game
        self.is_lost = False
        self.line: Line = ()  # from the search's start, if a win is found

    def run(self) -> Iterator[int]:
        """Yields the nodes as it spends them. What one try proves is kept for the next."""
        task, search = self._task, self._search
        chance = np.random.default_rng([task.worker, search.nodes])
        task.counts["scrutinies"] += 1
        for number in count(1):
            most = luby(number) * _COURSE
            found = yield from seek_course(
                search.space, search.row, self._relaxed_game, chance, most
            )
            if not isinstance(found, bool):
                task.counts["definite courses"] += 1
                self.line = yield from self._play(found)
            self.is_lost = found is True
            if found is not False:
                return

    def _play(self, course: Array) -> Generator[int, None, Line]:
        """The search may be millions of moves deep, so its line is read only after a win."""
        search, memory = self._search, self._task.memory.share()
        position = position_at(self._task.packed.position, search.space, search.row)
        game = search.space.game
        try:
            middle = yield from follow(position, game, course, _ARRANGING, memory)
            memory.release()
            packed, guide = Packed(position.play(*middle)), tuned(position.game, "search")
            rest = Attempt(packed, guide, _FINISH, memory, complete=False)
            status = PAUSED
            while status == PAUSED:
                before, status = rest.nodes, rest.advance(SLICE)
                yield rest.nodes - before
            return search.line() + middle + rest.line() if status == WON else ()
        finally:
            memory.release()
