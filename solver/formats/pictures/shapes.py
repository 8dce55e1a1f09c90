"""The *shapes* that a row of piles may have: which piles are the columns, how many cards each
holds, and what stock and finished runs then make up the pack.

One card too many can always be made to add up, by taking away four deals and inventing three
finished runs. So a shape pays for each way in which it differs from what the picture shows, and
the shape *as seen*, which need not add up, competes with the others.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from solver.formats.pictures.counts import Count, Way, ways_to_count
from solver.formats.pictures.neighbours import costs_in_company
from solver.formats.pictures.other_games import stray_breaks
from solver.formats.pictures.piles import Face, Pile
from solver.formats.pictures.pixels import Floats
from solver.formats.pictures.strips import Place
from solver.game.cards import RANK, RUN_LENGTH
from solver.game.games import GAMES, WIDTHS, Game, usual_game

# Costs:
UNBALANCED = 11.0  # the cards do not add up
_UNMARKED, _LEFT_OUT = 4.0, 7.0  # an empty column that shows no mark; a card beside the table
_RUN_BY_DEALS_LEFT = 0.2, 0.5, 0.9, 1.4, 2.0, 3.0  # a finished run is rare early in a game
_UNSEEN_RUN, _STRAY_PILE, _UNSEEN_STOCK = 1.0, 3.0, 1.5
_OTHER_FAN, _SPARE_IN_FAN = 4.0, 1.5  # some apps draw one pile more than there are deals
_STRAY_BREAK, _MOST_FOR_BREAKS = 3.0, 6.0
_DEEPER_DEAL = 2.0  # more cards face down than the usual deal has
_FRESH = 2.0  # in favour of an opening, which many pictures show
_NO_RUN = 5.0  # beyond this cost, a card is surely no king or ace
_FEWEST_FACES = 3


class Slot(NamedTuple):
    """A place in the row of columns, or beside it."""

    place: Place
    pile: Pile
    is_marked: bool  # by the finder, as a pile or as an empty place
    has_cards: bool  # by the finder


class Surroundings(NamedTuple):
    """The piles that are no columns."""

    piles: Sequence[Pile]

    @property
    def stock(self) -> int:
        """How many piles it shows. One may stand for any number of deals."""
        return max((pile.fan for pile in self.piles if not pile.is_face_up), default=0)

    def has_stock_of(self, deals: int) -> bool:
        """Whether that fits. A pile of which only the finder is sure may be an empty place."""
        if deals:
            return self.stock in (1, deals)
        return all(p.is_face_up or (p.fan == 1 and not p.shows_cards) for p in self.piles)

    @property
    def runs(self) -> list[Pile]:
        """Those that show a king or an ace."""
        tops = (pile for pile in self.piles if pile.is_face_up)
        return [pile for pile in tops if pile.sure_faces[0].ranks[[0, -1]].min() < _NO_RUN]

    @property
    def finished(self) -> int:
        return max([len(self.runs), *(pile.fan for pile in self.runs)])

    @property
    def face_up(self) -> int:
        return sum(pile.is_face_up for pile in self.piles)


@dataclass(frozen=True, eq=False)
class Shape:
    cost: float
    game: str
    first: int  # of the slots
    columns: tuple[Count, ...]
    stock: int
    finished: int
    adds_up: bool = True

    @property
    def deals(self) -> int:
        return -(-self.stock // len(self.columns))

    @property
    def cards(self) -> int:
        return sum(column.hidden + len(column.faces) for column in self.columns)

    @property
    def faces(self) -> list[Face]:
        return [face for column in self.columns for face in column.faces]

    @cached_property
    def costs(self) -> Floats:
        """Of each name for each face-up card, given its neighbours."""
        return costs_in_company([column.faces for column in self.columns])


def shapes_of(slots: list[Slot], around: Surroundings, middle: float) -> list[Shape]:
    """The cheapest first. `middle` is the picture's."""
    windows, shapes = sorted(_windows(slots, middle), key=lambda window: window[0]), []
    for base, first, own in (w for w in windows if w[0] < windows[0][0] + 3 * _UNMARKED):
        # An app that marks no empty place need not be blamed for each.
        if all(slot.pile.faces or not slot.is_marked for slot in own):
            base -= min(windows[0][0], _UNMARKED * 4)
        ways = _ways(own)
        for cost, columns in ways:
            for game, stock, finished in _games(columns):
                own_cost = _oddness(columns, GAMES[game], stock, finished, around)
                shapes.append(Shape(base + cost + own_cost, game, first, columns, stock, finished))
        shapes.append(_as_seen(base + ways[0][0] + UNBALANCED, first, ways[0][1], around))
    shapes = [shape for shape in shapes if 0 < len(shape.faces) <= 2 * len(RANK)]
    return sorted(shapes, key=lambda shape: shape.cost)


