"""The method that seeks a proof of loss, and the unpruned count of positions."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from solver.engine.board.packing import Packed
from solver.engine.method import Loss, Method, Run, Share, Step, Task, Win, Writing, warms_up
from solver.engine.proof.clauses import Clauses
from solver.engine.proof.dead_ends import COUNTERS, Oracle
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.proof.known import Known
from solver.engine.runtime.fingerprints import Fingerprints
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import EXHAUSTED, PAUSED
from solver.engine.score.guides import tuned
from solver.game.limits import Limits
from solver.game.position import Position
from solver.game.result import Facts


def _seek_proof(task: Task) -> Run:
    """The complete search, which first asks the relaxed game. None if memory runs out."""
    packed, memory, search = task.packed, task.memory, None
    try:
        oracle = Oracle(
            task.known(), memory, worker=task.worker, starving_from=task.tuning.starving_from
        )
        search, status = _search(packed, memory, oracle), PAUSED
        while status == PAUSED:
            before = search.nodes
            # Its first slices are short, since they soon show whether it deserves more.
            status = search.advance(min(task.slice, max(task.tuning.first_slice, before)))
            yield Step(search.nodes - before, oracle.most_spare >= 2, search.positions > 1)
        if status == EXHAUSTED:
            how = "relaxation" if search.positions == 1 else "depth-first"
            return Loss(how, search.nodes, _facts(packed, task.known(), search))
        return Win("depth-first", search.line())
    except OutOfRoomError:
        return None
    finally:
        task.counts.update(search.counts if search else {})
        memory.release()


def _search(packed: Packed, memory: Memory, oracle: Oracle) -> Exhaustion:
    return Exhaustion(packed, tuned(packed.position.game, "hidden"), memory, oracle)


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
        oracle = Oracle(task.known(), task.memory, keeps_notes=True)
        search = _search(task.packed, task.memory, oracle)
        while True:
            status = search.advance(SLICE)
            clauses.take(oracle.journal, search.space)
            yield Writing(clauses, search.nodes, status != PAUSED)
    except OutOfRoomError:
        return
    finally:
        task.memory.release()


@warms_up
def _warm_up(packed: Packed, memory: Memory) -> None:
    _search(packed, memory, Oracle(Known(memory), memory)).advance(1)
    list(Fingerprints(memory.share()).grown())


PROOF = Method(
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
