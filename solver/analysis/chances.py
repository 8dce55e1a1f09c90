"""The blind player's chance of winning at a table, and after a move, from the cards in sight.

Everything here is a function of a `View`, so no card that lies out of sight can change it. A move
is judged *before* any card that it brings up is seen.
"""

from typing import NamedTuple

from solver.analysis.blind import LAST_TRY_NODES
from solver.analysis.calibration import win_chance
from solver.analysis.decide import decide
from solver.analysis.onward import after_shuffle
from solver.game.cards import UNKNOWN
from solver.game.games import GAMES
from solver.game.limits import Limits
from solver.game.moves import Deal, Line, Move
from solver.game.position import Position
from solver.game.result import UNDECIDED, WINNABLE
from solver.game.view import View, recalled_view

_NODES = 25_000
_ENDGAME_NODES = 30_000


class Prospect(NamedTuple):
    """The best that is found from a table."""

    chance: float
    plan: Line = ()  # up to the next new card, or to the win
    whole_line: Line = ()  # all that can be done before a deal, whatever cards turn up


def in_sight(position: Position) -> View:
    """Without any hidden card that happens to be known."""
    return recalled_view(position)._replace(remembered=())


def has_cards_to_see(position: Position) -> bool:
    return GAMES[position.game].face_down and (bool(position.stock) or any(position.hidden))


def is_shuffle(view: View, move: Move) -> bool:
    """Such a move can be taken straight back, so it changes no chance."""
    return after_shuffle(view.with_cards([UNKNOWN] * sum(view.hidden)), move) is not None


class Assessor:
    """For the views of one game. A prospect is None where every card is in sight and a brief search
    cannot decide."""

    def __init__(self, table: Position) -> None:
        from solver.engine.blind.planner import Planner
        from solver.engine.runtime.library import load_engine

        load_engine()
        self._planner = Planner(table.game, table.rules)
        self._dealer = Planner(table.game, table.rules)  # looks at one table alone
        self._prospects: dict[View, Prospect | None] = {}

    def at(self, view: View) -> Prospect | None:
        if view not in self._prospects:
            self._prospects[view] = _decided(view) if view.is_open else self._planned(view)
        return self._prospects[view]

    def after(self, view: View, move: Move) -> Prospect | None:
        if move == Deal():
            return Prospect(win_chance(view, self._dealer.endings(view, 1)[0].odds).share)
        return self.at(view if is_shuffle(view, move) else view.after((move,)))

    def close(self) -> None:
        self._planner.close()
        self._dealer.close()

    def _planned(self, view: View) -> Prospect:
        planner = self._planner
        if not (endings := planner.best_endings(view, _NODES, LAST_TRY_NODES)):
            return Prospect(0.0)
        best = endings[0]
        chance = win_chance(view, best.odds).share
        return Prospect(chance, planner.moves(best), planner.whole_line(best))


def _decided(view: View) -> Prospect | None:
    result = decide(view.with_cards([]), Limits(None, _ENDGAME_NODES))
    if result.verdict == UNDECIDED:
        return None
    return Prospect(float(result.verdict == WINNABLE), result.moves, result.moves)
