"""Losses that hold wherever the unseen cards lie. `solve`, `hint`, `review` and the coach all
ask here.

Until an unseen card comes into sight, every placement allows the same moves. So if no line shows
one, no placement can be won.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from solver.analysis.decide import decide
from solver.analysis.placements import orders_of, samples, survey
from solver.analysis.why import why_never_dealt
from solver.game.cards import UNKNOWN, Card
from solver.game.deck import unseen_cards
from solver.game.errors import plural
from solver.game.goal import WIN, Goal
from solver.game.limits import Limits, Progress, unwatched
from solver.game.position import Position, lay_out
from solver.game.result import UNWINNABLE, Placements, Result
from solver.game.table import Table

_PLAIN_TABLES = 3000  # beyond these the engine takes over
_GUESSES = 3  # a proof may leave open whether a card comes up, where another's does not


def answer(
    position: Position,
    unseen: Sequence[Card],
    limits: Limits,
    progress: Progress = unwatched,
    stats: bool = False,
    goal: Goal = WIN,
) -> tuple[Result, list[Result]]:
    """As `survey`, which is needed only if no loss holds for all placements at once."""
    start = time.perf_counter()
    if loss := loss_wherever(position, limits, goal):
        return replace(loss, stats={} if stats else None), []
    spent = min(time.perf_counter() - start, limits.seconds / 2)  # any more was for compiling
    return survey(
        position, unseen, limits.within(limits.seconds - spent), progress, stats=stats, goal=goal
    )


def loss_wherever(position: Position, limits: Limits, goal: Goal = WIN) -> Result | None:
    """None if it finds no such proof in half of the time. That is quick where a card is easily
    turned. Fewer runs than all may need no unseen card, so it proves nothing of those."""
    if goal.cards_kept(position):
        return None
    unseen, why = unseen_cards(position), why_never_dealt(position)
    if not why and not _is_stuck(position.play(), unseen, limits):
        return None
    possible = orders_of(unseen)
    why = why or (
        f"Whatever is played, none of the {plural(len(unseen), 'unseen card')} can be turned up."
    )
    placements = Placements(possible, possible, 0, possible, 0)
    return Result(position, UNWINNABLE, why=why, placements=placements)


def _is_stuck(position: Position, unseen: Sequence[Card], limits: Limits) -> bool:
    pairs = zip(position.columns, position.hidden, strict=True)
    if any(UNKNOWN in column[hidden:] for column, hidden in pairs):
        return False
    if (shows := _shows_a_card(lay_out(position))) is not None:
        return not shows
    if UNKNOWN in position.stock:
        return False
    share = limits.within(limits.seconds / (2 * _GUESSES))
    for guess in islice(samples(position, unseen), _GUESSES):
        if (covered := decide(guess, share, shorten=None, exact_cover=True).covered) is None:
            return False
        if not any(UNKNOWN in c[n:] for c, n in zip(position.columns, covered, strict=True)):
            return True
    return False


def _shows_a_card(start: Table) -> bool | None:
    """By the plain rules, with no pruning. None if there are too many tables."""
    seen, waiting = set[str](), [start]
    for table in waiting:
        for move in table.legal_moves():
            (child := table.copy()).play(move)
            if any(column[-1:] == [UNKNOWN] for column in child.columns):
                return True
            if (key := repr((child.columns, child.hidden, len(child.stock)))) not in seen:
                seen.add(key)
                waiting.append(child)
        if len(seen) > _PLAIN_TABLES:
            return None
    return False
