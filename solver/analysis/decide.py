"""Deciding a position whose cards are all known: the search, the shortening and the replay."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from solver.analysis.bound import lower_bound
from solver.analysis.shorten import cleaned, shortened, shortest
from solver.analysis.why import cause_of, why_lost
from solver.game.errors import IllegalMoveError
from solver.game.limits import Extra, Limits, Progress, unwatched
from solver.game.position import Position
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Interrupted, Result
from solver.game.table import Table

if TYPE_CHECKING:
    from solver.engine.win.first_attempt import FirstAttempt


def decide_each(
    positions: Sequence[Position], limits: Limits, shorten: Extra | None = 0
) -> list[Result]:
    """As `decide`, but it begins with every position's first attempt. Taking turns, the search and
    the referee would push each other out of the processor's cache."""
    from solver.engine.runtime.library import load_engine
    from solver.engine.win.first_attempt import make_first_attempt

    load_engine()
    firsts = [make_first_attempt(position, limits) for position in positions]
    pairs = zip(positions, firsts, strict=True)
    return [decide(position, limits, shorten=shorten, first=own) for position, own in pairs]


def decide(
    position: Position,
    limits: Limits,
    jobs: int = 1,
    shorten: Extra | None = 0,
    optimal: bool = False,
    progress: Progress = unwatched,
    stats: bool = False,
    exact_cover: bool = False,
    first: "FirstAttempt | None" = None,
    repeatable: bool = False,
) -> Result:
    """The position must be legal and settled. With `shorten` None the line is left as it was found.
    With `exact_cover` a proof takes longer, to show more cards covered. If `repeatable`, the clock
    may stop the search but has no say in which line it gives."""
    from solver.engine.runtime.library import load_engine
    from solver.engine.schedule import search
    from solver.engine.strategy import Loss

    load_engine()
    start = time.perf_counter() - (first.seconds if first else 0)
    conclusion = search(position, limits, jobs, progress, exact_cover, stats, first, repeatable)
    finding, finder, limit, nodes, counted = conclusion
    seconds = _since(start)
    if finding is None:
        result = Result(position, UNDECIDED, (), nodes, seconds, limit=limit, stats=counted)
    elif isinstance(finding, Loss):
        cause = cause_of(position, finding.facts)
        result = Result(
            position,
            UNWINNABLE,
            (),
            nodes,
            seconds,
            method=finding.how,
            exhausted=finding.exhausted,
            why=why_lost(position, cause, finding.facts.covered),
            covered=finding.facts.covered,
            cause=cause,
            stats=counted,
            finder=finder,
        )
    else:
        line, method, bound = finding.line, finding.how, None
        if shorten is not None:
            line = cleaned(position, line, method, nodes, limits.memory)
            bound = lower_bound(position)
        result = Result(
            position,
            WINNABLE,
            line,
            nodes,
            seconds,
            method=method,
            lower_bound=bound,
            stats=counted,
        )
        try:
            result = (
                shortened(result, shorten, limits.memory, progress, repeatable)
                if shorten
                else result
            )
            result = shortest(result, limits, progress) if optimal else result
        except Interrupted as interrupt:
            raise Interrupted(_finished(interrupt.result, start)) from None
    return _finished(result, start)


def _finished(result: Result, start: float) -> Result:
    """No line leaves here before the referee has played it to a win."""
    if result.verdict == WINNABLE:
        position = result.position
        table = Table(position.columns, position.hidden, position.stock, position.rules)
        try:
            table.play_line(result.moves)
        except IllegalMoveError as error:
            raise RuntimeError(f"a fault in Cobweb: in the engine's line, {error}") from error
        if not table.won:
            raise RuntimeError("a fault in Cobweb: the engine's line does not win")
    object.__setattr__(result, "total_seconds", _since(start))  # it is still ours alone
    return result


def _since(start: float) -> float:
    return round(time.perf_counter() - start, 6)
