"""The hand-made terms that order the blind player's search. Lower scores are better.

Each column's own terms are worked out once, in its `FACTS`. `sums` adds up the rest.
"""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import ACE, FACE_DOWN, KING, MYSTERY, Space, is_parent, length_of
from solver.engine.runtime.bits import wide
from solver.engine.runtime.kernel import Array, Struct, bundle, kernel


class Terms(NamedTuple):
    """A *break* is a card on anything but the next higher rank; a *link* is a card on the next
    higher rank of another suit."""

    link: int = 0
    link_over_break: int = 0  # further, where the column has a break beneath the link
    link_rank: int = 0  # a link, for each rank that it is above seven, in quarters
    gap: int = 0  # a break onto a rank two or more higher
    inversion: int = 0  # a break onto an equal or lower rank
    unseen: int = 0  # a card on one that has not been seen
    over_unseen: int = 0  # each run with such a card somewhere beneath it
    turned: int = 0  # a card that the plan turns up
    buried_parent: int = 0  # a break with its parent rank somewhere beneath it
    buried_child: int = 0  # a break with the next lower rank somewhere beneath it
    break_rank: int = 0  # a break, for each rank that it is above seven, in quarters
    break_king: int = 0  # a break that is a king
    king_depth: int = 0  # further, for each run beneath it, in quarters
    first_joint: int = 0  # a column's second run
    first_break: int = 0  # a column's first break
    second_break: int = 0
    pile_up: int = 0  # each run, for each run beneath it, in quarters
    loose_base: int = 0  # a column whose first card is not a king
    base_rank: int = 0  # further, for each rank that it is above seven, in quarters
    last_rank: int = 0  # a last card, for each rank that it is above seven, in quarters
    king: int = 0  # each king still in play, and so each run that has not left
    run_square: int = 0  # each run, for the square of its length, in eighths
    first_empty: int = 0
    second_empty: int = 0
    further_empty: int = 0
    mobile_run: int = 0  # each last run that has a card to go onto
    mobile_break: int = 0  # further, where that move would undo a break or empty a column
    welcome_base: int = 0  # each column whose last break, or else first card, has a card to go onto
    welcome_second: int = 0  # likewise for the break or first card beneath that one
    open_rank: int = 0  # each distinct rank among the last cards, aces aside
    open_ace: int = 0  # each column that ends in an ace
    fine_novelty: int = 0  # each doubling of the positions met in the same fine class
    roomy_novelty: int = 0  # added to `fine_novelty` while a column is empty
    level_novelty: int = 0  # each doubling of the positions met with as many breaks
    split: int = 0  # a move that splits a run
    repeat: int = 0  # a move both of whose columns have been made before in the same class
    column_novelty: int = 0  # each doubling of how often the rarer of them has
    step: int = 0  # each move made, in quarters


TERMS = np.dtype([(name, "i4") for name in Terms._fields])
FACTS = np.dtype(
    [
        ("score", "i2"),
        ("stuck", "u1"),  # the last run's high rank if it is on a break or the bare table, or 0
        ("base", "u1"),  # rank of the last card that is on a break or the bare table
        ("second", "u1"),  # and of the one before it
    ],
    align=True,
)


@bundle
class Scorer(NamedTuple):
    terms: Annotated[Struct, TERMS]
    facts: Annotated[Array, FACTS]  # of each column
    known: Annotated[Array, np.int64]  # one number: the columns so far that have theirs


@kernel
def _by_rank(weight: int, rank: int) -> int:
    return weight * (rank - 7) >> 2 if ACE <= rank <= KING else 0


@kernel
def _joint_score(terms: Struct, below: Struct, head: int) -> int:
    """The cost of a run with high rank `head` lying on `below`."""
    if below.cards == 0:
        return int(terms.loose_base + _by_rank(terms.base_rank, head)) if head != KING else 0
    score: int = terms.pile_up * below.runs >> 2
    score += terms.first_joint * (below.runs == 1)
    score += terms.over_unseen * (below.ranks >> MYSTERY)
    if is_parent(below, head):
        score += terms.link_over_break * (below.breaks > 0) + _by_rank(terms.link_rank, head)
        return int(score + terms.link)
    if below.last == MYSTERY:
        score += terms.unseen
    else:
        score += terms.gap if below.last > head else terms.inversion
        score += terms.buried_parent * (below.ranks >> head + 1 & 1)
    score += terms.buried_child * (below.ranks >> head - 1 & 1)
    score += _by_rank(terms.break_rank, head)
    score += (terms.break_king + (terms.king_depth * below.runs >> 2)) * (head == KING)
    score += terms.first_break * (below.breaks == 0) + terms.second_break * (below.breaks == 1)
    return int(score)


@kernel
def catch_up(space: Space, scorer: Scorer) -> None:
    """Work out the facts of the columns that are new. Each comes after the one beneath it."""
    terms = scorer.terms
    for number in range(scorer.known[0], space.game.used):
        top, new = space.columns[number], scorer.facts[number]
        below, old, head = space.columns[top.beneath], scorer.facts[top.beneath], wide(top.head)
        linked = is_parent(below, head)
        new.stuck = 0 if linked else head
        new.base, new.second = (wide(old.base), old.second) if linked else (head, old.base)
        new.score = (
            old.score
            + _joint_score(terms, below, head)
            + terms.king * (head == KING)
            + terms.turned * (head == MYSTERY and top.run < FACE_DOWN)
            + terms.open_ace * (int(top.last == ACE) - int(below.last == ACE))
            + _by_rank(terms.last_rank, top.last)
            - _by_rank(terms.last_rank, below.last)
            + (terms.run_square * length_of(top.run) * length_of(top.run) >> 3)
        )
    scorer.known[0] = space.game.used
