"""The likeliest names for the face-up cards, given that the pack has only so many of each.

Names are numbered by suit, in the order of `SUITS`, and then by rank.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.formats.pictures.pixels import Floats
from solver.game.cards import RANKS, RUN_LENGTH, SUITS

NAMES = [rank + suit for suit in SUITS for rank in RANKS]
# The suits of one deck, and the cost of each choice.
_DECKS = {"SHDC": 0, "SHSC": 6, "SSSS": 0, "CCCC": 1, "HHHH": 2, "DDDD": 2, "SHHS": 0}
_DECKS |= {"CHHC": 1, "SDDS": 2, "CDDC": 2, "SCCS": 5, "HDDH": 5}
_AS_IF_DRAWN = 0.6  # players sort their cards, so those in sight are not quite a random draw
_FAR = 1e6
_WITHIN_REACH = 12.0


class Pack(NamedTuple):
    """The cards in play, and the names that they give."""

    cost: float
    deck: str
    removed: tuple[str, ...]
    copies: NDArray[np.int64]  # by name
    names: NDArray[np.int64]  # by card


def packs_for(
    costs: Floats, decks: int, finished: int, shown: Sequence[Floats], suits: int | None
) -> list[Pack]:
    """The cheapest first. `costs` has a row for each card, and `shown` the costs of each suit for
    the finished runs that are in sight."""
    choices = {deck: cost for deck, cost in _DECKS.items() if suits in (None, len(set(deck)))}
    bounds = {deck: cost + _least_cost(costs, deck) for deck, cost in choices.items()}
    packs = [
        _pack(costs, deck, runs, removed, choices[deck] + _showing(removed, shown))
        for deck, bound in bounds.items()
        if bound < min(bounds.values()) + _WITHIN_REACH or deck == "SHDC"
        for runs, removed in _removals(deck * decks, finished)
    ]
    return sorted(packs, key=lambda pack: pack.cost)


def margins(costs: Floats, pack: Pack) -> NDArray[np.float64]:
    """For each card and each other name, how much more the cheapest reading with that costs."""
    steps = _steps(costs, pack.names, pack.copies)
    has_room = np.bincount(pack.names, minlength=len(NAMES)) < pack.copies
    steps[has_room] = np.minimum(steps[has_room], 0)  # a chain of renamings may end there
    for via in range(len(NAMES)):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    cards = np.arange(len(costs))
    extra: NDArray[np.float64] = costs - costs[cards, pack.names, None] + steps.T[pack.names]
    extra[cards, pack.names] = extra[:, pack.copies == 0] = _FAR
    return extra


def _least_cost(costs: Floats, deck: str) -> float:
    own = costs[:, [name[1] in deck for name in NAMES]]
    return float(own.min(1).sum()) + _AS_IF_DRAWN * len(costs) * math.log(len(set(deck)))


def _removals(runs: str, finished: int) -> Iterator[tuple[Counter[str], tuple[str, ...]]]:
    for removed in dict.fromkeys(combinations(sorted(runs, key=SUITS.index), finished)):
        yield Counter(runs) - Counter(removed), removed


def _showing(removed: Sequence[str], shown: Sequence[Floats]) -> float:
    left, cost = list(removed), 0.0
    for suits in sorted(shown, key=np.min)[: len(removed)]:
        left.remove(suit := min(left, key=lambda suit: float(suits[SUITS.index(suit)])))
        cost += float(suits[SUITS.index(suit)])
    return cost


def _pack(
    costs: Floats, deck: str, runs: Counter[str], removed: tuple[str, ...], cost: float
) -> Pack:
    copies = np.repeat([runs[suit] for suit in SUITS], RUN_LENGTH)
    names = _assigned(costs, copies)
    drawn = np.bincount(names, minlength=len(NAMES))
    ways = sum(math.log(math.perm(int(n), int(k))) for n, k in zip(copies, drawn, strict=True))
    rarity = math.log(math.perm(int(copies.sum()), len(names))) - ways
    rarity -= len(names) * math.log(RUN_LENGTH)
    cost += float(costs[np.arange(len(names)), names].sum()) + _AS_IF_DRAWN * rarity
    return Pack(cost, deck, removed, copies, names)


def _assigned(costs: Floats, copies: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each card takes its cheapest name. Then, while a name has a card too many, the cheapest chain
    of renamings passes one on to a name with room. That ends in the cheapest whole."""
    names: NDArray[np.int64] = np.where(copies > 0, costs, _FAR).argmin(1)
    while (room := copies - np.bincount(names, minlength=len(NAMES))).min() < 0:
        steps, far = _steps(costs, names, copies), np.where(room < 0, 0, _FAR)
        before = np.full(len(NAMES), -1)
        while (is_nearer := (reach := far[:, None] + steps).min(0) < far - 1e-4).any():
            before[is_nearer], far[is_nearer] = reach.argmin(0)[is_nearer], reach.min(0)[is_nearer]
        name = np.where(room > 0, far, np.inf).argmin()
        while (old := before[name]) >= 0:
            own = np.flatnonzero(names == old)
            names[own[(costs[own, name] - costs[own, old]).argmin()]], name = name, old
    return names


def _steps(
    costs: Floats, names: NDArray[np.int64], copies: NDArray[np.int64]
) -> NDArray[np.float64]:
    """The least cost of giving some card of one name another."""
    steps = np.full((len(NAMES), len(NAMES)), _FAR)
    np.minimum.at(steps, names, costs.astype(float) - costs[np.arange(len(names)), names, None])
    steps[:, copies == 0] = _FAR
    return steps
