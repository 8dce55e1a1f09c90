"""A player who sees only what a person sees, and never takes a move back."""

import random
import time
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from solver.analysis.decide import decide
from solver.analysis.turning import best_to_turn
from solver.game.errors import InputError
from solver.game.games import GAMES
from solver.game.limits import DEFAULT_EFFORT, MOST_EFFORT, Limits, positive
from solver.game.moves import Deal, Line
from solver.game.position import Position
from solver.game.view import View, view_of

_PLAN_NODES = 1000  # times the square of the effort
LAST_TRY_NODES = 30_000  # before giving up
_ENDGAME_NODES = 30_000  # times the effort
_CARD_NODES = 16  # times the square of the effort, for each card sampled
_LEAST_EFFORT_TO_SAMPLE = 3
_NEARLY = 0.5  # a plan whose odds are no further behind is sampled
_SETTLED = 4  # with odds beyond these, 98% either way, none is
_VARIATION = 0.1  # the noise in the odds that makes tries differ: 2.5 points in an even game


class Playout(NamedTuple):
    """A game as it was played. The referee made every move."""

    position: Position
    won: bool
    moves: Line
    nodes: int
    seconds: float


class Plan(NamedTuple):
    """The moves up to the next turned card or deal, or to the win. No moves is giving up."""

    moves: Line
    odds: float | None = None  # the network's, where there are moves and cards are still unseen


def play_blind(position: Position, effort: int = DEFAULT_EFFORT, variation: int = 0) -> Playout:
    """Play to a win or to giving up. Each `variation` above 0 varies the close choices."""
    with closing(Player(position, effort, variation)) as player:
        start = time.perf_counter()
        moves = tuple(move for _, plan in player.play(position) for move in plan.moves)
        won = position.play(*moves).won
        return Playout(position, won, moves, player.nodes, time.perf_counter() - start)


def first_plan(view: View, effort: int) -> Plan:
    with closing(Player(view, effort)) as player:
        return player.plan(view)


def checked_effort(effort: int) -> int:
    if positive(effort, "the effort") > MOST_EFFORT:
        raise InputError(f"the effort must be from 1 to {MOST_EFFORT}, not {effort}")
    return int(effort)


def check_has_hidden_cards(game: str) -> None:
    if not GAMES[game].face_down:
        raise InputError(f"nothing is hidden in {GAMES[game].title}, so there is no blind play")


class Player:
    """Its decisions depend on the view, the effort and the variation alone."""

    def __init__(self, table: Position | View, effort: int, variation: int = 0) -> None:
        """It takes only the game and the rules from `table`."""
        from solver.engine.blind.planner import Planner
        from solver.engine.runtime.library import load_engine

        load_engine()
        self._planner, self._helper = (Planner(table.game, table.rules) for _ in range(2))
        self._samples = effort >= _LEAST_EFFORT_TO_SAMPLE and not variation
        self._effort, self._variation, self._endgame_nodes = effort, variation, 0

    @property
    def nodes(self) -> int:
        return self._planner.nodes + self._helper.nodes + self._endgame_nodes

    def play(self, position: Position) -> Iterator[tuple[View, Plan]]:
        """Every plan turns a card, deals or ends the game, so there are at most fifty."""
        position = position.play()
        while not position.won:
            view = view_of(position)
            yield view, (plan := self.plan(view))
            if not plan.moves:
                return
            position = position.play(*plan.moves)

    def plan(self, view: View) -> Plan:
        if view.is_open:
            result = decide(view.with_cards([]), Limits(None, _ENDGAME_NODES * self._effort))
            self._endgame_nodes += result.nodes
            return Plan(result.moves)
        endings = self._planner.best_endings(view, _PLAN_NODES * self._effort**2, LAST_TRY_NODES)
        if not endings:
            return Plan(())
        odds = endings[0].odds
        if self._variation:
            chance = random.Random(f"{self._variation} {view}")
            endings.sort(key=lambda ending: chance.gauss(-ending.odds, _VARIATION))
        moves = self._planner.moves(endings[0])
        if self._samples and abs(odds) < _SETTLED and moves[-1] != Deal():
            plans = (self._planner.moves(e) for e in endings if e.odds > odds - _NEARLY)
            turning = [plan for plan in plans if plan[-1] != Deal()]
            moves = best_to_turn(view, turning, self._helper, _CARD_NODES * self._effort**2)
        return Plan(moves, odds)

    def close(self) -> None:
        self._planner.close()
        self._helper.close()
