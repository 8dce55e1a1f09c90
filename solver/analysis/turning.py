"""Which card to turn first, where several plans look nearly as good.

A plan's odds take no account of what it leaves open. One that can still use its empty column in
three ways, as the card turns out, is better than one that has chosen already. So each is searched
again with a sample of the cards that may turn up. That is worth about one game in a hundred.
"""

from collections import Counter
from typing import TYPE_CHECKING

from solver.analysis.calibration import chance_of
from solver.game.cards import UNKNOWN, Card
from solver.game.moves import Line
from solver.game.view import View

if TYPE_CHECKING:
    from solver.engine.blind.planner import Planner

_MOST_PLANS = 4
_CARDS = 13


def best_to_turn(view: View, plans: list[Line], planner: "Planner", nodes: int) -> Line:
    """Of plans that each end by turning a card, the likeliest first."""
    rivals: dict[View, Line] = {}
    for plan in plans:
        if len(rivals) < _MOST_PLANS:
            rivals.setdefault(view.after(plan), plan)
    if len(rivals) == 1:
        return plans[0]
    cards = _fair_sample(view)

    def chance(after: View, card: Card) -> float:
        face_up = tuple([(card,) if up == (UNKNOWN,) else up for up in after.face_up])
        endings = planner.endings(after._replace(face_up=face_up), nodes)
        return round(chance_of(endings[0].odds), 6) if endings else 0  # alike on every machine

    return rivals[
        max(rivals, key=lambda after: sum(n * chance(after, c) for c, n in cards.items()))
    ]


def _fair_sample(view: View) -> Counter[Card]:
    """Evenly spaced in the sorted cards that may turn up, so that each rank has its share."""
    known = Counter(card for column in view.remembered for card in column)
    cards = list((Counter(view.unseen()) - known).elements())
    return Counter(cards[(2 * n + 1) * len(cards) // (2 * _CARDS)] for n in range(_CARDS))
