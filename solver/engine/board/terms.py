"""The terms of the score that orders every search. Lower scores are better.

They stand here because each column caches its own share. `score` adds up the rest.
"""

from typing import NamedTuple

import numpy as np


class Weights(NamedTuple):
    """A *break* is a card on anything but the next higher rank; a *link* is a card on the next
    higher rank of another suit."""

    link: int = 0
    link_over_break: int = 0  # further, where the column has a break beneath the link
    link_rank: int = 0  # a link, for each rank that it is above seven, in quarters
    gap: int = 0  # a break onto a rank two or more higher
    inversion: int = 0  # a break onto an equal or lower rank
    face_down: int = 0  # a card on its parent, which is face down
    unseen: int = 0  # in blind play: a card on one that has not been seen
    over_unseen: int = 0  # in blind play: each run with such a card somewhere beneath it
    turned: int = 0  # in blind play: a card that the plan turns up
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
    ready: int = 0  # each column that ends in a parent of the card to be dealt on it next
    ready_suit: int = 0  # further, where that parent is of the same suit
    ready_last: int = 0  # further, where that deal is the last
    fine_novelty: int = 0  # each doubling of the positions met in the same fine class
    roomy_novelty: int = 0  # added to `fine_novelty` while a column is empty
    level_novelty: int = 0  # each doubling of the positions met with as many breaks
    split: int = 0  # a move that splits a run
    repeat: int = 0  # a move both of whose columns have been made before in the same class
    column_novelty: int = 0  # each doubling of how often the rarer of them has
    step: int = 0  # each move made, in quarters
    endgame_turns: int = 0  # the empty stock's share of expansions, in tenths of another queue's


WEIGHTS = np.dtype([(name, "i4") for name in Weights._fields])
