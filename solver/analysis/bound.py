"""A length that no winning line can beat. `docs/lines.md` has the argument."""

from solver.game.cards import NEXT_IN_RUN
from solver.game.errors import plural
from solver.game.position import Position, deals_left


def lower_bound(position: Position) -> int:
    removal = position.rules.removal
    owed = deals_left(position)
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        for height, card in enumerate(column):
            if card[0] == "K":
                owed += (removal != "automatic") + (removal == "own-column" and height > 0)
            elif height <= hidden or NEXT_IN_RUN.get(column[height - 1]) != card:
                owed += 1
    return owed


def length_text(length: int, bound: int | None) -> str:
    text = f"winnable in {plural(length, 'move')}"
    if bound is None:
        return text
    return f"{text}, proved shortest" if bound == length else f"{text}; lower bound {bound}"
