"""A second opinion on a result. The engine may supply the evidence, but the checker judges it."""

import time
from collections.abc import Iterable
from typing import Any

from solver.analysis.goals import reach
from solver.checker.certificate import BYTES_PER_CLAUSE
from solver.checker.verify import Verification, check_loss, check_win
from solver.game.deck import checked
from solver.game.goal import WIN, Goal
from solver.game.limits import Limits, Progress, unwatched
from solver.game.position import Position
from solver.game.result import UNDECIDED, WINNABLE, Result


class NoCertificateError(Exception):
    """The proof could not be written down within the limits."""

    def __init__(self, limit: str) -> None:
        self.limit = limit


def check_result(result: Result, limits: Limits, progress: Progress = unwatched) -> Verification:
    position, goal = checked(result.position), result.goal or WIN
    goal.check(position)
    if result.verdict == UNDECIDED:
        return Verification("unconfirmed", "the verdict is unknown, so there is nothing to check")
    if result.verdict == WINNABLE:
        return check_win(position, result.moves, goal)
    again = reach(position, goal, limits, shorten=None, progress=progress)
    if again.verdict == WINNABLE:
        return Verification(
            "refuted", "the position can be won" if goal == WIN else f"{goal} can be reached"
        )
    try:
        if again.limit:
            raise NoCertificateError(again.limit)
        clauses = certificate_of(position, limits, progress, again.finder, goal)
        return check_loss(position, clauses, limits, progress, goal)
    except NoCertificateError as error:
        return Verification("unconfirmed", "the engine gave no certificate", limit=error.limit)


def certificate_of(
    position: Position,
    limits: Limits,
    progress: Progress = unwatched,
    finder: str | None = None,
    goal: Goal = WIN,
) -> Iterable[list[Any]]:
    """The clauses for a position that is known to be lost. This proves it once more."""
    from solver.engine.board.packing import Packed
    from solver.engine.schedule import write_down

    writings = write_down(Packed(position, goal), finder, limits.memory // 2)
    deadline = time.perf_counter() + limits.seconds
    for clauses, nodes, is_whole in writings:
        if is_whole:
            return clauses
        if nodes >= limits.nodes or time.perf_counter() > deadline:
            raise NoCertificateError("max-nodes" if nodes >= limits.nodes else "timeout")
        if len(clauses) * BYTES_PER_CLAUSE > limits.memory:
            break
        progress("positions noted", nodes, None)
    raise NoCertificateError("memory")
