"""The likeliest table that the piles in a picture could be, with its doubts and its fault."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from solver.formats.loaded import Loaded, Settings, assemble, game_of
from solver.formats.pictures import doubting, faults
from solver.formats.pictures.doubting import DOUBT, Reading
from solver.formats.pictures.pack import NAMES, packs_for
from solver.formats.pictures.pixels import Pixels
from solver.formats.pictures.shapes import (
    UNBALANCED,
    Shape,
    Slot,
    Surroundings,
    columns_in,
    shapes_of,
)
from solver.formats.pictures.strips import Place
from solver.game.cards import UNKNOWN
from solver.game.doubts import WHOLE_TABLE, Draft, UnfinishedTableError, rival_tables
from solver.game.errors import InputError, in_words
from solver.game.games import GAMES
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.view import Glimpse

_HOPELESS = 1.6  # a cost for each card: this is no table
_FEWEST_PILES = 5  # of a table that does not add up
_RIVALS = 6


class Read(NamedTuple):
    """A table in the picture's own suits, as far as it could be read."""

    draft: Draft
    unsure: dict[str, str]  # what to check besides the cards, by "game", "stock" and so on
    fault: str | None  # why it is no table of our games
    shape: Shape


@dataclass(frozen=True)
class Sight:
    slots: list[Slot]
    around: Surroundings
    shapes: list[Shape]  # the cheapest first
    pixels: Pixels | None = None  # those that were read, which are upright
    apart: tuple[Place, ...] = ()  # of the piles that are no columns

    @property
    def columns(self) -> list[Slot]:
        return self.slots[self._best.shape.first :][: len(self._best.shape.columns)]

    @property
    def adds_up(self) -> bool:
        return self._best.shape.adds_up

    @property
    def cards(self) -> int:
        """Those that are face up."""
        return len(self._best.shape.faces)

    @property
    def blurriness(self) -> float:
        """The mean cost of each card's likeliest rank."""
        return float(np.mean([face.ranks.min() for face in self._best.shape.faces]))

    @property
    def cost(self) -> float:
        """Of how unlike the picture the reading is."""
        return self._best.shape.cost + self._best.unlikeness

    @property
    def worth(self) -> float:
        """By which the columns are told from a row of finished runs."""
        return self._best.shape.cards - self.cost

    @property
    def is_plausible(self) -> bool:
        if self.adds_up:
            return self.cost < UNBALANCED / 2 + _HOPELESS * self.cards
        piles = sum(slot.has_cards and bool(slot.pile.sure_faces) for slot in self.slots)
        return piles >= _FEWEST_PILES and self.blurriness < _HOPELESS / 3

    @property
    def glimpse(self) -> Glimpse:
        """As the columns look, whether or not they add up: cards may be in flight."""
        first = self._best.shape.first
        columns = next(s for s in self.shapes if s.first == first and not s.adds_up).columns
        face_up = (
            tuple(dict(zip(NAMES, face.costs - face.costs.min(), strict=True)) for face in c.faces)
            for c in columns
        )
        return Glimpse(tuple(face_up), tuple(column.hidden for column in columns), is_exact=False)

    def read(self, flags: Settings) -> Read:
        best, *rivals = self._readings(flags) if flags != Settings() else self._usual
        rivals = [rival for rival in rivals if rival.cost < best.cost + DOUBT]
        slots = self.slots[best.shape.first :]
        fault = faults.fault_of(best, columns_in(self.slots), self.around, bool(flags.game))
        unsure = {} if fault else doubting.unsure_of(best, rivals, self.around, flags)
        likely = doubting.doubtful_cards(best, rivals)
        counts = doubting.doubtful_counts(best, rivals, slots)
        doubtful = tuple(sorted({*likely, *counts, *[WHOLE_TABLE] * bool(unsure)}))
        draft = Draft(_position(best, flags), doubtful, likely, (*unsure.values(),), fault or "")
        return Read(draft, unsure, fault, best.shape)

    def loaded(self, flags: Settings) -> Loaded:
        draft, unsure, fault, _ = self.read(flags)
        position, removed = draft.position, draft.position.removed or ()
        if fault:
            raise UnfinishedTableError(fault, draft)
        if "removed" in unsure:
            raise UnfinishedTableError(
                f"{in_words(len(removed))} of the runs must have left, but the picture does not "
                f"show of which suits: name them, as in --removed {''.join(removed)}",
                draft,
            )
        stated = Settings(position.rules.suits, position.rules.removal, game=position.game)

        def checked(table: Position) -> Loaded:
            return assemble(table.columns, table.hidden, table.stock, stated, flags, removed)

        loaded, rivals = checked(position), rival_tables(draft)
        heights = [0, *map(len, loaded.position.columns)]
        draft = draft._replace(doubtful=tuple(p for p in draft.doubtful if p[1] <= heights[p[0]]))
        return replace(
            loaded,
            draft=draft,
            assumptions=tuple(unsure.values()),
            rivals=rivals and tuple(checked(table).position for table in rivals),
        )

    @property
    def _best(self) -> Reading:
        return self._usual[0]

    @cached_property
    def _usual(self) -> list[Reading]:
        return self._readings(Settings())

    def _readings(self, flags: Settings) -> list[Reading]:
        shapes, game = self.shapes, game_of(Settings(), flags)
        if game and not (shapes := [s for s in shapes if s.game == game and s.adds_up]):
            if self.adds_up:
                seen = GAMES[self._best.shape.game].title
                raise InputError(f"the picture shows {seen}, not {GAMES[game].title}")
            shapes = self.shapes
        shown = [pile.sure_faces[0].suits for pile in self.around.runs]
        readings = [
            Reading(shape.cost + pack.cost, shape, pack)
            for shape in shapes[:_RIVALS]
            if shape is shapes[0] or (shape.adds_up and shape.cost < shapes[0].cost + 3 * DOUBT)
            for decks, finished in [_in_play(shape)]
            for pack in packs_for(shape.costs, decks, finished, shown, flags.suits)
        ]
        return sorted(readings, key=lambda reading: reading.cost)


def sighted(slots: list[Slot], around: Surroundings, middle: float) -> Sight | None:
    """None unless the piles could be a table. `middle` is the picture's."""
    shapes = shapes_of(slots, around, middle)
    sight = Sight(slots, around, shapes) if shapes else None
    return sight if sight and sight.is_plausible else None


def _in_play(shape: Shape) -> tuple[int, int]:
    """The decks, and the runs that have left them."""
    return (GAMES[shape.game].decks, shape.finished) if shape.adds_up else (2, 0)


def _position(reading: Reading, flags: Settings) -> Position:
    shape, pack = reading.shape, reading.pack
    names = (NAMES[name] for name in pack.names)
    # Where no face was made out on face-down cards, one stands in for it.
    columns = tuple(
        (UNKNOWN,) * (own.hidden + own.is_unread) + tuple(islice(names, len(own.faces)))
        for own in shape.columns
    )
    position = Position(
        columns,
        tuple(column.hidden for column in shape.columns),
        (UNKNOWN,) * shape.stock,
        flags.applied_to(Rules(len(set(pack.deck)))),
        shape.game,
        pack.removed,
    )
    if flags.removal is None and position.play() != position:  # a finished run has stayed
        return replace(position, rules=replace(position.rules, removal="manual"))
    return position
