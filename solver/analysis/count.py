"""Counting the positions that can be reached."""

import time
from dataclasses import dataclass

from solver.game.answers import Answer
from solver.game.deck import checked
from solver.game.limits import Limits, Progress, limits_from, unwatched
from solver.game.position import Position


@dataclass(frozen=True)
class Count(Answer):
    """`limit` names what stopped a count that is not complete."""

    positions: int
    complete: bool
    limit: str | None


def count(
    position: Position,
    timeout: float | None = None,
    *,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    progress: Progress = unwatched,
) -> Count:
    """Count the reachable positions, the start included, with no pruning.

    Column order is ignored once the stock is empty.
    """
    limits = limits_from(timeout, max_nodes, memory)
    positions, limit = count_positions(checked(position), limits, progress)
    return Count(positions, limit is None, limit)


def count_positions(
    position: Position, limits: Limits, progress: Progress = unwatched
) -> tuple[int, str | None]:
    from solver.engine.proof.prover import census
    from solver.engine.runtime.library import load_engine

    load_engine()
    deadline, positions = time.perf_counter() + limits.seconds, 0
    for positions, complete in census(position, limits):
        if complete:
            return positions, None
        if positions >= limits.nodes:
            return positions, "max-nodes"
        if time.perf_counter() >= deadline:
            return positions, "timeout"
        progress("positions", positions, None)
    return positions, "memory"
