"""Deciding a position whose cards are all known: the search, the shortening and the replay."""

import time
from dataclasses import replace

from solver.analysis.bound import lower_bound
from solver.analysis.shorten import cleaned, shortened, shortest
from solver.analysis.why import why_lost
from solver.game.errors import IllegalMoveError
from solver.game.limits import Limits, Progress, unwatched
from solver.game.position import Position, lay_out
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Interrupted, Result


def decide(
    position: Position,
    limits: Limits,
    jobs: int = 1,
    shorten: float | None = 0,
    optimal: bool = False,
    progress: Progress = unwatched,
) -> Result:
    """The position must be legal and settled. With `shorten` None the line is
    left as it was found."""
    from solver.engine.schedule import search
    from solver.engine.warm_up import warm_up

    warm_up()
    start = time.perf_counter()
    finding, limit, nodes = search(position, limits, jobs, progress)
    result = Result(position, UNDECIDED, (), nodes, _since(start), limit=limit)
    if finding and finding.facts:
        result = replace(
            result, why=why_lost(position, finding.facts), covered=finding.facts.covered
        )
        result = replace(
            result, verdict=UNWINNABLE, method=finding.method, exhausted=finding.exhausted
        )
    elif finding and finding.line is not None:
        result = replace(result, verdict=WINNABLE, moves=finding.line, method=finding.method)
        if shorten is not None:
            try:
                result = _improved(result, limits, shorten, optimal, progress)
            except Interrupted as interrupt:
                raise Interrupted(_finished(interrupt.result, start)) from None
    return _finished(result, start)


def _improved(
    result: Result, limits: Limits, seconds: float, optimal: bool, progress: Progress
) -> Result:
    result = replace(cleaned(result, limits.memory), lower_bound=lower_bound(result.position))
    if seconds:
        result = shortened(result, seconds, limits.memory, progress)
    return shortest(result, limits, progress) if optimal else result


def _finished(result: Result, start: float) -> Result:
    """No line leaves here before the referee has played it to a win."""
    if result.verdict == WINNABLE:
        table = lay_out(result.position)
        try:
            table.play_line(result.moves)
        except IllegalMoveError as error:
            raise RuntimeError(f"a fault in Cobweb: in the engine's line, {error}") from error
        if not table.won:
            raise RuntimeError("a fault in Cobweb: the engine's line does not win")
    return replace(result, total_seconds=_since(start))


def _since(start: float) -> float:
    return round(time.perf_counter() - start, 6)
