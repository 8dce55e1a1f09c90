"""A table that may have been misread, and what would settle it.

If two black sevens hide their suits, and the pack has one 7♠ and one 7♣ left for them, then naming
either settles the other.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from solver.game.cards import RANK, Card
from solver.game.errors import InputError
from solver.game.games import GAMES
from solver.game.places import with_card
from solver.game.position import Position, cards_of

# A column and a card of it, both from 1. Card 0 stands for the column's number of cards.
Spot: TypeAlias = tuple[int, int]
Box: TypeAlias = tuple[int, int, int, int]  # its left, top, width and height
WHOLE_TABLE: Spot = 0, 0  # its game, its stock or its finished runs

_MOST_RIVALS = 16
_MOST_DOUBTS = 12


class Draft(NamedTuple):
    """A table as it was read or is being edited, in the player's own suits. Its cards need not make
    up the pack."""

    position: Position
    doubtful: tuple[Spot, ...] = ()
    likely: Mapping[Spot, tuple[Card, ...]] = MappingProxyType({})  # names for a doubtful card
    assumed: tuple[str, ...] = ()  # what the doubt of the whole table is about
    refusal: str = ""  # why the picture's reader took it for no table of ours, until it is changed
    picture: str = ""  # the name of the `Cutout` that it was read from
    boxes: Mapping[Spot, Box] = MappingProxyType({})  # where that shows each card and column
    cursor: Spot | None = None  # what the player is editing; None while they are led through doubts


class Cutout(NamedTuple):
    """The part of a picture that shows the cards, upright."""

    name: str
    png: str  # in Base64
    box: Box  # in the same measure as a draft's


class UnfinishedTableError(InputError):
    """A picture gives no legal table, but a `draft` that a player could mend."""

    def __init__(self, cause: str, draft: Draft) -> None:
        super().__init__(f"{cause}. To see what was read, and mend it: cobweb coach --page")
        self.cause, self.draft = cause, draft


def number_at(position: Position, spot: Spot) -> int:
    """A card's place among all of the position's, from 0."""
    return sum(map(len, position.columns[: spot[0] - 1])) + spot[1] - 1


def spare_cards(position: Position) -> Counter[Card]:
    """How many more of each card the pack may have than the table does."""
    runs = Counter(GAMES[position.game].runs(position.rules.suits))
    copies = Counter({card: runs[card[1] if position.rules.suits > 2 else "S"] for card in RANK})
    copies.subtract(card for suit in position.removed or () for card in RANK if card[1] == suit)
    copies.subtract(cards_of(position))
    return copies


def settled(draft: Draft) -> Draft:
    """Without the doubts for which the other cards now leave only one name."""
    room = _room(draft)
    for spot, names in draft.likely.items():
        if (left := tuple(name for name in names if room[name] > 0)) and left != names:
            position = with_card(draft.position, number_at(draft.position, spot), left[0])
            draft = draft._replace(position=position, likely={**draft.likely, spot: left})
            return settled(draft if len(left) > 1 else confirmed(draft, spot))
    return draft


def to_check(draft: Draft) -> list[Spot]:
    """Few doubts which, if they were read rightly, settle all the others."""
    spots = []
    while draft.doubtful:
        afters = {spot: settled(confirmed(draft, spot)) for spot in draft.doubtful[:_MOST_DOUBTS]}
        spots.append(min(afters, key=lambda spot: len(afters[spot].doubtful)))
        draft = afters[spots[-1]]
    return sorted(spots)


def rival_tables(draft: Draft) -> tuple[Position, ...] | None:
    """Every other table that the doubts allow. None if they cannot all be listed."""
    is_listed = all(len(draft.likely.get(spot, ())) > 1 for spot in draft.doubtful)
    if not is_listed or len(draft.doubtful) > _MOST_DOUBTS:
        return None
    tables = _namings(draft.position, list(draft.likely.items()), _room(draft))
    rivals = tuple(islice((t for t in tables if t != draft.position), _MOST_RIVALS + 1))
    return rivals if len(rivals) <= _MOST_RIVALS and bool(rivals) == bool(draft.doubtful) else None


def confirmed(draft: Draft, spot: Spot) -> Draft:
    doubtful = tuple(other for other in draft.doubtful if other != spot)
    likely = {other: names for other, names in draft.likely.items() if other != spot}
    return draft._replace(doubtful=doubtful, likely=likely)


def _room(draft: Draft) -> Counter[Card]:
    """The cards that those in no doubt leave over."""
    room = spare_cards(draft.position)
    room.update(draft.position.columns[column - 1][card - 1] for column, card in draft.likely)
    return room


def _namings(
    position: Position, open_: list[tuple[Spot, tuple[Card, ...]]], room: Counter[Card]
) -> Iterator[Position]:
    if not open_:
        yield position
        return
    (spot, names), *rest = open_
    for name in (name for name in names if room[name] > 0):
        named = with_card(position, number_at(position, spot), name)
        yield from _namings(named, rest, room - Counter([name]))
