"""The method that seeks a proof of loss, and the unpruned count of positions."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from solver.engine.board.packing import Packed
from solver.engine.proof.clauses import Clauses
from solver.engine.proof.dead_ends import Oracle
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.proof.known import Known
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.slices import SLICE, Allowance, Finding, Method
from solver.engine.runtime.status import EXHAUSTED, PAUSED
from solver.engine.score.guides import tuned
from solver.game.limits import Limits
from solver.game.position import Position
from solver.game.result import Facts

_FIRST_SLICE = 256


def seek_proof(
    packed: Packed, worker: int, known: Known, memory: Memory, allowance: Allowance
) -> Method:
    """The complete search, which first asks the relaxed game. None if memory runs out."""
    try:
        oracle = Oracle(known, memory, worker=worker)
        search = Exhaustion(packed, tuned(packed.position.game, "search"), memory, oracle)
        status = PAUSED
        while status == PAUSED:
            before = search.nodes
            # Its first slices are short, since they soon show whether it deserves more.
            status = search.advance(min(allowance.nodes, max(_FIRST_SLICE, search.nodes)))
            allowance.has_room = oracle.most_spare >= 2
            allowance.has_hope = search.positions > 1
            yield search.nodes - before
        if status == EXHAUSTED:
            method = "relaxation" if search.positions == 1 else "depth-first"
            return Finding(method, None, search.nodes, _facts(packed, known, search))
        return Finding("depth-first", search.line())
    except OutOfRoomError:
        return None
    finally:
        memory.release()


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


def write_down(position: Position, memory_limit: int) -> Iterator[tuple[Clauses, int, int]]:
    """The proof alone, noting all that it rests on. After each slice: the clauses so far, the
    nodes and the status. Ends if memory does."""
    memory, clauses = Memory(memory_limit), Clauses(position)
    try:
        oracle = Oracle(Known(memory), memory, keeps_notes=True)
        search = Exhaustion(Packed(position), tuned(position.game, "search"), memory, oracle)
        while True:
            status = search.advance(SLICE)
            clauses.take(oracle.journal, search.space)
            yield clauses, search.nodes, status
    except OutOfRoomError:
        return
    finally:
        memory.release()


def census(position: Position, limits: Limits) -> Iterator[tuple[int, bool]]:
    """After each slice, the positions counted and whether that is all. Ends if memory does."""
    with suppress(OutOfRoomError):
        guide, memory = tuned(position.game, "search"), Memory(limits.memory)
        search = Exhaustion(Packed(position), guide, memory, None, counts=True)
        while True:
            status = search.advance(min(SLICE, limits.nodes - search.nodes))
            yield search.positions, status == EXHAUSTED
