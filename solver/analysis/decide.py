"""Deciding a position whose cards are all known: the search, the shortening and the replay."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from solver.analysis.shorten import cleaned, shortened, shortest
from solver.analysis.why import cause_of, why_lost
from solver.game.bound import lower_bound
from solver.game.errors import IllegalMoveError
from solver.game.goal import WIN, Goal
from solver.game.limits import Extra, Limits, Progress, unwatched
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Interrupted, Result
from solver.game.table import Table

if TYPE_CHECKING:
    from solver.engine.board.packing import Packed
    from solver.engine.schedule import Conclusion
    from solver.engine.win.first_attempt import FirstAttempt


def decide_each(
    positions: Sequence[Position], limits: Limits, shorten: Extra | None = 0
) -> list[Result]:
    from solver.engine.board.packing import Packed

    return _decide_packed(map(Packed, positions), limits, shorten)


def decide_seeds(
    opening: Position, seeds: Sequence[int], limits: Limits, shorten: Extra | None = 0
) -> list[Result]:
    """Of the standard numbering, in the game and under the rules of any one `opening`."""
    from solver.engine.board.dealing import dealt_like

    return _decide_packed(dealt_like(opening, seeds), limits, shorten)


def _decide_packed(
    deals: Iterable["Packed"], limits: Limits, shorten: Extra | None
) -> list[Result]:
    """As `decide`, but it begins with every deal's first attempt. Taking turns, the search and the
    referee would push each other out of the processor's cache."""
    from solver.engine.runtime.library import load_engine
    from solver.engine.win.first_attempt import make_first_attempt

    load_engine()
    firsts = [make_first_attempt(packed, limits) for packed in deals]
    return [decide(own.packed.position, limits, shorten=shorten, first=own) for own in firsts]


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
    goal: Goal = WIN,
    best: Line = (),
) -> Result:
    """The position must be legal and settled. With `shorten` None the line is left as it was found.
    With `exact_cover` a proof takes longer, to show more cards covered. If `repeatable`, the clock
    may stop the search but has no say in which line it gives. For a `goal` with a limit on the
    moves, `goals.reach` first finds the `best` line without it."""
    from solver.engine.board.packing import Packed, decode_line
    from solver.engine.runtime.library import load_engine
    from solver.engine.shorten.tidy import tidied_codes
    from solver.engine.win.first_attempt import make_first_attempt

    load_engine()
    first = first or make_first_attempt(Packed(position, goal), limits)
    if first.codes is None or stats:
        from solver.engine.schedule import search  # with every strategy

        start = time.perf_counter() - first.seconds
        found = search(
            position, limits, jobs, progress, exact_cover, stats, first, repeatable, best
        )
        result = _result_of(position, goal, found, _since(start), limits, shorten is not None)
    else:
        start, bound = time.perf_counter() - first.seconds, None
        if shorten is None:
            line = decode_line(first.codes)
        else:
            line, bound = (
                tidied_codes(first.packed, first.codes, first.nodes),
                lower_bound(position, goal),
            )
        found_in = first.nodes, round(first.seconds, 6)
        result = Result(position, WINNABLE, line, *found_in, method="best-first", lower_bound=bound)
    if goal != WIN:
        result = replace(result, goal=goal)
    if result.verdict == WINNABLE:
        try:
            if shorten:
                result = shortened(result, shorten, limits.memory, progress, repeatable)
            result = shortest(result, limits, progress) if optimal else result
        except Interrupted as interrupt:
            raise Interrupted(_finished(interrupt.result, start)) from None
    return _finished(result, start)


def _result_of(
    position: Position,
    goal: Goal,
    conclusion: "Conclusion",
    seconds: float,
    limits: Limits,
    cleans: bool,
) -> Result:
    from solver.engine.strategy import Loss

    finding, finder, limit, nodes, stats = conclusion
    undecided = Result(position, UNDECIDED, (), nodes, seconds, limit=limit, stats=stats)
    if finding is None:
        return undecided
    if isinstance(finding, Loss):
        cause, covered = cause_of(position, finding.facts), finding.facts.covered
        return replace(
            undecided,
            verdict=UNWINNABLE,
            method=finding.how,
            exhausted=finding.exhausted,
            why=why_lost(position, cause, covered, goal),
            covered=covered,
            cause=cause,
            finder=finder,
        )
    line, bound = finding.line, None
    if cleans:
        line = cleaned(position, line, finding.how, nodes, limits.memory, goal)
        bound = lower_bound(position, goal)
    return replace(undecided, verdict=WINNABLE, moves=line, method=finding.how, lower_bound=bound)


def _finished(result: Result, start: float) -> Result:
    """No line leaves here before the referee has played it to its goal."""
    if result.verdict == WINNABLE:
        position, goal = result.position, result.goal or WIN
        table = Table(position.columns, position.hidden, position.stock, position.rules)
        try:
            table.play_line(result.moves)
        except IllegalMoveError as error:
            raise RuntimeError(f"a fault in Cobweb: in the engine's line, {error}") from error
        if not goal.is_finished_on(table, position) or not goal.allows(len(result.moves)):
            raise RuntimeError("a fault in Cobweb: the engine's line does not win")
    object.__setattr__(result, "total_seconds", _since(start))  # it is still ours alone
    return result


def _since(start: float) -> float:
    return round(time.perf_counter() - start, 6)
