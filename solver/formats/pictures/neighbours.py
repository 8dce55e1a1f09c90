"""What a card's neighbours say of it.

A player builds downwards, and in suit where they can. So a blurred card between a nine and a seven
is probably an eight, and one whose suit is covered probably has that of the card on it. How much
of such building there has been is taken from the table itself: in a fresh deal there is none.

Many apps also grey the cards that cannot move. A covered card that is still bright is then in one
run with the card on it, and the last grey one is not.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import TypeAlias

import numpy as np

from solver.formats.pictures.piles import Face
from solver.formats.pictures.pixels import Floats
from solver.game.cards import RUN_LENGTH, SUITS

Columns: TypeAlias = Sequence[Sequence[Face]]

_AS_IF_SEEN = 6  # pairs of cards in no order, which keep a few real pairs from counting too much
_MOST_BUILT, _MOST_IN_SUIT = 0.6, 0.7
_GREY = 0.9  # of the brightness of the cards that end the columns
_SLIP = 0.004  # the chance that greying misleads
_IN_RUN = np.kron(np.eye(len(SUITS)), np.eye(RUN_LENGTH, k=-1))  # by a card's name and its child's


def fall(parent: Face, child: Face) -> int:
    """By how many ranks the card that lies on another seems lower."""
    return int(parent.ranks.argmin()) - int(child.ranks.argmin())


def is_red(face: Face) -> bool:
    return SUITS[int(face.suits.argmin())] in "HD"


def costs_in_company(columns: Columns) -> Floats:
    """Of each name for each face-up card, given how the others of its column look."""
    usual, grey_below = _usual_link(columns), _grey_below(columns)

    def link(parent: Face, child: Face) -> np.ndarray:
        if grey_below is None or child.light < grey_below:
            return usual
        is_in_run = parent.light >= grey_below
        return np.asarray(usual * np.where(is_in_run == _IN_RUN, 1, _SLIP))

    chains = (_along(own, [link(*pair) for pair in pairwise(own)]) for own in columns if own)
    return np.concatenate(list(chains)).astype(np.float32)


def _usual_link(columns: Columns) -> np.ndarray:
    """How much likelier than by chance each name is to have each other on it."""
    pairs = [pair for column in columns for pair in pairwise(column)]
    link = np.ones_like(_IN_RUN)
    for step in (1, -1):  # a few apps build upwards
        built = [pair for pair in pairs if fall(*pair) == step]
        share = (len(built) - len(pairs) / RUN_LENGTH) / (len(pairs) + _AS_IF_SEEN)
        lead = sum(1 if is_red(one) == is_red(other) else -1 for one, other in built)
        share, in_suit = np.clip(
            [share, lead / (len(built) + _AS_IF_SEEN)], 0, [_MOST_BUILT, _MOST_IN_SUIT]
        )
        suits = 1 - in_suit + in_suit * len(SUITS) * np.eye(len(SUITS))
        link += np.kron(suits, np.eye(RUN_LENGTH, k=-step)) * RUN_LENGTH * share / (1 - share)
    return link


def _grey_below(columns: Columns) -> float | None:
    """The brightness that parts grey cards from the others, if the app greys as expected."""
    level = _GREY * median(column[-1].light for column in columns if column)
    pairs = [pair for column in columns for pair in pairwise(column)]
    bright = [(parent, child) for parent, child in pairs if parent.light >= level]
    are_runs = all(
        child.light >= level and fall(parent, child) == 1 and is_red(parent) == is_red(child)
        for parent, child in bright
    )
    are_ends_bright = all(column[-1].light >= level for column in columns if column)
    return level if are_runs and are_ends_bright and len(pairs) > len(bright) + 1 else None


def _along(column: Sequence[Face], links: list[np.ndarray]) -> np.ndarray:
    """By the forward and backward passes of a hidden Markov chain."""
    looks = np.exp(-np.array([face.costs for face in column], float))
    above, below = np.ones_like(looks), np.ones_like(looks)
    for n, link in enumerate(links):
        above[n + 1] = (passed := (above[n] * looks[n]) @ link) / passed.sum()
    for n, link in reversed(list(enumerate(links))):
        below[n] = (passed := link @ (below[n + 1] * looks[n + 1])) / passed.sum()
    chances = above * looks * below
    costs: np.ndarray = -np.log(chances / chances.sum(1, keepdims=True))
    return costs
