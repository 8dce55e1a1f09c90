"""Which cards of a typed table lie face down, when it may or may not mark them."""

from itertools import takewhile

from solver.formats.typed.layout import Columns
from solver.formats.typed.text_lines import Cell
from solver.game.cards import UNKNOWN
from solver.game.errors import InputError
from solver.game.games import Game

_HOW_TO_SAY = 'put brackets round face-down cards, or say "Rules: face up" or --face-up'


def hidden_counts(columns: Columns, stock: int, game: Game, face_up: bool) -> tuple[list[int], str]:
    """The face-down cards of each column, and what had to be assumed about them, if anything."""
    marked = [_marked(column, game) for column in columns]
    if face_up or not game.face_down or any(cell.face_down for c in columns for cell in c):
        return marked, ""
    if (lower := _in_lower_case(columns)) and any(lower):
        return lower, f"the cards in lower case lie face down; if not, {_HOW_TO_SAY}"
    heights = [len(column) for column in columns]
    if sorted(heights) == sorted(game.heights) and stock == game.stock:
        opening = [height - 1 for height in heights]
        fresh = f"this is a fresh deal, with only the last cards face up; if not, {_HOW_TO_SAY}"
        return opening, "" if opening == marked else fresh
    if any(marked) or max(heights) < 2:
        return marked, ""
    return marked, f"every card is face up, since none is marked; to settle that, {_HOW_TO_SAY}"


def _marked(column: list[Cell], game: Game) -> int:
    """Unknown cards at the start of a column need no mark, where the game has any face down."""
    down = takewhile(lambda c: c.face_down or (game.face_down and c.name == UNKNOWN), column)
    count = len(list(down))
    for cell in column[count:]:
        if cell.face_down:
            raise InputError(
                f"line {cell.line}: {cell.text} is face down on a face-up card: "
                "write each column from its covered card to its playable one"
            )
    return count


def _in_lower_case(columns: Columns) -> list[int] | None:
    """The counts, if each column is cards in lower case and then some in upper case."""
    counts = []
    for column in columns:
        down = [cell.text.islower() or cell.name == UNKNOWN for cell in column]
        if column and (down != sorted(down, reverse=True) or not column[-1].text.isupper()):
            return None
        counts.append(sum(down))
    return counts if any(cell.text.islower() for column in columns for cell in column) else None
