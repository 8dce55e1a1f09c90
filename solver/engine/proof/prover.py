"""The strategy that seeks a proof of loss, and the unpruned count of positions."""

from collections.abc import Generator, Iterator
from contextlib import suppress

import numpy as np

from solver.engine.board.packing import Packed
from solver.engine.proof.clauses import Clauses
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.proof.known import Known
from solver.engine.proof.relaxed_game import COUNTERS, RelaxedGame
from solver.engine.runtime.fingerprints import Fingerprints
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import EXHAUSTED, PAUSED, REFERRED
from solver.engine.score.guides import tuned
from solver.engine.strategy import Loss, Run, Share, Step, Strategy, Task, Win, Writing, warms_up
from solver.game.limits import Limits
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import Facts


class _Proof:
    """The complete search, which first asks the relaxed game.

    If it meets many positions with no stock, it is drowning in shuffles. It then begins again, and
    has the hope of each such position scrutinized before it goes in.
    """

    def __init__(self, task: Task, relaxed_game: RelaxedGame) -> None:
        self._task, self.relaxed_game, self._memory = task, relaxed_game, task.memory.share()
        self.nodes = 0

    def run(self) -> Run:
        task = self._task
        try:
            self._begin(refers=False)
            status = yield from self._slice()
            while status == PAUSED and self.search.stockless < task.tuning.scrutiny_from:
                status = yield from self._slice()
            if status == PAUSED:
                task.counts.update(self.search.counts)
                self._begin(refers=True)
            while status in (PAUSED, REFERRED):
                if status == REFERRED and (line := (yield from self._scrutinize())):
                    return Win("depth-first", line)
                status = yield from self._slice()
            if status != EXHAUSTED:
                return Win("depth-first", self.search.line())
            how = "relaxation" if self.search.positions == 1 else "depth-first"
            return Loss(how, self.nodes, _facts(task.packed, self.relaxed_game.known, self.search))
        finally:
            task.counts.update(
                self.relaxed_game.counts | (self.search.counts if self.nodes else {})
            )
            self._memory.release()

    def _begin(self, refers: bool) -> None:
        packed = self._task.packed
        guide = tuned(packed.position.game, "elusive")
        self._memory.release()
        self.search = Exhaustion(packed, guide, self._memory, self.relaxed_game, refers=refers)

    def _slice(self) -> Generator[Step, None, int]:
        """The first ones are short, since they soon show whether it deserves more."""
        before, most = self.search.nodes, max(self._task.tuning.first_slice, self.nodes)
        status = self.search.advance(min(self._task.slice, most))
        self.nodes += (spent := self.search.nodes - before)
        yield Step(spent, self.relaxed_game.most_spare >= 2, self.search.positions > 1)
        return status

    def _scrutinize(self) -> Generator[Step, None, Line]:
        """The position in hand. Returns a winning line, or no moves."""
        from solver.engine.proof.scrutiny.opinion import Scrutiny, warm_up_scrutiny

        self._task.off_the_clock(warm_up_scrutiny)
        scrutiny = Scrutiny(self._task, self.search, self.relaxed_game)
        for owed in scrutiny.run():
            self.nodes += owed
            while owed > (most := self._task.slice):
                yield Step(most, is_hopeful=True)
                owed -= most
            yield Step(owed, is_hopeful=True)
        self.search.tell(scrutiny.is_lost)
        return scrutiny.line


def _seek_proof(task: Task) -> Run:
    """None if memory runs out."""
    try:
        relaxed_game = RelaxedGame(task.known(), task.memory, task.tuning, worker=task.worker)
        return (yield from _Proof(task, relaxed_game).run())
    except OutOfRoomError:
        return None
    finally:
        task.memory.release()


def _facts(packed: Packed, known: Known, search: Exhaustion) -> Facts:
    """Those that hold in all that any thread has met."""
    columns, facts = packed.position.columns, np.array([*known.facts.values()])
    covered = facts["covered"].min(axis=0)[: len(columns)].tolist()
    empties, finishes = bool(facts["empties"].any()), bool(facts["finishes"].any())
    if search.positions > 1:
        # Without stock this search takes columns that look alike for each other. Any two may come
        # to, once one has been emptied and dealt onto.
        pairs = list(zip(covered, columns, strict=True))
        covered = [min(n for n, other in pairs if other[:1] == column[:1]) for column in columns]
        covered = [0] * len(columns) if packed.deals_left and empties else covered
    return Facts(tuple(covered), empties, finishes)


def _write_down(task: Task) -> Iterator[Writing]:
    """The proof alone, noting all that it rests on."""
    clauses = Clauses(task.packed.position)
    try:
        proof = _Proof(task, RelaxedGame(task.known(), task.memory, task.tuning, keeps_notes=True))
        for _ in proof.run():
            clauses.take(proof.relaxed_game.journal, proof.search.space)
            yield Writing(clauses, proof.nodes, False)
        yield Writing(clauses, proof.nodes, True)
    except OutOfRoomError:
        return
    finally:
        task.memory.release()


@warms_up
def _warm_up(packed: Packed, memory: Memory) -> None:
    guide = tuned(packed.position.game, "search")
    Exhaustion(packed, guide, memory, RelaxedGame(Known(memory), memory)).advance(1)
    list(Fingerprints(memory.share()).grown())


PROOF = Strategy(
    "proof",
    Share(stuck=1, cramped=2, early=1, late=3, late_with_stock=5, hopeful=2, hopeful_with_stock=4),
    _seek_proof,
    _warm_up,
    _write_down,
    COUNTERS,
    lead=1,
    patience=4,
    is_one_search=True,
)


def census(position: Position, limits: Limits) -> Iterator[tuple[int, bool]]:
    """After each slice, the positions counted and whether that is all. Ends if memory does."""
    with suppress(OutOfRoomError):
        guide, memory = tuned(position.game, "search"), Memory(limits.memory)
        search = Exhaustion(Packed(position), guide, memory, None, counts=True)
        while True:
            status = search.advance(min(SLICE, limits.nodes - search.nodes))
            yield search.positions, status == EXHAUSTED
