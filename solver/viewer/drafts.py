"""The editor's table: from a position, to a position, and what is wrong with it."""

from collections import Counter
from dataclasses import replace

from solver.formats.loaded import Settings, assemble
from solver.game.cards import SUITS, UNKNOWN
from solver.game.errors import InputError
from solver.game.games import GAMES
from solver.game.position import Position, as_shown, cards_of
from solver.game.sitting import Draft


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
    own = draft.position
    cards, runs = list(cards_of(own)), Counter(GAMES[own.game].runs(own.rules.suits))
    most = {suit: runs[suit] if own.rules.suits > 2 else runs["S"] for suit in SUITS}
    return [
        number
        for number, card in enumerate(cards)
        if card != UNKNOWN
        and cards.count(card) + (own.removed or ()).count(card[1]) > most[card[1]]
    ]
