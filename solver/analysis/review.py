"""Finding the move with which a game was lost, given every card. `mistakes` has no hindsight."""

from dataclasses import dataclass, replace
from typing import Literal

from solver.analysis.chances import has_cards_to_see, in_sight
from solver.analysis.decide import decide
from solver.analysis.mistakes import Mistake, Setback, assessed
from solver.analysis.unseen import loss_wherever
from solver.game.answers import Answer, optional, unprinted
from solver.game.limits import Limits, Progress, unwatched
from solver.game.moves import Line
from solver.game.position import Position, along, has_unknown
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Result

_MOST_UNKNOWN = 6


@dataclass(frozen=True)
class Review(Answer):
    """Moves count from 1. `lost_between` has the first and the last that may have lost the game."""

    outcome: Literal["still-winnable", "never-winnable", "lost", "unknown"]
    lost_at: int | None
    lost_between: tuple[int, int] | None
    winnable_after: int | None
    winning_moves: Line | None
    """A win from the position after `winnable_after` moves."""
    lost_after: int | None = None
    why: str | None = None
    """Why the position after `lost_after` moves is lost."""
    chances: tuple[float, ...] | None = optional()
    """With face-down cards: of winning, at the start and after each move, from those in sight."""
    mistakes: tuple[Mistake, ...] | None = optional()
    """The few moves that gave away most of that."""
    luck: float | None = optional()
    """What the cards that came up added to it in all, or took."""
    setbacks: tuple[Setback, ...] | None = optional()
    """The few moves whose new cards took most."""
    start: Position | None = unprinted()
    played: Line = unprinted(())


def review_line(
    start: Position, moves: Line, limits: Limits, progress: Progress = unwatched
) -> Review:
    found = _with_hindsight(start, moves, limits, progress)
    if not has_cards_to_see(table := start.play()) or not in_sight(table).is_named:
        return found
    return replace(found, **assessed(start, moves, progress)._asdict())


def _with_hindsight(start: Position, moves: Line, limits: Limits, progress: Progress) -> Review:
    """All positions before a winnable one are winnable, so bisection finds the boundary. It steps
    round positions that stay unknown, and gives up after a few of them."""
    positions = list(along(start, moves))
    won, lost, win, why = -1, len(positions), None, None
    unknown: set[int] = set()
    patience = _MOST_UNKNOWN * (4 if has_unknown(positions[0]) else 1)
    while (
        len(unknown) < patience
        and (index := _next_probe(won, lost, unknown, len(moves))) is not None
    ):
        result = _judged(positions[index], limits)
        if result.verdict == WINNABLE:
            won, win = index, result.moves
        elif result.verdict == UNWINNABLE:
            lost, why = index, result.why
        else:
            unknown.add(index)
        progress("positions settled", len(positions) - (lost - won - 1), len(positions))
    lost_after = lost if lost < len(positions) else None
    last_won = won if won >= 0 else None
    found = Review("unknown", None, None, last_won, win, lost_after, why, start=start, played=moves)
    if won == len(moves):
        return replace(found, outcome="still-winnable")
    if lost == 0:
        return replace(found, outcome="never-winnable")
    if won < 0 or lost_after is None:
        return found
    lost_at = lost if lost == won + 1 else None
    return replace(found, outcome="lost", lost_at=lost_at, lost_between=(won + 1, lost))


def _judged(position: Position, limits: Limits) -> Result:
    """With unseen cards, as in the coach's file, only a loss can be certain."""
    if not has_unknown(position):
        return decide(position, limits)
    return loss_wherever(position, limits) or Result(position, UNDECIDED)


def _next_probe(won: int, lost: int, unknown: set[int], last: int) -> int | None:
    doubts = sorted(index for index in unknown if won < index < lost)
    for end in (last, 0):
        if won < end < lost and end not in unknown:
            return end
    # Halve the wider of the stretches beside the known ends, since only those move an end.
    stretches = [(won, doubts[0]), (doubts[-1], lost)] if doubts else [(won, lost)]
    low, high = max(stretches, key=lambda stretch: stretch[1] - stretch[0])
    if high - low > 1:
        return (low + high) // 2
    return next((index for index in range(won + 1, lost) if index not in unknown), None)
