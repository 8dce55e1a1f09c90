"""A second opinion on a result."""

from solver.checker.verify import Verification, check
from solver.game.deck import checked
from solver.game.limits import Limits, Progress, unwatched
from solver.game.result import Result


def check_result(result: Result, limits: Limits, progress: Progress = unwatched) -> Verification:
    return check(checked(result.position), result.verdict, result.moves, limits, progress)
