"""The editor's table: from a position, to a position, and what is wrong with it."""

from dataclasses import replace

from solver.formats.loaded import Settings, assemble
from solver.game.cards import SUITS, UNKNOWN
from solver.game.doubts import Draft, spare_cards
from solver.game.errors import InputError
from solver.game.position import Position, as_shown, cards_of


def draft_of(position: Position) -> Draft:
    removed = (position.shown_suits[SUITS.index(suit)] for suit in position.removed or ())
    return Draft(replace(as_shown(position), removed=tuple(removed)))


def position_of(draft: Draft) -> Position:
    """Raises unless it is a table of its game."""
    own, rules = draft.position, draft.position.rules
    if not any(own.columns):
        raise InputError("the table has no cards yet")
    stated = Settings(rules.suits, rules.removal, rules.dealing, own.game)
    return assemble(
        own.columns, own.hidden, own.stock, stated, Settings(), own.removed or None
    ).position


def fault_of(draft: Draft) -> str:
    try:
        position_of(draft)
    except InputError as error:
        return str(error)
    return ""


def conflicts_in(draft: Draft) -> list[int]:
    """The numbers of the cards of which it has more than the pack."""
    spare, cards = spare_cards(draft.position), enumerate(cards_of(draft.position))
    return [number for number, card in cards if card != UNKNOWN and spare[card] < 0]
