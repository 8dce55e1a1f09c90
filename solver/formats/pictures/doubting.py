"""What a person should check of a reading: cards, counts, and the table as a whole."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from solver.formats.loaded import Settings
from solver.formats.pictures.other_games import builds_upwards
from solver.formats.pictures.pack import NAMES, Pack, margins
from solver.formats.pictures.pixels import Floats
from solver.formats.pictures.shapes import Shape, Slot, Surroundings
from solver.game.cards import RUN_LENGTH, Card
from solver.game.doubts import Spot
from solver.game.errors import plural
from solver.game.games import GAMES

# Costs:
DOUBT = 3.5  # a rival reading that is no dearer than this is a doubt
_UNLIKE = 2.5  # so is a name or a count that costs so much more than the one that is seen
_POSSIBLE = 7.0  # a name within this of a doubtful card's own is offered for it
_RARE_SUITS = 3  # more often four, of which two look alike
_HABIT = 3  # cards of one rank
_KLONDIKE = [(down, 1) for down in range(7)]  # its columns' face-down and face-up cards


class Reading(NamedTuple):
    cost: float
    shape: Shape
    pack: Pack

    @property
    def unlikeness(self) -> float:
        """The cost of the names that the face-up cards are given. A table may hide its suits and
        be no worse read for that, so they count for little."""
        names = (divmod(name, RUN_LENGTH) for name in self.pack.names)
        pairs = zip(self.shape.faces, names, strict=True)
        return float(sum(face.ranks[rank] + face.suits[suit] / 4 for face, (suit, rank) in pairs))

    @property
    def forced(self) -> Floats:
        """How much less each face-up card looks like its name than like another of the pack's."""
        return self._lead_of_others(face.costs[None] for face in self.shape.faces)

    @property
    def disputed(self) -> Floats:
        """Likewise, in the view that likes the name least."""
        return self._lead_of_others(face.views for face in self.shape.faces)

    def _lead_of_others(self, views: Iterable[Floats]) -> Floats:
        """If several sixes all look like fives, that is how the deck draws a six, and no lead."""
        leads, mistakes = [], []
        for own, name in zip(views, self.pack.names, strict=True):
            lead = np.where(self.pack.copies > 0, own[:, [name]] - own, 0).max(0)
            leads.append(lead.max())
            mistakes.append((NAMES[name][0], NAMES[lead.argmax()][0]) if lead.max() > 1 else None)
        habits = {m for m, n in Counter(mistakes).items() if m and m[0] != m[1] and n >= _HABIT}
        return np.where([mistake in habits for mistake in mistakes], np.float32(0), leads)


def doubtful_cards(best: Reading, rivals: list[Reading]) -> dict[Spot, tuple[Card, ...]]:
    """Each with the names that it may have, its own first."""
    shape, pack = best.shape, best.pack
    spots = [
        (number, column.hidden + height + 1)
        for number, column in enumerate(shape.columns, 1)
        for height in range(len(column.faces))
    ]
    extra = margins(shape.costs, pack)
    is_doubtful = (extra.min(1) < DOUBT) | (np.maximum(best.forced, best.disputed) > _UNLIKE)
    for rival in (rival for rival in rivals if rival.shape is shape):
        if len(set(rival.pack.deck)) > 1 or len(set(pack.deck)) > 1:  # one suit is as another
            is_doubtful |= rival.pack.names != pack.names
    likely = {}
    for n in np.flatnonzero(is_doubtful):
        others = (name for name in np.argsort(extra[n]) if extra[n, name] < _POSSIBLE)
        likely[spots[n]] = tuple(NAMES[name] for name in (pack.names[n], *others))
    return likely


def doubtful_counts(best: Reading, rivals: list[Reading], slots: list[Slot]) -> set[Spot]:
    doubts = set()
    for number, (own, slot) in enumerate(zip(best.shape.columns, slots, strict=False), 1):
        theirs = (count for rival in rivals for count in rival.shape.columns[number - 1 : number])
        has_rival = any((c.hidden, len(c.faces)) != (own.hidden, len(own.faces)) for c in theirs)
        if has_rival or own.cost > _UNLIKE or own.is_unread or slot.pile.is_disputed(own.hidden):
            doubts.add((number, 0))
    return doubts


def unsure_of(
    best: Reading, rivals: list[Reading], around: Surroundings, flags: Settings
) -> dict[str, str]:
    """What is assumed of the table as a whole, by its subject. Each completes "Assuming that"."""
    shape, pack, unsure = best.shape, best.pack, {}
    alike, suits = [rival.pack for rival in rivals if rival.shape is shape], len(set(pack.deck))
    if doubt := not flags.game and _doubt_of_game(best, rivals, around):
        unsure["game"] = f"this is {GAMES[shape.game].title}{doubt}"
    if suits == _RARE_SUITS or any(len(set(other.deck)) != suits for other in alike):
        unsure["suits"] = f"the game has {plural(suits, 'suit')}, as far as can be seen"
    fits_stock = around.has_stock_of(shape.deals) or not GAMES[shape.game].stock
    if not fits_stock or any(rival.shape.stock != shape.stock for rival in rivals):
        unsure["stock"] = f"the stock has {plural(shape.deals, 'deal')} left, as the count implies"
    if flags.removed is None and shape.finished != around.finished:
        seen = f"the picture shows {around.finished or 'none'}"
        unsure["runs"] = (
            f"the count is right, by which {plural(shape.finished, 'run')} left; {seen}"
        )
    others = (other.removed for other in alike if other.deck == pack.deck)
    if flags.removed is None and suits > 1 and any(removed != pack.removed for removed in others):
        unsure["removed"] = f"the finished runs are {' '.join(pack.removed)}: it cannot be seen"
    return unsure


def _doubt_of_game(best: Reading, rivals: list[Reading], around: Surroundings) -> str:
    shape = best.shape
    if builds_upwards(shape.columns):
        return ", though its cards are built upwards, which Cobweb does not play"
    if sorted((column.hidden, len(column.faces)) for column in shape.columns) == _KLONDIKE:
        return ", and not Klondike, which is dealt alike"
    if around.face_up > len(around.runs):
        return ", though a face-up card lies beside the columns"
    other = next((rival.shape.game for rival in rivals if rival.shape.game != shape.game), None)
    return f", and not {GAMES[other].title}" if other else ""