def columns_in(slots: list[Slot]) -> tuple[Count, ...]:
    """From the first slot that shows anything to the last, however many those are."""
    for _ in range(2):
        slots = list(dropwhile(lambda slot: not (slot.is_marked or slot.pile.faces), slots))[::-1]
    return _ways(slots)[0][1]


def _ways(slots: list[Slot]) -> list[Way]:
    return ways_to_count([slot.pile for slot in slots], [slot.has_cards for slot in slots])


def _windows(slots: list[Slot], middle: float) -> Iterator[tuple[float, int, list[Slot]]]:
    """Which slots are the columns: the cost, the first, and those."""
    faces = [len(slot.pile.sure_faces) for slot in slots]
    for width in WIDTHS:
        for first in range(len(slots) - width + 1):
            own, outside = slots[first:][:width], [*range(first), *range(first + width, len(slots))]
            cost = sum(_LEFT_OUT * faces[n] + slots[n].is_marked for n in outside)
            cost += _UNMARKED * sum(not slot.is_marked and not slot.pile.faces for slot in own)
            aside = abs((own[0].place.middle + own[-1].place.middle) / 2 - middle)
            if sum(faces[first : first + width]) >= _FEWEST_FACES:
                yield cost + aside / (aside + own[0].place.width), first, own


def _games(columns: tuple[Count, ...]) -> Iterator[tuple[str, int, int]]:
    """Each game that has such columns, with the stock and the finished runs that follow."""
    hidden = sum(column.hidden for column in columns)
    cards = hidden + sum(len(column.faces) for column in columns)
    for name, game in () if any(column.is_unread for column in columns) else GAMES.items():
        if game.width == len(columns) and (game.face_down or not hidden):
            for stock in game.stock_sizes:
                finished, odd = divmod(game.decks * len(RANK) - cards - stock, RUN_LENGTH)
                if finished >= 0 and not odd:
                    yield name, stock, finished


def _oddness(
    columns: tuple[Count, ...], game: Game, stock: int, finished: int, around: Surroundings
) -> float:
    """The cost of all that speaks against a shape, apart from its columns' counts."""
    deals, hidden = -(-stock // game.width), sorted(column.hidden for column in columns)
    cost = finished * _RUN_BY_DEALS_LEFT[deals] + _stock_cost(deals, around.stock)
    unseen = finished - around.finished
    cost += _UNSEEN_RUN * min(unseen, 4) if unseen > 0 else _STRAY_PILE * min(-unseen, 2)
    cost += _DEEPER_DEAL * math.sqrt(sum(map(int.__ge__, hidden, sorted(game.heights))))
    heights = sorted(column.hidden + len(column.faces) for column in columns)
    cost -= _FRESH * (stock == game.stock and heights == sorted(game.heights))
    # A deal turns up the last card of each column, and hides no more than it deals.
    cost += UNBALANCED * (sum(hidden) > sum(game.heights) - game.width)
    return cost + min(_MOST_FOR_BREAKS, _STRAY_BREAK * stray_breaks(columns, game, stock))


def _stock_cost(deals: int, piles: int) -> float:
    if piles > 1:
        return {0: 0, 1: _SPARE_IN_FAN}.get(piles - deals, _OTHER_FAN)
    return 0 if bool(deals) == bool(piles) else _STRAY_PILE if piles else _UNSEEN_STOCK


def _as_seen(cost: float, first: int, columns: tuple[Count, ...], around: Surroundings) -> Shape:
    """With the stock that comes nearest to making up the pack."""
    name, cards = usual_game(len(columns), 0), sum(c.hidden + len(c.faces) for c in columns)
    game = GAMES[name]
    left = game.decks * len(RANK) - cards - RUN_LENGTH * around.finished
    stock = min(game.stock_sizes, key=lambda size: abs(size - left))
    return Shape(cost, name, first, columns, stock, around.finished, adds_up=False)
