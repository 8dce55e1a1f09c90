"""How many cards each column has, by the reader's chances and by how evenly they are spaced."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, pairwise
from operator import itemgetter
from statistics import fmean, median
from typing import TypeAlias

from solver.formats.pictures.piles import Face, Pile

_MOST_IN_DOUBT = 3  # faces of one column
_BACKS_SPREAD = 0.25  # of the reader's count
_STEP_SPREAD = 0.15  # of the logarithm of the step from one face to the next
_UNEVEN = 3.0  # the most that one odd step costs: some apps do vary them
_MOST_HIDDEN = 8
_HOLLOW = 6.0  # the cost of an empty column where the finder saw cards, or the reader one back
_UNREAD = 14.0  # and where the reader saw more
_OVERRULED, _OTHER_REPEATS = 4.0, 6.0  # of a count against the reader, and against the repeats
_DEAREST = 12.0
_KEPT = 4  # ways to count the table, for each number of cards
_CLEAR = 5.5  # the cost beyond which two ranks surely are no neighbours


@dataclass(frozen=True, eq=False)
class Count:
    """One way to read a column."""

    cost: float
    hidden: int
    faces: tuple[Face, ...]

    @property
    def is_unread(self) -> bool:
        return bool(self.hidden) and not self.faces

    @cached_property
    def breaks(self) -> list[int]:
        """The face-up cards, from 0, whose rank surely is no neighbour of that beneath them."""
        ranks = [face.ranks - face.ranks.min() for face in self.faces]
        costs = (min(*(a[1:] + b[:-1]), *(a[:-1] + b[1:])) for a, b in pairwise(ranks))
        return [n for n, cost in enumerate(costs, 1) if cost > _CLEAR]


Way: TypeAlias = tuple[float, tuple[Count, ...]]  # to count the whole table, with its cost


def ways_to_count(piles: list[Pile], marked: list[bool]) -> list[Way]:
    """The cheapest few for each number of cards, the cheapest first. `marked` says where the finder
    saw cards."""
    ways: dict[int, list[Way]] = {0: [(0, ())]}
    step = _usual_back_step(piles)
    for pile, has_cards in zip(piles, marked, strict=True):
        longer = defaultdict[int, list[Way]](list)
        for own in _counts(pile, step, has_cards):
            for cards, shorter in ways.items():
                total = cards + own.hidden + len(own.faces)
                longer[total] += [(cost + own.cost, (*way, own)) for cost, way in shorter]
        ways = {cards: sorted(all_, key=itemgetter(0))[:_KEPT] for cards, all_ in longer.items()}
        least = min(own[0][0] for own in ways.values())
        ways = {cards: own for cards, own in ways.items() if own[0][0] < least + 2 * _DEAREST}
    return sorted(chain(*ways.values()), key=itemgetter(0))


def _usual_back_step(piles: list[Pile]) -> float | None:
    """Rows from one face-down card to the next, if most columns agree."""
    steps = [
        (pile.sure_faces[0].row - pile.top) / backs
        for pile in piles
        if (backs := pile.repeats or round(median(pile.backs))) and pile.sure_faces
    ]
    usual = median(steps) if len(steps) > 2 else 0
    agreeing = sum(abs(step - usual) < 0.12 * usual for step in steps)
    return usual if agreeing > 0.6 * len(steps) else None


def _counts(pile: Pile, back_step: float | None, has_cards: bool) -> list[Count]:
    by_doubt = sorted(range(len(pile.faces)), key=lambda n: abs(pile.faces[n].chance - 0.5))
    in_doubt, counts = by_doubt[:_MOST_IN_DOUBT], []
    for flipped in chain.from_iterable(combinations(in_doubt, n) for n in range(len(in_doubt) + 1)):
        kept = [(face.chance > 0.5) != (n in flipped) for n, face in enumerate(pile.faces)]
        faces = tuple(face for face, keeps in zip(pile.faces, kept, strict=True) if keeps)
        cost = sum(_flip_cost(pile.faces[n].chance) for n in flipped) + _unevenness(faces)
        if not faces:
            counts.append(_faceless(pile, cost, has_cards))
        for hidden in range(_MOST_HIDDEN + 1) if faces else ():
            own = _backs_cost(pile, hidden)
            if back_step:
                by_height = (faces[0].row - pile.top) / back_step
                own += min(_UNEVEN, ((hidden - by_height) / _BACKS_SPREAD) ** 2 / 2)
            counts.append(Count(cost + own, hidden, faces))
    least = min(count.cost for count in counts)
    cheap = (count for count in counts if count.cost < least + _DEAREST)
    return [Count(count.cost - least / 2, count.hidden, count.faces) for count in cheap]


def _faceless(pile: Pile, cost: float, has_cards: bool) -> Count:
    """One back may be the mark of an empty place. More are a column that cannot be read."""
    if (backs := round(median(pile.backs))) > 1:
        return Count(cost + _UNREAD, backs, ())
    return Count(cost + _HOLLOW * (has_cards or backs == 1), 0, ())


def _backs_cost(pile: Pile, hidden: int) -> float:
    """By the view that speaks for it most, if the others do not, and by how the backs repeat."""
    misses = (abs(hidden - backs) for backs in pile.backs)
    costs = [min((miss / _BACKS_SPREAD) ** 2 / 2, 6 + miss) for miss in misses]
    cost = -math.log(fmean(math.exp(-cost) for cost in costs))
    if pile.repeats is None:
        return cost
    is_multiple = hidden > 0 and hidden % pile.repeats == 0
    return min(cost, _OVERRULED) + (hidden != pile.repeats) * _OTHER_REPEATS / (1 + is_multiple)


def _flip_cost(chance: float) -> float:
    """Of reading a face as none, or none as a face."""
    return min(9.0, (abs(chance - 0.5) / 0.14) ** 2 / 2 + abs(chance - 0.5) * 4)


def _unevenness(faces: tuple[Face, ...]) -> float:
    steps = [max(0.5, b.row - a.row) for a, b in pairwise(faces)]
    usual = median(steps) if steps else 0
    return sum(min(_UNEVEN, (math.log(step / usual) / _STEP_SPREAD) ** 2 / 2) for step in steps)
