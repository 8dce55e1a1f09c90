"""The likeliest legal table, of all that the piles in a picture could be, and its doubts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from solver.formats.loaded import Loaded, Settings, assemble, game_of
from solver.formats.pictures.counts import Count, ways_to_count
from solver.formats.pictures.network import Floats
from solver.formats.pictures.pack import NAMES, Pack, margins, packs_for
from solver.formats.pictures.strips import CARD_WIDTH, Pile, Place
from solver.game.cards import RANK, RUN_LENGTH, UNKNOWN
from solver.game.errors import InputError, in_words, plural
from solver.game.games import GAMES, WIDTHS
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.sitting import Draft
from solver.game.view import Glimpse

Box: TypeAlias = tuple[int, int, int, int]  # left, top, width and height

# Costs:
_DOUBT = 3.5  # a rival reading that is no dearer than this is a doubt
_UNLIKE = 2.5  # so is a name that the pack forced on a card at this cost
_UNMARKED, _LEFT_OUT = 4.0, 7.0  # an empty column that shows no mark; a pile beside the table
_RUN_BY_DEALS_LEFT = 0.2, 0.5, 0.9, 1.4, 2.0, 3.0  # a finished run is rare early in a game
_UNSEEN_STOCK, _STRAY_PILE = 1.5, 3.0
_HOPELESS = 1.6  # for each card: this is no table
_RIVALS = 6
_FEWEST_FACES = 3


class Slot(NamedTuple):
    """A place in the row of columns, or beside it."""

    place: Place
    pile: Pile
    is_marked: bool


@dataclass(frozen=True, eq=False)
class Shape:
    """A table whose numbers of cards add up."""

    cost: float
    game: str
    first: int  # of the slots
    columns: tuple[Count, ...]
    stock: int
    finished: int

    @cached_property
    def costs(self) -> Floats:
        """Of each name for each face-up card."""
        return np.array([face.costs for column in self.columns for face in column.faces])


class Reading(NamedTuple):
    cost: float
    shape: Shape
    pack: Pack


@dataclass(frozen=True)
class Sight:
    slots: list[Slot]
    others: list[Pile]  # the stock and the finished runs, perhaps
    shapes: list[Shape]  # the cheapest first
    whole: Box | None = None  # the picture, if it had to be turned

    @property
    def columns(self) -> list[Slot]:
        return self.slots[self._best.shape.first :][: len(self._best.shape.columns)]

    @property
    def box(self) -> Box:
        """Of the picture, the part that shows the columns."""
        shape = self._best.shape
        first, *_, last = (slot.place for slot in self.columns)
        rows = max(face.row for column in shape.columns for face in column.faces)
        left, top = max(0, first.middle - 0.7 * first.width), max(0, first.top - 0.3 * first.width)
        size = last.middle + 0.7 * first.width - left, (rows / CARD_WIDTH + 1.2) * first.width
        return self.whole or (round(left), round(top), round(size[0]), round(size[1]))

    @property
    def cards(self) -> int:
        return sum(len(column.faces) for column in self._best.shape.columns)

    @property
    def cost(self) -> float:
        """Of how unlike the picture the reading is."""
        shape, pack = self._best.shape, self._best.pack
        return shape.cost + float(shape.costs[np.arange(len(pack.names)), pack.names].sum())

    @property
    def worth(self) -> float:
        """By which the columns are told from a row of finished runs."""
        return self.cards + sum(c.hidden for c in self._best.shape.columns) - self.cost

    @property
    def glimpse(self) -> Glimpse:
        """As the columns look, whether or not they add up: cards may be in flight."""
        _, columns = ways_to_count([slot.pile for slot in self.columns])[0]
        face_up = (
            tuple(dict(zip(NAMES, face.costs - face.costs.min(), strict=True)) for face in c.faces)
            for c in columns
        )
        return Glimpse(tuple(face_up), tuple(column.hidden for column in columns), is_exact=False)

    def draft(self, flags: Settings) -> tuple[Draft, list[str]]:
        """The table in the picture's own suits, and the settings that the picture leaves open."""
        best, *rivals = self._readings(flags) if flags != Settings() else self._usual
        rivals = [rival for rival in rivals if rival.cost < best.cost + _DOUBT]
        shape, pack = best.shape, best.pack
        names = (NAMES[name] for name in pack.names)
        position = Position(
            tuple(
                (UNKNOWN,) * c.hidden + tuple(islice(names, len(c.faces))) for c in shape.columns
            ),
            tuple(column.hidden for column in shape.columns),
            (UNKNOWN,) * shape.stock,
            flags.applied_to(Rules(len(set(pack.deck)))),
            shape.game,
            pack.removed,
        )
        if flags.removal is None and position.play() != position:  # a finished run has stayed
            position = replace(position, rules=replace(position.rules, removal="manual"))
        alike = [rival.pack for rival in rivals if rival.shape is shape]
        open_ = ["suits"] * any(len(set(other.deck)) != len(set(pack.deck)) for other in alike)
        open_ += ["removed"] * any(o.deck == pack.deck and o.removed != pack.removed for o in alike)
        return Draft(position, tuple(sorted(_doubts(best, rivals)))), open_

    def loaded(self, flags: Settings) -> Loaded:
        (position, doubtful), open_ = self.draft(flags)
        columns, hidden, removed = position.columns, position.hidden, position.removed or ()
        if "removed" in open_ and flags.removed is None:
            raise InputError(
                f"{in_words(len(removed))} of the runs must have left, but the picture does not "
                f"show of which suits: name them, as in --removed {''.join(removed)}"
            )
        stated = Settings(position.rules.suits, position.rules.removal, game=position.game)
        loaded = assemble(columns, hidden, position.stock, stated, flags, removed)
        heights = [len(column) for column in loaded.position.columns]
        doubtful = tuple((column, card) for column, card in doubtful if card <= heights[column - 1])
        notes = [f"the game has {plural(position.rules.suits, 'suit')}; or give --suits"]
        return replace(loaded, doubtful=doubtful, assumptions=tuple(notes * ("suits" in open_)))

    @property
    def _best(self) -> Reading:
        return self._usual[0]

    @cached_property
    def _usual(self) -> list[Reading]:
        return self._readings(Settings())

    def _readings(self, flags: Settings) -> list[Reading]:
        game = game_of(Settings(), flags)
        if not (shapes := [shape for shape in self.shapes if game in ("", shape.game)]):
            seen = GAMES[self.shapes[0].game].title
            raise InputError(f"the picture shows {seen}, not {GAMES[game].title}")
        shown = [pile.faces[0].suits for pile in self.others if _is_finished_run(pile)]
        readings = [
            Reading(shape.cost + pack.cost, shape, pack)
            for shape in shapes[:_RIVALS]
            if shape.cost < shapes[0].cost + 3 * _DOUBT
            for pack in packs_for(
                shape.costs, GAMES[shape.game].decks, shape.finished, shown, flags.suits
            )
        ]
        return sorted(readings, key=lambda reading: reading.cost)


