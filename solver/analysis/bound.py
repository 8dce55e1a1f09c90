"""A length that no winning line can beat. `docs/lines.md` has the argument."""

from collections import Counter
from itertools import chain

from solver.game.cards import NEXT_IN_RUN
from solver.game.errors import plural
from solver.game.moves import Line
from solver.game.position import Position, deals_left
from solver.game.score import windows_score

_BEFORE_IN_RUN = {child: parent for parent, child in NEXT_IN_RUN.items()}


def lower_bound(position: Position) -> int:
    removal, width = position.rules.removal, len(position.columns)
    owed = deals_left(position)
    free = Counter(chain(*position.columns) if position.stock else ())  # with no child in suit
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        for height, card in enumerate(column):
            if card[0] == "K":
                owed += (removal != "automatic") + (removal == "own-column" and height > 0)
            elif height <= hidden or _BEFORE_IN_RUN[card] != column[height - 1]:
                owed += 1
            else:
                free[_BEFORE_IN_RUN[card]] -= 1
    for start in range(0, len(position.stock), width):
        for card in (cards := position.stock[start : start + width]):
            if card[0] == "K":
                owed += removal != "automatic"
            elif free[_BEFORE_IN_RUN[card]]:
                free[_BEFORE_IN_RUN[card]] -= 1
            else:
                owed += 1
        free.update(cards)
    return owed


def length_text(position: Position, line: Line, bound: int | None) -> str:
    text = f"winnable in {plural(len(line), 'move')}"
    if bound is not None:
        text += ", proved shortest" if bound == len(line) else f"; lower bound {bound}"
    score = windows_score(position, line)
    return text if score is None else f"{text}; Windows score {score:,}"
