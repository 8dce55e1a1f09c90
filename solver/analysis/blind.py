"""A player who sees only what a person sees, and never takes a move back."""

import random
import time
from contextlib import closing
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from solver.analysis.decide import decide
from solver.deals import deal
from solver.game.errors import InputError
from solver.game.games import GAMES, SPIDER
from solver.game.limits import Limits, positive
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.view import View, view_of

if TYPE_CHECKING:
    from solver.engine.blind.planner import Planner, Style

DEFAULT_EFFORT = 5
MOST_EFFORT = 10
_PLAN_NODES = 1000  # times the square of the effort
_LAST_TRY_NODES = 30_000  # before giving up
_ENDGAME_NODES = 30_000  # times the effort
_VARIATION = 1000  # the noise that makes tries differ; a break costs about 2,000


class Playout(NamedTuple):
    """A game as it was played. The referee made every move."""

    position: Position
    won: bool
    moves: Line
    nodes: int
    seconds: float


def play_blind(
    position: Position,
    effort: int = DEFAULT_EFFORT,
    variation: int = 0,
    style: "Style | None" = None,
) -> Playout:
    """Play to a win or to giving up. Each `variation` above 0 varies the close choices."""
    from solver.engine.blind.planner import Planner

    warm_up_blind()
    start, now = time.perf_counter(), position.play()
    moves: Line = ()
    with closing(Planner(position.game, position.rules, style)) as planner:
        player = Player(planner, effort, variation)
        # Every plan turns a card, deals or wins, so there are at most fifty.
        while not now.won and (plan := player.plan(view_of(now))):
            now, moves = now.play(*plan), moves + plan
        return Playout(position, now.won, moves, player.nodes, time.perf_counter() - start)


def first_plan(view: View, effort: int) -> Line:
    from solver.engine.blind.planner import Planner

    warm_up_blind()
    with closing(Planner(view.game, view.rules)) as planner:
        return Player(planner, effort, 0).plan(view)


def checked_effort(effort: int) -> int:
    if positive(effort, "the effort") > MOST_EFFORT:
        raise InputError(f"the effort must be from 1 to {MOST_EFFORT}, not {effort}")
    return int(effort)


def check_has_hidden_cards(game: str) -> None:
    if not GAMES[game].face_down:
        raise InputError(f"nothing is hidden in {GAMES[game].title}, so there is no blind play")


@cache
def warm_up_blind() -> None:
    from solver.engine.blind.planner import Planner
    from solver.engine.warm_up import warm_up

    warm_up()
    position = deal(SPIDER, 0)
    with closing(Planner(SPIDER, position.rules)) as planner:
        planner.endings(view_of(position), 1)


class Player:
    """Its decisions depend on the view, the effort and the variation alone."""

    def __init__(self, planner: "Planner", effort: int, variation: int) -> None:
        self._planner, self._effort, self._variation = planner, effort, variation
        self._endgame_nodes = 0

    @property
    def nodes(self) -> int:
        return self._planner.nodes + self._endgame_nodes

    def plan(self, view: View) -> Line:
        """The moves up to the next turned card or deal, or to the win. No moves is giving up."""
        if not view.deals_left and not any(view.hidden):
            result = decide(view.with_cards([]), Limits(None, _ENDGAME_NODES * self._effort))
            self._endgame_nodes += result.nodes
            return result.moves
        budget, search = _PLAN_NODES * self._effort**2, self._planner.endings
        endings = search(view, budget) or search(view, budget + _LAST_TRY_NODES)
        if not endings:
            return ()
        if self._variation:
            chance = random.Random(f"{self._variation} {_as_seed(view)}")
            endings.sort(key=lambda ending: ending.score + chance.gauss(0, _VARIATION))
        return self._planner.moves(endings[0])


def _as_seed(view: View) -> str:
    """The text that seeds a try's noise. Changing it would change the tries in stored batches."""
    seen = ("face_up", "hidden", "deals_left", "finished", "rules")
    return f"View({', '.join(f'{name}={getattr(view, name)!r}' for name in seen)})"
