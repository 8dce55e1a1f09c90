"""How hard a deal is for a person, and the moves to ask of one. `docs/banks.md` has the method.

A deal's *ease* is how far the players of a ladder get with it, on average, from 0 to 1. Its *grade*
says in which fifth of the game's winnable deals that lies.
"""

import json
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import fmean, median_high
from typing import NamedTuple

from solver.analysis.blind import play_blind
from solver.analysis.chances import has_cards_to_see
from solver.analysis.shorten import shortened
from solver.game.limits import Extra, unwatched
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import WINNABLE, Result

BOUNDARIES_FILE = Path(__file__).with_name("grades.json")
# Each player: the tables that it looks at, the most by which it misjudges one, and its games.
_LADDER = (1, 12, 64), (1, 3, 64), (6, 6, 32), (30, 4, 16), (150, 3, 8), (700, 2, 4)
_BLIND_EFFORTS = (2,) * 8 + (1, 3) * 4  # of the games that are tried for a fair par
_BLIND_WINS = 3


class Pars(NamedTuple):
    line: Line  # the shortest that is known
    fair: int | None  # the moves of a good player without hindsight, if that wins at all


def ease_of(position: Position, variation: int = 0) -> float:
    """Each `variation` has other random choices."""
    from solver.engine.ladder import Rung, progress_of

    shares = (
        progress_of(position, Rung(looks, slip), games, variation * len(_LADDER) + number)
        for number, (looks, slip, games) in enumerate(_LADDER)
    )
    return round(fmean(shares), 4)


def grade_of(position: Position, ease: float) -> int:
    boundaries = _boundaries()[position.game][str(position.rules.suits)]
    return 1 + sum(ease < boundary for boundary in boundaries)


def pars_of(position: Position, first: Line, shorten: Extra, memory: int) -> Pars:
    """`first` is the solver's first win, cleaned. Where every card is in sight that needs no
    hindsight, and is the good player's too."""
    wins = _blind_wins(position) if has_cards_to_see(position) else [first]
    best = Result(position, WINNABLE, min([first, *wins], key=len))
    line = shortened(best, shorten, memory, unwatched, repeatable=True).moves
    if not position.play(*line).won:
        raise RuntimeError("a fault in Cobweb: the line of a par does not win")
    return Pars(line, median_high(map(len, wins)) if wins else None)


def _blind_wins(position: Position) -> list[Line]:
    games = (play_blind(position, effort, n) for n, effort in enumerate(_BLIND_EFFORTS, 1))
    return list(islice((game.moves for game in games if game.won), _BLIND_WINS))


@cache
def _boundaries() -> dict[str, dict[str, list[float]]]:
    """By game and number of suits, as `bench.training.grades` writes them."""
    boundaries: dict[str, dict[str, list[float]]] = json.loads(BOUNDARIES_FILE.read_text())
    return boundaries
