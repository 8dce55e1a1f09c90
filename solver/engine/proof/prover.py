"""The strategies that seek a proof of loss, and the unpruned count of positions.

For the win there are two. Both are the complete depth-first search, which asks the relaxed game as
it goes. *Proof* goes into every position that has hope. If it meets many with no stock, it is
*drowning* in shuffles, and *scrutiny* starts beside it, which looks closer at each such position
before it goes in. Some deals yield to only one of the two, so neither replaces the other.

A lost game may still finish runs, so for fewer runs there are two others. *No run* is the proof,
whose loss counts only if it shows that no run can be finished. *Exhaustion* prunes nothing.
"""

from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from solver.engine.board.packing import Packed
from solver.engine.proof.clauses import Clauses
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.proof.opinion import Scrutiny
from solver.engine.relaxed.known import Known
from solver.engine.relaxed.relaxed_game import COUNTERS, RelaxedGame
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import EXHAUSTED, PAUSED, REFERRED
from solver.engine.score.guides import tuned
from solver.engine.strategy import Loss, Run, Share, Step, Strategy, Task, Win, Writing
from solver.game.limits import Limits
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import Facts

_DROWNING = 20_000  # positions with no stock
_DROWNING_SHARE = 1 / 3  # of the memory: with more, a drowning proof would crowd out the others


class _Prover:
    """One complete search. With `keeps_notes` its journal has all that the proof rests on."""

    def __init__(
        self, task: Task, *, scrutinizes: bool = False, asks: bool = True, keeps_notes: bool = False
    ) -> None:
        self._asks = asks
        self._task, self._scrutinizes, self._memory = task, scrutinizes, task.memory.share()
        self.relaxed_game = RelaxedGame(
            task.known(),
            task.memory,
            task.starving_from,
            worker=task.worker,
            trusts_cases=scrutinizes,
            keeps_notes=keeps_notes,
        )
        self.nodes, self._used_cases = 0, False

    def run(self) -> Run:
        """None if it is drowning and has used its share of the memory."""
        task, status = self._task, PAUSED
        try:
            tables = tuned(task.packed.position.game, "elusive"), self._memory, self.relaxed_game
            self.search = Exhaustion(
                task.packed, *tables, refers=self._scrutinizes, asks=self._asks
            )
            while status in (PAUSED, REFERRED):
                if status == REFERRED and (line := (yield from self._scrutinize())):
                    return Win("scrutiny", line)
                if self._is_drowning and self._memory.held > _DROWNING_SHARE * self._memory.limit:
                    return None
                status = yield from self._slice()
            return self._loss() if status == EXHAUSTED else Win("depth-first", self.search.line())
        finally:
            task.counts.update(self.relaxed_game.counts)
            task.counts.update(self.search.counts if self.nodes else {})
            self._memory.release()

    @property
    def _is_drowning(self) -> bool:
        return self._asks and not self._scrutinizes and self.search.stockless >= _DROWNING

    def _slice(self) -> Generator[Step, None, int]:
        before, status = self.search.nodes, self.search.advance(self._task.slice)
        self.nodes += (spent := self.search.nodes - before)
        yield Step(
            spent,
            is_roomy=self.relaxed_game.most_spare >= 2,
            is_hopeful=self._asks and self.search.positions > 1,
            is_drowning=self._is_drowning,
        )
        return status

    def _scrutinize(self) -> Generator[Step, None, Line]:
        """The position in hand. Returns a winning line, or no moves."""
        scrutiny = Scrutiny(self._task, self.search, self.relaxed_game)
        for owed in scrutiny.run():
            self.nodes += owed
            while owed > (most := self._task.slice):
                yield Step(most, is_hopeful=True)
                owed -= most
            yield Step(owed, is_hopeful=True)
        self.search.tell(scrutiny.is_lost)
        self._used_cases |= scrutiny.is_lost
        return scrutiny.line

    def _loss(self) -> Loss:
        if not self._asks:
            return Loss("depth-first", self.nodes, Facts.none_of(self._task.packed.position))
        how = "relaxation" if self.search.positions == 1 else "depth-first"
        facts = _facts(self._task.packed, self.relaxed_game.known, self.search)
        return Loss("scrutiny" if self._used_cases else how, self.nodes, facts)


def _prove(task: Task, **options: bool) -> Run:
    """None if memory runs out. Scrutiny may need less, so it then has its turn."""
    try:
        return (yield from _Prover(task, **options).run())
    except OutOfRoomError:
        yield Step(0, is_drowning=True)
        return None
    finally:
        task.memory.release()


def _prove_no_run(task: Task) -> Run:
    found = yield from _prove(task)
    return None if isinstance(found, Loss) and found.facts.finishes_a_run else found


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


def _write_down(task: Task, **options: bool) -> Iterator[Writing]:
    """The same search alone, noting all that it rests on."""
    clauses = Clauses(task.packed.position)
    try:
        prover = _Prover(task, **options, keeps_notes=True)
        steps = prover.run()
        while True:
            next(steps)
            clauses.take(prover.relaxed_game.journal, prover.search.space)
            yield Writing(clauses, prover.nodes, False)
    except StopIteration as stop:
        yield Writing(clauses, prover.nodes, is_whole=stop.value is not None)
    except OutOfRoomError:
        return
    finally:
        task.memory.release()


PROOF = Strategy(
    "proof",
    Share(stuck=1, cramped=2, early=1, late=3, late_with_stock=5, hopeful=2, hopeful_with_stock=4),
    _prove,
    ("win",),
    _write_down,
    COUNTERS,
    lead=1,
    is_one_search=True,
)
SCRUTINY = Strategy(
    "scrutiny",
    PROOF.share,
    partial(_prove, scrutinizes=True),
    ("win",),
    partial(_write_down, scrutinizes=True),
    ("scrutinies", "definite courses"),
    patience=4,
    is_one_search=True,
    waits_for_drowning=True,
)
NO_RUN = PROOF._replace(name="no run", run=_prove_no_run, goals=("runs",))
EXHAUSTION = Strategy(
    "exhaustion",
    Share.throughout(1)._replace(fresh=0),
    partial(_prove, asks=False),
    ("runs",),
    partial(_write_down, asks=False),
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
