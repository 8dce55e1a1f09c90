"""A game as its player saw it: the chance after each move, the bad moves, and the bad luck.

A move changes the chance in two steps. The *cost* is what the choice gave away, before any new card
was seen. The *luck* is what those cards then added or took.
"""

from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from solver.analysis.chances import Assessor, Prospect, in_sight, is_shuffle
from solver.analysis.reasons import end_of, reason
from solver.game.cards import UNKNOWN, face, shown_as
from solver.game.errors import in_words, plural
from solver.game.limits import Progress, unwatched
from solver.game.moves import Deal, Line, Move
from solver.game.position import Position, along
from solver.game.view import View

_LEAST_COST = 0.04  # smaller ones are within what the search and the network miss
_LEAST_SETBACK = 0.1
_MOST_NAMED = 3
_DIGITS = 4


@dataclass(frozen=True)
class Mistake:
    """`move` counts from 1. `better` is played in its place, up to the next new card."""

    move: int
    cost: float
    better: Line
    why: str


@dataclass(frozen=True)
class Setback:
    """What the cards that a move brought up took from the chance."""

    move: int
    cost: float
    why: str


class Assessment(NamedTuple):
    """The costliest mistakes and setbacks come first."""

    chances: tuple[float, ...]
    mistakes: tuple[Mistake, ...]
    luck: float
    setbacks: tuple[Setback, ...]


def assessed(start: Position, moves: Line, progress: Progress = unwatched) -> Assessment:
    """The chance stays as it was where a search cannot decide an ending, and while a card that has
    come up has no name."""
    views = [in_sight(position) for position in along(start, moves)]
    mistakes, setbacks, luck = list[Mistake](), list[Setback](), 0.0
    with closing(Assessor(start)) as assessor:
        chances = [_chance(assessor.at(views[0]), 0.0)]
        for number, (move, (view, next_view)) in enumerate(
            zip(moves, pairwise(views), strict=True), 1
        ):
            if not view.is_named or is_shuffle(view, move):
                chances.append(chances[-1])
                continue
            if mistake := _mistake(assessor, view, move, number, start.shown_suits):
                mistakes.append(mistake)
            expected = _chance(assessor.after(view, move), chances[-1])
            seen = assessor.at(next_view) if next_view.is_named else None
            chances.append(_chance(seen, expected))
            luck += chances[-1] - expected
            if (cost := round(expected - chances[-1], _DIGITS)) >= _LEAST_SETBACK:
                why = _new_cards(view, move, next_view, start.shown_suits)
                setbacks.append(Setback(number, cost, why))
            progress("moves reviewed", number, len(moves))
    return Assessment(
        tuple(round(chance, _DIGITS) for chance in chances),
        tuple(sorted(mistakes, key=lambda own: -own.cost)[:_MOST_NAMED]),
        round(luck, _DIGITS),
        tuple(sorted(setbacks, key=lambda own: -own.cost)[:_MOST_NAMED]),
    )


def mistake_in(table: Position, move: Move, number: int) -> Mistake | None:
    if not (view := in_sight(table)).is_named:
        return None
    with closing(Assessor(table)) as assessor:
        return _mistake(assessor, view, move, number, table.shown_suits)


def percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def points(share: float) -> str:
    return plural(round(100 * abs(share)), "point")


def summary(mistakes: tuple[Mistake, ...], luck: float) -> tuple[str, str]:
    """Whether play or luck is to blame, and the figures."""
    cost = sum(mistake.cost for mistake in mistakes)
    cards = f"In all, the cards that came up {'cost' if luck < 0 else 'gave'} {points(luck)}."
    if not mistakes:
        is_unlucky = luck <= -_LEAST_SETBACK
        return "Bad luck, and no clear mistake." if is_unlucky else "No clear mistake.", cards
    blame = "More bad luck than bad play." if -luck > cost else "More bad play than bad luck."
    named = f"{in_words(len(mistakes)).capitalize()} move{'s' * (len(mistakes) > 1)}"
    return blame, f"{named} gave away {points(cost)}. {cards}"


def _chance(prospect: Prospect | None, otherwise: float) -> float:
    return prospect.chance if prospect else otherwise


def _mistake(
    assessor: Assessor, view: View, move: Move, number: int, shown_suits: str
) -> Mistake | None:
    best = assessor.at(view)
    if not best or best.plan[:1] == (move,) or not (then := assessor.after(view, move)):
        return None
    if (cost := round(best.chance - then.chance, _DIGITS)) < _LEAST_COST:
        return None
    if view.is_open:
        why = "With every card in sight, it wins for certain, and the move played cannot."
    elif move == Deal():
        gain = reason(view, end_of(view, best.whole_line), view, shown_suits)
        why = f"{gain.removesuffix('.')} before you deal."
    elif not then.chance:
        why = "It keeps the game going, and the move played leaves no way on."
    else:
        better, worse = end_of(view, best.whole_line), end_of(view, (move, *then.whole_line))
        why = reason(view, better, worse, shown_suits)
    return Mistake(number, cost, best.plan, why)


def _new_cards(view: View, move: Move, next_view: View, shown_suits: str) -> str:
    if move == Deal():
        return "The deal fell badly."
    pairs = zip(view.after((move,)).face_up, next_view.face_up, strict=True)
    cards = (face(shown_as(now[0], shown_suits)) for was, now in pairs if was == (UNKNOWN,))
    return f"The {' and the '.join(cards)} turned up."
