"""The next move. How it is chosen depends on how many cards are unknown."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from solver.analysis.blind import checked_effort, first_plan
from solver.analysis.calibration import win_chance
from solver.analysis.decide import decide
from solver.analysis.leads import best_lead, remembers_cards
from solver.analysis.marks import MARKS, Mark, ranked
from solver.analysis.onward import after_shuffle, onward
from solver.analysis.placements import likeliest_line, survey, with_forced_cards
from solver.analysis.unseen import answer, loss_wherever
from solver.game.answers import Answer, optional, unprinted
from solver.game.bound import lower_bound
from solver.game.cards import UNKNOWN, Card
from solver.game.errors import IllegalMoveError, InputError, quoted
from solver.game.limits import (
    DEFAULT_EFFORT,
    Limits,
    Progress,
    extra_seconds,
    limits_from,
    positive,
    unwatched,
)
from solver.game.moves import Line, Move
from solver.game.position import Position
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Placements, Result, Verdict
from solver.game.view import recalled_view

_FEW_UNKNOWN = 8
_USUAL_SEARCHES = 4  # of one hint, which share the seconds for shortening
_FIRST_GUESS_NODES = 4096  # for each placement
_OUT_OF_TIME = (
    "The time ran out before the next hints could be worked out, so they may not follow on from "
    "this one. Play this whole line, give it back with --line, or raise --timeout."
)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hint(Answer):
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
    line: Iterable[Move] = (),
    all: bool = False,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    shorten: float = 0,
    effort: int = DEFAULT_EFFORT,
    progress: Progress = unwatched,
) -> Hint:
    """Whether a game can still be won, and what to play. Hints that are followed never cycle.

    A hint depends on the position alone. To spare the search, give the last hint's `moves` as
    `line`: they are used if they win from here.

    `all` marks every legal move, the likeliest to win first. With a few unknown cards their
    placements are solved; with many, the advice is that of the blind player at this `effort`,
    helped by any hidden cards that are known.
    """
    limits, jobs = limits_from(timeout, max_nodes, memory), positive(jobs, "jobs")
    shorten, effort = extra_seconds(shorten), checked_effort(effort)
    position, unseen = with_forced_cards(position)
    if unseen:
        if all and _has_unknown_in_sight(position):
            raise InputError("--all needs every face-up card to be known")
        found = _with_unseen_cards(position, unseen, limits, effort, progress)
        if not all:
            return found
        marks = (Mark(move, MARKS[found.verdict]) for move in position.legal_moves())
        return replace(found, all=ranked(position.play(), marks, found.move))
    searches = _Searches(limits, jobs, progress)
    result = _replayed(position, line) or searches.next_moves(
        position, shorten, 1 / 2 if all else 1
    )
    move = _first(result.moves)
    every = ranked(position, searches.marks(result), move) if all else None
    return Hint(result.verdict, move, result.moves[1:], every, result.why, result=result)


def _with_unseen_cards(
    position: Position, unseen: Sequence[Card], limits: Limits, effort: int, progress: Progress
) -> Hint:
    if len(unseen) <= _FEW_UNKNOWN or _has_unknown_in_sight(position):
        return _guess(position, unseen, limits, progress)
    loss = loss_wherever(position, limits)
    return _of_placements(loss, ()) if loss else _blind_hint(position, effort)


def _replayed(position: Position, line: Iterable[Move]) -> Result | None:
    """None unless the line wins: the player may have made another move."""
    if not isinstance(line, Iterable):
        raise InputError(f"line must be the last hint's moves, not {quoted(line)}")
    with suppress(IllegalMoveError):
        if position.play(*(moves := tuple(line))).won:
            bound = lower_bound(position)
            return Result(position, WINNABLE, moves, method="given", lower_bound=bound)
    return None


class _Searches:
    """Those behind one hint on a table whose cards are all known. They share the time limit."""

    def __init__(self, limits: Limits, jobs: int, progress: Progress) -> None:
        self._limits, self._jobs, self._progress = limits, jobs, progress
        self._seconds_left = limits.seconds

    def next_moves(self, position: Position, shorten: float, share: float) -> Result:
        """The verdict, for which it spends at most this `share` of the time."""

        def line_from(table: Position) -> Line:
            ahead = self._decided(table, share, shorten / _USUAL_SEARCHES)
            if ahead.limit == "timeout":
                _log.warning(_OUT_OF_TIME)
            return ahead.moves

        result = self._decided(position, share, shorten / _USUAL_SEARCHES)
        moves = onward(position, result.moves, line_from)
        if moves and not position.play(*moves).won:
            raise RuntimeError("a fault in Cobweb: the hint's line does not win")
        return replace(result, moves=moves)

    def marks(self, here: Result) -> Iterator[Mark]:
        moves = here.position.legal_moves()
        for index, move in enumerate(moves):
            verdict = here.verdict
            if verdict != UNWINNABLE and not _keeps_the_win(here, move):
                after, share = here.position.play(move), 1 / (len(moves) - index)
                verdict = self._decided(after, share, shorten=None).verdict
            yield Mark(move, MARKS[verdict])

    def _decided(self, position: Position, share: float, shorten: float | None) -> Result:
        limits = self._limits.within(share * self._seconds_left)
        result = decide(
            position, limits, self._jobs, shorten, progress=self._progress, repeatable=True
        )
        self._seconds_left -= result.seconds
        return result


def _keeps_the_win(here: Result, move: Move) -> bool:
    """Whether a move begins the known line, or can be taken straight back to rejoin it."""
    if here.verdict != WINNABLE:
        return False
    return here.moves[0] == move or after_shuffle(here.position, move) is not None


def _blind_hint(position: Position, effort: int) -> Hint:
    """A plan, and the blind player's chance of winning after it."""
    position = position.play()
    blind = cache(lambda table: first_plan(recalled_view(table), effort))

    def plan_from(table: Position) -> Line:
        return _lead(table) or blind(table).moves

    plan = onward(position, plan_from(position), plan_from)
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


def _has_unknown_in_sight(position: Position) -> bool:
    pairs = zip(position.columns, position.hidden, strict=True)
    in_sight = (card for column, hidden in pairs for card in column[min(hidden, len(column) - 1) :])
    return UNKNOWN in in_sight


def _guess(position: Position, unseen: Sequence[Card], limits: Limits, progress: Progress) -> Hint:
    """The verdict has half of the time, and the move the rest."""
    result, results = answer(position, unseen, limits.within(limits.seconds / 2), progress)
    if not (line := likeliest_line(results)):
        return _of_placements(result, ())
    position, deadline = position.play(), time.perf_counter() + limits.seconds / 2

    def line_from(table: Position) -> Line:
        """From the placements that are won first, counted in nodes so that it repeats."""
        nodes = _FIRST_GUESS_NODES
        while (seconds := deadline - time.perf_counter()) > 0:
            quick = replace(limits.within(seconds), max_nodes=min(nodes, limits.nodes))
            whole, each = survey(table, unseen, quick)
            if (found := likeliest_line(each)) or not whole.limit or nodes >= limits.nodes:
                return found
            nodes *= 4
        _log.warning(_OUT_OF_TIME)
        return ()

    return _of_placements(result, onward(position, line_from(position), line_from) or line)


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