def sighted(slots: list[Slot], others: list[Pile], middle: float) -> Sight | None:
    """None unless the piles could be a table. `middle` is the picture's."""
    shapes = sorted(_shapes(slots, others, middle), key=lambda shape: shape.cost)
    sight = Sight(slots, others, shapes) if shapes else None
    return sight if sight and sight.cost < _HOPELESS * sight.cards else None


def _is_finished_run(pile: Pile) -> bool:
    return bool(pile.faces) and pile.faces[0].ranks.argmin() in (0, RUN_LENGTH - 1)


def _windows(slots: list[Slot], middle: float) -> Iterator[tuple[float, int, list[Slot]]]:
    """Which slots are the columns: the cost, the first, and those."""
    faces = [sum(face.chance > 0.5 for face in slot.pile.faces) for slot in slots]
    for width in WIDTHS:
        for first in range(len(slots) - width + 1):
            own, outside = (
                slots[first : first + width],
                [*range(first), *range(first + width, len(slots))],
            )
            cost = sum(_LEFT_OUT * faces[n] + slots[n].is_marked for n in outside)
            cost += _UNMARKED * sum(not slot.is_marked and not slot.pile.faces for slot in own)
            aside = abs((own[0].place.middle + own[-1].place.middle) / 2 - middle)
            if sum(faces[first : first + width]) >= _FEWEST_FACES:
                yield cost + aside / (aside + own[0].place.width), first, own


def _shapes(slots: list[Slot], others: list[Pile], middle: float) -> Iterator[Shape]:
    windows = sorted(_windows(slots, middle), key=lambda window: window[0])
    has_stock = any(pile.backs > 0.5 and not pile.faces for pile in others)
    runs = sum(map(_is_finished_run, others))
    for base, first, own in (w for w in windows if w[0] < windows[0][0] + 3 * _UNMARKED):
        base -= min(windows[0][0], _UNMARKED * 4) * all(
            slot.pile.faces or not slot.is_marked for slot in own
        )
        for cost, columns in ways_to_count([slot.pile for slot in own]):
            for game, stock, finished in _games(columns):
                cost_of_runs = finished * _RUN_BY_DEALS_LEFT[-(-stock // len(columns))]
                unseen = _STRAY_PILE * (has_stock and not stock) + _STRAY_PILE * max(
                    0, runs - finished
                )
                unseen += _UNSEEN_STOCK * (bool(stock) and not has_stock)
                yield Shape(
                    base + cost + cost_of_runs + unseen, game, first, columns, stock, finished
                )


def _games(columns: tuple[Count, ...]) -> Iterator[tuple[str, int, int]]:
    """Each game that has such columns, with the stock and the finished runs that follow."""
    hidden = sorted(column.hidden for column in columns)
    cards = sum(hidden) + sum(len(column.faces) for column in columns)
    for name, game in GAMES.items():
        most = sorted((height - 1) * game.face_down for height in game.heights)
        if (
            game.width == len(columns)
            and all(map(int.__le__, hidden, most))
            and cards > sum(hidden)
        ):
            for stock in game.stock_sizes:
                finished, odd = divmod(game.decks * len(RANK) - cards - stock, RUN_LENGTH)
                if finished >= 0 and not odd:
                    yield name, stock, finished


def _doubts(best: Reading, rivals: list[Reading]) -> set[tuple[int, int]]:
    shape, pack, costs = best.shape, best.pack, best.shape.costs
    places = [
        (number, column.hidden + 1 + height)
        for number, column in enumerate(shape.columns, 1)
        for height in range(len(column.faces))
    ]
    forced = costs[np.arange(len(costs)), pack.names] - costs[:, pack.copies > 0].min(1)
    is_doubtful = (margins(costs, pack) < _DOUBT) | (forced > _UNLIKE)
    doubts = set()
    for rival in rivals:
        if rival.shape is shape:
            is_doubtful |= rival.pack.names != pack.names
        pairs = enumerate(zip(shape.columns, rival.shape.columns, strict=False), 1)
        doubts |= {
            (n, 0) for n, (a, b) in pairs if (a.hidden, len(a.faces)) != (b.hidden, len(b.faces))
        }
    doubts |= {(n, 0) for n, column in enumerate(shape.columns, 1) if column.cost > _UNLIKE}
    return doubts | {place for place, doubt in zip(places, is_doubtful, strict=True) if doubt}
