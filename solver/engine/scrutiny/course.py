"""Making a relaxed win definite, or finding a choice that it needs both ways.

A *course* is outlines with no stock, each as it is just after a break is undone, that lead to hope.
A loose card is *frozen* if it cannot move, and *in doubt* if the outline does not fix its place.
Such a card may lie on one seven when the course needs the other bare, and then the other way round.
So each is *seated* in turn, where the rest of the course can still be taken. If that works for all,
the course is *definite*. Nothing here bears on a verdict: it only says where to look next.
"""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import ACE, KING, PackedGame
from solver.engine.relaxed.covers import Covers, uncover
from solver.engine.relaxed.histograms import EACH_BYTE
from solver.engine.relaxed.outline import (
    BARE,
    CHOICES,
    LOOSE,
    ROWS,
    Outline,
    Outlines,
    any_parent,
    can_unbreak,
    close,
    has_hope,
    marked,
    unbreak,
)
from solver.engine.relaxed.relaxed_game import STATE
from solver.engine.runtime.bits import popcount
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, kernel
from solver.engine.scrutiny.tightening import MOVED, tighten

_DEFINITE = -1
_IMPOSSIBLE, _FAILS = -2, -1


@bundle
class Course(NamedTuple):
    """Outlines by step. Each notes the column whose break it undid."""

    given: Outlines
    seated: Outlines  # the same, with the seats chosen so far
    trial: Outlines  # with one more; the last is scratch
    last_seats: Outline  # a card that need not change its seat makes the course easier to play
    covers: Covers
    counts: Annotated[Struct, STATE]  # of steps


@kernel
def is_in_the_clear(game: Struct, closed: Struct) -> bool:
    """Where a course ends. With so much room, a plain attempt seldom fails."""
    return bool(closed.spare >= 3 or has_hope(game, closed))


@kernel
def step_on(covers: Array, outline: Struct, column: int) -> None:
    outline.rank[MOVED], outline.slot[MOVED] = outline.rank[column], outline.slot[column]
    outline.column = column
    unbreak(outline, column)
    uncover(covers, outline, column, 0)


@kernel
def parents_of(outline: Struct, rank: int, card: int) -> int:
    return any_parent(outline.parents[rank] & ROWS[card])


@kernel
def seat(outline: Struct, rank: int, card: int, parent: int) -> None:
    """Keep the positions in which a card lies on this parent, or with 0 on the bare table."""
    others = outline.parents[rank] & ~ROWS[card] & ~(parent * EACH_BYTE)
    outline.parents[rank] = others | ROWS[card] & parent * EACH_BYTE
    outline.marks[rank + 1] &= ~(parent << BARE)


@kernel
def _doubts(outline: Struct, closed: Struct, rank: int) -> int:
    """The frozen cards of a rank that are in doubt."""
    frozen, doubts = marked(outline, rank, LOOSE) & ~closed.movable[rank], 0
    while frozen:
        card, frozen = frozen & -frozen, frozen & frozen - 1
        parents, rivals = parents_of(outline, rank, card), parents_of(outline, rank, 255 & ~card)
        if popcount(parents) > 1 or parents & (rivals | marked(outline, rank + 1, BARE)):
            doubts |= card
    return doubts


@kernel
def _closed(game: Struct, course: Course, outlines: Array, step: int) -> Outline:
    scratch = len(course.trial) - 1
    course.trial[scratch] = outlines[step]
    close(game, course.trial[scratch])
    return course.trial[scratch]


@kernel
def _narrow(outline: Struct, bound: Struct) -> bool:
    """Keep what both have. True if that is all that `bound` has."""
    lacks = 0
    for rank in range(ACE, KING + 1):
        outline.parents[rank] &= bound.parents[rank]
        outline.marks[rank] &= bound.marks[rank] | ~CHOICES
        lacks |= (
            outline.parents[rank] ^ bound.parents[rank] | outline.marks[rank] ^ bound.marks[rank]
        )
    return lacks == 0


