"""What is wrong with the editor's table, in words that say what to do."""

from solver.coach.drafts import position_of
from solver.coach.wording import sentence
from solver.formats.loaded import stock_for
from solver.game.cards import RANK, RUN_LENGTH, UNKNOWN, face
from solver.game.doubts import Draft, spare_cards
from solver.game.errors import InputError, in_words
from solver.game.games import GAMES
from solver.game.position import cards_of

_FEW = 6  # cards. With more missing, the player is still entering them.


def fault_of(draft: Draft) -> str:
    """Empty if it is a table of its game."""
    try:
        position_of(draft)
    except InputError as error:
        return _plainly(draft) or sentence(str(error))
    return ""


def conflicts_in(draft: Draft) -> list[int]:
    """The numbers of the cards of which it has more than the pack."""
    spare, cards = spare_cards(draft.position), enumerate(cards_of(draft.position))
    return [number for number, card in cards if card != UNKNOWN and spare[card] < 0]


def fitting_stock(draft: Draft) -> int | None:
    """Another size of stock, with which the cards would add up."""
    own = draft.position
    on_table = sum(map(len, own.columns))
    size = stock_for(on_table, len(own.columns), own.game)
    is_whole = (on_table + size) % RUN_LENGTH == 0
    return size if is_whole and any(own.columns) and size != len(own.stock) else None


def _plainly(draft: Draft) -> str:
    own, game = draft.position, GAMES[draft.position.game]
    cards, finished = [*cards_of(own)], len(own.removed or ())
    missing = game.decks * len(RANK) - len(cards) - RUN_LENGTH * finished
    if len(own.columns) != game.width:
        return f"{game.title} has {game.width} columns: choose another game in the menu."
    if own.stock and not game.stock:
        return f"{game.title} has no stock: take it away in the menu, or choose another game."
    if conflicts := conflicts_in(draft):
        name = face(cards[conflicts[0]])
        return f"There is a {name} too many: tap the marked card that is wrong, or check the suits."
    if missing < 0:
        return f"{_cards_are(-missing)} too many: tap one and Erase it, or check the menu."
    if missing > _FEW:
        return f"{missing} cards are missing: add them, or give the deals and runs in the menu."
    if missing:
        them = "it" if missing == 1 else "them"
        return f"{_cards_are(missing)} missing: tap a column's number, and add {them}."
    return ""


def _cards_are(count: int) -> str:
    return f"{in_words(count).capitalize()} {'card is' if count == 1 else 'cards are'}"
