"""The editor's table: from a position, to a position, and each change that a player can make.

To the editor the stock is one more column. A spot with card 0 is the end of its column.
"""

from collections.abc import Sequence
from dataclasses import replace

from solver.formats.loaded import Settings, assemble
from solver.game.cards import SUITS, UNKNOWN, Card
from solver.game.doubts import Draft, Spot, confirmed, settled
from solver.game.errors import InputError
from solver.game.games import GAMES
from solver.game.position import Position, as_shown, cards_of
from solver.game.rules import Rules

_MOST_ON_TABLE = 106  # the pack, and room to add a card before erasing another


def draft_of(position: Position) -> Draft:
    removed = (position.shown_suits[SUITS.index(suit)] for suit in position.removed or ())
    return Draft(replace(as_shown(position), removed=tuple(removed)))


def empty_draft(game: str, rules: Rules) -> Draft:
    width = GAMES[game].width
    return Draft(Position(((),) * width, (0,) * width, (), rules, game, ()), cursor=(1, 0))


def position_of(draft: Draft) -> Position:
    """Raises unless it is a table of its game."""
    own, rules = draft.position, draft.position.rules
    if not any(own.columns):
        raise InputError("the table has no cards yet")
    stated = Settings(rules.suits, rules.removal, rules.dealing, own.game)
    cards = own.columns, own.hidden, own.stock
    return assemble(*cards, stated, Settings(), own.removed or None).position


def piles_of(draft: Draft) -> list[tuple[Card, ...]]:
    return [*draft.position.columns, draft.position.stock]


def has_room(draft: Draft) -> bool:
    return sum(map(len, draft.position.columns)) < _MOST_ON_TABLE


def check_spot(draft: Draft, spot: Spot) -> None:
    piles = [(), *piles_of(draft)]
    if not (0 <= spot[0] < len(piles) and 0 <= spot[1] <= len(piles[spot[0]])):
        raise InputError(f"the table has no card {spot[1]} in column {spot[0]}")


def with_name(draft: Draft, spot: Spot, card: Card) -> Draft:
    """In one suit, a rank is enough."""
    (column, place), pile = spot, list(piles_of(draft)[spot[0] - 1])
    suit = next((other[1] for other in cards_of(draft.position) if other != UNKNOWN), "S")
    if not place:
        return with_inserted(draft, (column, len(pile) + 1), card.ljust(2, suit))
    pile[place - 1] = card.ljust(2, suit)
    return settled(confirmed(_with_pile(draft, column, pile), spot))


def with_inserted(draft: Draft, spot: Spot, card: Card = UNKNOWN, is_down: bool = False) -> Draft:
    """The new card is then at this spot. Among face-down cards it is one more."""
    (column, place), pile = spot, list(piles_of(draft)[spot[0] - 1])
    if not has_room(draft) or column > len(draft.position.columns):
        raise InputError("there is no room for another card there")
    pile.insert(place - 1, card)
    is_down |= place <= draft.position.hidden[column - 1]
    return _shifted(_with_pile(draft, column, pile, is_down), spot, 1)


def with_erased(draft: Draft, spot: Spot) -> Draft:
    column, pile = spot[0], list(piles_of(draft)[spot[0] - 1])
    if not pile or column > len(draft.position.columns):
        raise InputError("there is no card to erase there")
    del pile[(place := spot[1] or len(pile)) - 1]
    was_down = place <= draft.position.hidden[column - 1]
    draft = confirmed(_with_pile(draft, column, pile, -was_down), (column, place))
    boxes = {other: box for other, box in draft.boxes.items() if other != (column, place)}
    return _shifted(draft._replace(boxes=boxes), (column, place), -1)


def with_game(draft: Draft, game: str) -> Draft:
    """No card leaves the table: columns that the game lacks stay until they are emptied."""
    own = draft.position
    used = max((n for n, column in enumerate(own.columns, 1) if column), default=0)
    width = max(used, GAMES[game].width)
    columns, hidden = (*own.columns, *[()] * width)[:width], (*own.hidden, *[0] * width)[:width]
    return draft._replace(
        position=replace(own, game=game, columns=columns, hidden=hidden),
        doubtful=tuple(spot for spot in draft.doubtful if spot[0] <= width),
        boxes={spot: box for spot, box in draft.boxes.items() if spot[0] <= width},
    )


def with_stock_of(draft: Draft, size: int) -> Draft:
    """Its last cards stay as they are known."""
    stock = ((UNKNOWN,) * size + draft.position.stock)[-size:] if size else ()
    return draft._replace(position=replace(draft.position, stock=stock))


def _with_pile(draft: Draft, column: int, pile: Sequence[Card], more_hidden: int = 0) -> Draft:
    piles, hidden = piles_of(draft), [*draft.position.hidden, 0]
    piles[column - 1], hidden[column - 1] = tuple(pile), hidden[column - 1] + more_hidden
    columns, stock = tuple(piles[:-1]), piles[-1]
    position = replace(draft.position, columns=columns, hidden=tuple(hidden[:-1]), stock=stock)
    return draft._replace(position=position, refusal="")


def _shifted(draft: Draft, first: Spot, by: int) -> Draft:
    """What is known of a column's later cards moves with them. Its count is no longer in doubt."""

    def moved(spot: Spot) -> Spot:
        return spot[0], spot[1] + by * (spot[0] == first[0] and spot[1] >= first[1])

    return draft._replace(
        doubtful=tuple(moved(spot) for spot in draft.doubtful if spot != (first[0], 0)),
        likely={moved(spot): names for spot, names in draft.likely.items()},
        boxes={moved(spot): box for spot, box in draft.boxes.items()},
    )