@kernel
def _try_seat(game: Struct, course: Course, step: int, rank: int, card: int, parent: int) -> int:
    """Take the rest of the course in `trial`, until the seat makes no more difference. Returns the
    last step at which it does."""
    _, seated, trial, _, covers, counts = course
    trial[step] = seated[step]
    seat(trial[step], rank, card, parent)
    if not tighten(game, trial[step]):
        return _IMPOSSIBLE
    for later in range(step + 1, len(seated)):
        counts.steps += 1
        trial[later] = trial[later - 1]
        close(game, trial[later])
        if not can_unbreak(trial[later], seated[later].column):
            return _FAILS
        step_on(covers, trial[later], seated[later].column)
        if _narrow(trial[later], seated[later]):
            return later - 1
        if not tighten(game, trial[later]):
            return _FAILS
    last = len(seated) - 1
    return last if is_in_the_clear(game, _closed(game, course, trial, last)) else _FAILS


@kernel
def _choose_seat(game: Struct, course: Course, step: int, rank: int, card: int) -> tuple[int, int]:
    """The first that keeps the course, or -1, and how many fail to. It tries the card's last seat,
    then those that were no other's, then the rest, and then the bare table."""
    places, chosen, failures = parents_of(course.seated[step], rank, card) | 256, -1, 0
    own, taken = parents_of(course.last_seats, rank, card), parents_of(course.last_seats, rank, 255)
    while places and (chosen < 0 or not failures):
        liked = places & own or places & ~taken & 255 or places
        places -= liked & -liked
        last = _try_seat(game, course, step, rank, card, liked & -liked & 255)
        failures += last == _FAILS
        chosen = liked & -liked & 255 if last >= 0 and chosen < 0 else chosen
    return chosen, failures


@kernel
def _note_seats(game: Struct, course: Course, step: int) -> None:
    """Those of the frozen cards, which are no longer in doubt."""
    closed = _closed(game, course, course.seated, step)
    for rank in range(ACE, KING):
        frozen = marked(closed, rank, LOOSE) & ~closed.movable[rank]
        kept = ~ROWS[frozen] & ~(parents_of(closed, rank, frozen) * EACH_BYTE)
        seats = course.last_seats.parents
        seats[rank] = seats[rank] & kept | closed.parents[rank] & ROWS[frozen]


@kernel
def _lowest_doubt(game: Struct, course: Course, step: int) -> tuple[int, int]:
    """Its rank and card, or zeros. What is frozen depends on the seats of the ranks below."""
    closed = _closed(game, course, course.seated, step)
    for rank in range(ACE, KING):
        doubts = _doubts(course.seated[step], closed, rank)
        if doubts:
            return rank, doubts & -doubts
    return 0, 0


@kernel
def _doubt_to_blame(game: Struct, course: Course) -> tuple[int, int, int]:
    """The step, rank and card of a doubt of the given course, or else the step `_DEFINITE`.

    That is the latest whose seat mattered, since a card may be frozen only by an earlier seat."""
    blamed = latest = _DEFINITE, 0, 0
    for step in range(len(course.seated)):
        if step:
            uncover(course.covers, course.last_seats, course.seated[step].column, 0)
        rank, card = _lowest_doubt(game, course, step)
        while card:
            parent, failures = _choose_seat(game, course, step, rank, card)
            if card & _doubts(course.given[step], _closed(game, course, course.given, step), rank):
                latest = step, rank, card
                blamed = latest if failures or parent < 0 else blamed
            if parent < 0:
                return blamed if blamed[0] != _DEFINITE else latest
            for changed in range(step, _try_seat(game, course, step, rank, card, parent) + 1):
                course.seated[changed] = course.trial[changed]
            rank, card = _lowest_doubt(game, course, step)
        _note_seats(game, course, step)
    return _DEFINITE, 0, 0


@entry
def make_definite(game: PackedGame, course: Course, blamed: Annotated[Array, np.int64]) -> bool:
    """If that fails, `blamed` has the step, the rank and the card of the doubt to split on."""
    blamed[0], blamed[1], blamed[2] = _doubt_to_blame(game, course)
    return bool(blamed[0] == _DEFINITE)
