"""How many cards each column has, by the reader's chances and by how evenly they are spaced."""

import math
from itertools import chain, combinations, pairwise
from statistics import median
from typing import NamedTuple

from solver.formats.pictures.strips import Face, Pile

_MOST_IN_DOUBT = 3  # faces of one column
_BACKS_SPREAD = 0.25  # of the reader's count
_STEP_SPREAD = 0.15  # of the logarithm of the step from one face to the next
_UNEVEN = 3.0  # the most that one odd step costs: some apps do vary them
_MOST_HIDDEN = 6
_DEAREST = 12.0
_KEPT = 400  # ways to count the whole table


class Count(NamedTuple):
    """One way to read a column."""

    cost: float
    hidden: int
    faces: tuple[Face, ...]


def ways_to_count(piles: list[Pile]) -> list[tuple[float, tuple[Count, ...]]]:
    """Of the whole table, the cheapest first."""
    ways: list[tuple[float, tuple[Count, ...]]] = [(0, ())]
    step = _usual_back_step(piles)
    for pile in piles:
        counts = _counts(pile, step)
        longer = [(cost + own.cost, (*way, own)) for cost, way in ways for own in counts]
        ways = sorted(longer, key=lambda way: way[0])[:_KEPT]
    return ways


def _usual_back_step(piles: list[Pile]) -> float | None:
    """Rows from one face-down card to the next, if most columns agree."""
    steps = [
        (face.row - pile.top) / round(pile.backs)
        for pile in piles
        if pile.backs > 0.5 and (face := next((f for f in pile.faces if f.chance > 0.5), None))
    ]
    usual = median(steps) if len(steps) > 2 else 0
    agreeing = sum(abs(step - usual) < 0.12 * usual for step in steps)
    return usual if agreeing > 0.6 * len(steps) else None


def _counts(pile: Pile, back_step: float | None) -> list[Count]:
    by_doubt = sorted(range(len(pile.faces)), key=lambda n: abs(pile.faces[n].chance - 0.5))
    in_doubt, counts = by_doubt[:_MOST_IN_DOUBT], []
    for flipped in chain.from_iterable(combinations(in_doubt, n) for n in range(len(in_doubt) + 1)):
        kept = [(face.chance > 0.5) != (n in flipped) for n, face in enumerate(pile.faces)]
        faces = tuple(face for face, keeps in zip(pile.faces, kept, strict=True) if keeps)
        cost = sum(_flip_cost(pile.faces[n].chance) for n in flipped) + _unevenness(faces)
        for hidden in range(_MOST_HIDDEN + 1 if faces else 1):
            own = min(
                ((hidden - pile.backs) / _BACKS_SPREAD) ** 2 / 2, 6 + abs(hidden - pile.backs)
            )
            if back_step and faces:
                by_height = (faces[0].row - pile.top) / back_step
                own += min(_UNEVEN, ((hidden - by_height) / _BACKS_SPREAD) ** 2 / 2)
            counts.append(Count(cost + own, hidden, faces))
    least = min(count.cost for count in counts)
    cheap = (count for count in counts if count.cost < least + _DEAREST)
    return [count._replace(cost=count.cost - least / 2) for count in cheap]


def _flip_cost(chance: float) -> float:
    """Of reading a face as none, or none as a face."""
    return min(9.0, (abs(chance - 0.5) / 0.14) ** 2 / 2 + abs(chance - 0.5) * 4)


def _unevenness(faces: tuple[Face, ...]) -> float:
    steps = [max(0.5, b.row - a.row) for a, b in pairwise(faces)]
    usual = median(steps) if steps else 0
    return sum(min(_UNEVEN, (math.log(step / usual) / _STEP_SPREAD) ** 2 / 2) for step in steps)
