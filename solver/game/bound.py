"""A length that no line to a goal can beat. `docs/lines.md` has the argument."""

from collections import Counter
from itertools import chain, pairwise

from solver.game.cards import NEXT_IN_RUN, RUN_LENGTH, SUITS, Card, whole_run
from solver.game.errors import plural
from solver.game.goal import WIN, Goal, cards_in_play
from solver.game.moves import Line
from solver.game.position import Position, deals_left
from solver.game.score import windows_score
from solver.game.table import Table

_BEFORE_IN_RUN = {child: parent for parent, child in NEXT_IN_RUN.items()}


def lower_bound(position: Position, goal: Goal = WIN) -> int:
    return moves_owed(position, goal.cards_kept(position))


def moves_owed(table: Position | Table, cards_kept: int) -> int:
    """Until no more than so many cards are in play."""
    if not cards_kept:
        return _owed_for_win(table)
    runs = max(0, cards_in_play(table) - cards_kept) // RUN_LENGTH
    width, joined = len(table.columns), _joined_cards(table)
    owed = [_missing_joins(joined, runs)]
    for deals, first in enumerate(range(0, len(table.stock), width), 1):
        joined.update(table.stock[first : first + width])
        owed.append(deals + _missing_joins(joined, runs))
    return min(owed) + runs * (table.rules.removal != "automatic")


def _joined_cards(table: Position | Table) -> Counter[Card]:
    """Those that lie on a face-up parent of their own suit."""
    face_up = (column[hidden:] for column, hidden in zip(table.columns, table.hidden, strict=True))
    pairs = chain.from_iterable(map(pairwise, face_up))
    return Counter(card for parent, card in pairs if NEXT_IN_RUN.get(parent) == card)


def _missing_joins(joined: Counter[Card], runs: int) -> int:
    """The fewest that so many runs lack, whichever suits they are of."""
    lacks = (
        sum(joined[card] <= earlier for card in whole_run(suit)[1:])
        for suit in SUITS
        for earlier in range(runs)
    )
    return sum(sorted(lacks)[:runs])


def _owed_for_win(position: Position | Table) -> int:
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


def length_text(position: Position, line: Line, bound: int | None, goal: Goal = WIN) -> str:
    aim = "winnable" if goal.runs is None else f"{plural(goal.runs, 'run')} can be finished"
    text = f"{aim} in {plural(len(line), 'move')}"
    if bound is not None:
        text += ", proved shortest" if bound == len(line) else f"; lower bound {bound}"
    score = windows_score(position, line)
    return text if score is None else f"{text}; Windows score {score:,}"
