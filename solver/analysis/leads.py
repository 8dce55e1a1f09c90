"""Ways to the next new card from a table of which some hidden cards are known.

A *guess* is the table with its unseen cards placed at random. A *lead* is a line that ends as soon
as it shows a new card. The blind player gives one lead, and so does each guess that is solved.
"""

import math
import random
from statistics import fmean
from typing import NamedTuple

from solver.analysis.blind import first_plan
from solver.analysis.decide import decide
from solver.analysis.placements import filled
from solver.game.cards import UNKNOWN
from solver.game.deck import unseen_cards
from solver.game.limits import Limits
from solver.game.moves import Line
from solver.game.position import Position, lay_out
from solver.game.result import WINNABLE
from solver.game.view import recalled_view

NODES = 4000  # for each guess
_GUESSES = 4
_EFFORT = 2
# Costs, in moves:
_LOST_GUESS = 350
_EACH_DOUBLING = 2  # of the nodes that a guess takes, since a narrow win is easily missed
_BORROWED = 5  # a lead that was made for one guess may lean on its cards
_BORROWED_FOR_GOOD = 40  # which is worse if it cannot be taken back


class Lead(NamedTuple):
    cost: float  # an estimate of the moves to the win, its own included
    share: float  # of the guesses, those that are won after it
    moves: Line


def best_lead(position: Position, undo: bool, nodes: int = NODES) -> Lead | None:
    """Leads are judged on the same guesses, and not on those that they came from."""
    results = (decide(guess, Limits(None, nodes)) for guess in guesses(position, seed=1))
    lines = (until_new_card(position, result.moves) for result in results)
    surcharges = dict.fromkeys(lines, _BORROWED if undo else _BORROWED_FOR_GOOD)
    surcharges[blind_lead(position)] = 0
    leads = (_judged(position, line, nodes, cost) for line, cost in surcharges.items() if line)
    return min(leads, key=lambda lead: lead.cost, default=None)


def blind_lead(position: Position, effort: int = _EFFORT) -> Line:
    """The blind player's plans, through any deals that are known. Empty if it gives up."""
    line: Line = ()
    while plan := first_plan(recalled_view(position), effort).moves:
        position, line = position.play(*plan), line + plan
        if position.won or any(column[-1:] == (UNKNOWN,) for column in position.columns):
            return line
    return ()


def until_new_card(position: Position, line: Line) -> Line:
    table = lay_out(position)
    for length, move in enumerate(line, 1):
        table.play(move)
        if any(column[-1:] == [UNKNOWN] for column in table.columns):
            return line[:length]
    return line


def remembers_cards(position: Position) -> bool:
    """Whether any card that is out of sight is known."""
    pairs = zip(position.columns, position.hidden, strict=True)
    piles = (position.stock, *(column[:hidden] for column, hidden in pairs))
    return any(card != UNKNOWN for pile in piles for card in pile)


def guesses(position: Position, seed: int) -> list[Position]:
    unseen, chance = unseen_cards(position), random.Random(seed)
    orders = dict.fromkeys(tuple(chance.sample(unseen, len(unseen))) for _ in range(_GUESSES))
    return [filled(position, order) for order in orders]


def _judged(position: Position, line: Line, nodes: int, surcharge: int) -> Lead:
    tables = (guess.play(*line) for guess in guesses(position, seed=0))
    results = [decide(table, Limits(None, nodes), shorten=None) for table in tables]
    wins = [result for result in results if result.verdict == WINNABLE]
    costs = [len(win.moves) + _EACH_DOUBLING * math.log2(win.nodes + 1) for win in wins]
    costs += [_LOST_GUESS] * (len(results) - len(wins))
    return Lead(surcharge + len(line) + fmean(costs), len(wins) / len(results), line)
