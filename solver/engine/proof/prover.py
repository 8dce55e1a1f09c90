"""The method that seeks a proof of loss, and the unpruned count of positions."""

from collections.abc import Generator, Iterator
from contextlib import suppress

from solver.engine.board.packing import Packed
from solver.engine.board.terms import Weights
from solver.engine.proof.dead_ends import Oracle
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.slices import (
    LATE_PROOF_SHARE,
    SLICE,
    Allowance,
    Finding,
    Method,
    run_to_end,
)
from solver.engine.runtime.status import EXHAUSTED
from solver.engine.score.weights import tuned
from solver.game.limits import Limits
from solver.game.position import Position


def seek_proof(packed: Packed, memory: Memory, allowance: Allowance) -> Method:
    """The relaxed game if it applies, then the complete search. None if memory runs out."""
    try:
        oracle = Oracle(packed.position.rules.suits, memory)
        if packed.deals_left == 0 and not packed.position.won:
            for merges in (True, False):
                if outlines := (yield from _relax(packed, oracle, memory, allowance, merges)):
                    return Finding("relaxation", exhausted=outlines)
        allowance.proof_share = LATE_PROOF_SHARE
        search = Exhaustion(packed, tuned(packed.position.game, "search"), memory, oracle)
        if (yield from run_to_end(search, allowance)) == EXHAUSTED:
            return Finding("depth-first", exhausted=search.nodes)
        return Finding("depth-first", search.line())
    except OutOfRoomError:
        return None
    finally:
        memory.release()


def _relax(
    packed: Packed, oracle: Oracle, memory: Memory, allowance: Allowance, merges: bool
) -> Generator[int, None, int]:
    """Returns the outlines that proved the position lost, or 0 if the relaxed game has hope."""
    space, row = packed.open(tuned(packed.position.game, "search"), memory)
    outlines = 1
    while True:
        nodes = allowance.nodes
        dead, spent = oracle.ask(space, row, nodes, merges)
        outlines += spent
        yield spent
        if dead or spent < nodes:
            return outlines if dead else 0


def census(position: Position, limits: Limits) -> Iterator[tuple[int, bool]]:
    """After each slice, the positions counted and whether that is all. Ends if memory does."""
    with suppress(OutOfRoomError):
        search = Exhaustion(Packed(position), Weights(), Memory(limits.memory), None, counts=True)
        while True:
            status = search.advance(min(SLICE, limits.nodes - search.nodes))
            yield search.positions, status == EXHAUSTED
