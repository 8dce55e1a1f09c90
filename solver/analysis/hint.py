"""The next move. How it is chosen depends on how many cards are unknown."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from solver.analysis.blind import DEFAULT_EFFORT, checked_effort, first_plan
from solver.analysis.calibration import win_chance
from solver.analysis.coach.leads import best_lead, remembers_cards
from solver.analysis.decide import decide
from solver.analysis.placements import likeliest_line, with_forced_cards
from solver.analysis.remembered import recall, remember, shows_more
from solver.analysis.unseen import answer, loss_wherever
from solver.game.answers import optional, unprinted
from solver.game.cards import UNKNOWN, Card
from solver.game.errors import IllegalMoveError, InputError
from solver.game.limits import Limits, Progress, extra_seconds, limits_from, positive, unwatched
from solver.game.moves import Line, Move, Shift
from solver.game.position import Position, along
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Placements, Result, Verdict
from solver.game.view import recalled_view

_FEW_UNKNOWN = 8
_MARKS: dict[Verdict, str] = {WINNABLE: "safe", UNWINNABLE: "losing", UNDECIDED: "unknown"}


@dataclass(frozen=True)
class Mark:
    """A legal move, and whether it is "safe", "losing" or "unknown"."""

    move: Move
    mark: str


@dataclass(frozen=True)
class Hint:
    """`move` is what to play, and `moves` the rest of its line."""

    verdict: Verdict
    move: Move | None
    moves: Line
    all: tuple[Mark, ...] | None = optional()
    why: str | None = optional()
    winnable_share: float | None = optional()
    placements: Placements | None = optional()
    blind_win_chance: float | None = optional()
    interval: tuple[float, float] | None = optional()
    games: int | None = optional()
    result: Result | None = unprinted()
    """The search behind the verdict."""


def hint(
    position: Position,
    timeout: float | None = None,
    *,
    all: bool = False,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    shorten: float = 0,
    effort: int = DEFAULT_EFFORT,
    progress: Progress = unwatched,
) -> Hint:
    """Whether a game can still be won, and what to play. Hints that are followed never cycle.

    `all` marks every legal move. With a few unknown cards their placements are solved; with many,
    the advice is that of the blind player at this `effort`, helped by any hidden cards that are
    known.
    """
    limits, jobs = limits_from(timeout, max_nodes, memory), positive(jobs, "jobs")
    shorten, effort = extra_seconds(shorten), checked_effort(effort)
    position, unseen = with_forced_cards(position)
    if unseen and all:
        raise InputError("--all needs every card to be known")
    if _calls_for_blind_play(position, unseen):
        loss = loss_wherever(position, limits)
        return _of_placements(loss, ()) if loss else _blind_hint(position, effort)
    if unseen:
        return _guess(position, unseen, limits, progress)
    result = _steady_result(position, limits, jobs, shorten, progress)
    marks = tuple(Mark(m, _MARKS[v]) for m, v in _judged(result, limits, jobs)) if all else None
    return Hint(
        result.verdict, _first(result.moves), result.moves[1:], marks, result.why, result=result
    )


def _blind_hint(position: Position, effort: int) -> Hint:
    """A plan, and the blind player's chance of winning after it."""
    label, position = f"-{effort}", position.play()
    blind = cache(lambda table: first_plan(recalled_view(table), effort))  # mostly one table
    plan = recall(position, label) or ()
    if not plan and (plan := _lead(position) or blind(position).moves):
        remember(position, plan, label)
    # The blind player cannot see what a plan gains from hidden cards, so it judges the plan's end.
    judged = position.play(*plan[:-1]) if remembers_cards(position) else position
    chance = win_chance(recalled_view(judged), blind(judged).odds)
    return Hint(
        UNDECIDED,
        _first(plan),
        plan[1:],
        blind_win_chance=chance.share,
        interval=chance.interval,
        games=chance.games,
        result=Result(position, UNDECIDED),
    )


def _lead(position: Position) -> Line:
    """Hidden cards that are known are put to use, as the coach does."""
    lead = best_lead(position, undo=False) if remembers_cards(position) else None
    return lead.moves if lead else ()


def _first(line: Line) -> Move | None:
    return line[0] if line else None


def _calls_for_blind_play(position: Position, unseen: Sequence[Card]) -> bool:
    """Whether many cards are unknown, and all of them out of sight."""
    pairs = zip(position.columns, position.hidden, strict=True)
    in_sight = (card for column, hidden in pairs for card in column[min(hidden, len(column) - 1) :])
    return len(unseen) > _FEW_UNKNOWN and UNKNOWN not in in_sight


def _steady_result(
    position: Position, limits: Limits, jobs: int, shorten: float, progress: Progress
) -> Result:
    """As `decide`, but never with a longer line than one that was given before."""
    if (line := recall(position)) is not None and not shorten:
        return Result(position, WINNABLE, line, method="remembered")
    result = decide(position, limits, jobs, shorten, progress=progress)
    if line is not None and (result.verdict != WINNABLE or len(result.moves) >= len(line)):
        return Result(position, WINNABLE, line, method="remembered")
    if result.moves:
        remember(position, result.moves)
    return result


def _guess(position: Position, unseen: Sequence[Card], limits: Limits, progress: Progress) -> Hint:
    """One placement's win is followed until the table shows more."""
    result, results = answer(position, unseen, limits, progress)
    if result.verdict == UNWINNABLE:
        return _of_placements(result, ())
    line = recall(position) or ()
    if not line and (line := likeliest_line(results)):
        with suppress(InputError, IllegalMoveError):  # it needs a card that is unknown
            steps = enumerate(along(position, line))
            length = next((n for n, step in steps if shows_more(position, step)), len(line))
            remember(position, line[:length])
    return _of_placements(result, line)


def _of_placements(result: Result, line: Line) -> Hint:
    return Hint(
        result.verdict,
        _first(line),
        (),
        why=result.why,
        winnable_share=result.winnable_share,
        placements=result.placements,
        result=result,
    )


def _judged(here: Result, limits: Limits, jobs: int) -> Iterator[tuple[Move, Verdict]]:
    """The verdict after each legal move. The moves share the time limit."""
    from solver.engine.strategies import warm_up

    warm_up(every_strategy=True)
    moves, deadline = here.position.legal_moves(), time.perf_counter() + limits.seconds
    for index, move in enumerate(moves):
        if here.verdict == UNWINNABLE or _keeps_the_win(here, move):
            yield move, here.verdict
            continue
        seconds = limits.timeout and max(deadline - time.perf_counter(), 0.01) / (
            len(moves) - index
        )
        after = here.position.play(move)
        yield move, decide(after, replace(limits, timeout=seconds), jobs, shorten=None).verdict


def _keeps_the_win(here: Result, move: Move) -> bool:
    """Whether a move begins the known line, or can be taken straight back to rejoin it."""
    if here.verdict != WINNABLE or here.moves[0] == move:
        return here.verdict == WINNABLE
    if not isinstance(move, Shift):
        return False
    after, back = here.position.play(move), Shift(move.target, move.source, move.count)
    return back in after.legal_moves() and after.play(back) == here.position
