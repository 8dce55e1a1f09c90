"""From the odds of a plan to the chance that the blind player wins from there.

The network learned its odds from quicker play than the default effort's, so with four suits they
are a little low. A logistic regression on games at that effort corrects them: one for each of four
suits (which serves three too), two and one.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from solver.analysis.wilson import Z_95
from solver.game.games import GAMES
from solver.game.view import View

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")
_DOUBTFUL = 2.0  # with fewer suits, odds below these (88%) have a slope of their own


class Forecast(NamedTuple):
    """The network's odds for a plan, and what else their correction depends on."""

    game: str
    suits: int
    deals_left: int
    odds: float


class Calibration(NamedTuple):
    """As `bench.training.calibrate` writes it: a weight for each of the `predictors`."""

    games: int
    weights: list[float]
    covariances: list[list[float]]


class Chance(NamedTuple):
    share: float
    interval: tuple[float, float]  # 95%, of the share won from tables that are given this chance
    games: int  # on which the correction rests


@cache
def _fitted(suits: int) -> Calibration:
    return Calibration(**json.loads(CALIBRATION_FILE.read_text())[str(4 if suits > 2 else suits)])


def predictors(forecast: Forecast) -> list[float]:
    """Three for every game, three more for one deck, and with few suits one for doubt."""
    game, suits, deals_left, odds = forecast
    kinds = True, GAMES[game].decks == 1
    facts = [kind * fact for kind in kinds for fact in (1, odds, deals_left)]
    return facts + [min(0.0, odds - _DOUBTFUL)] * (suits <= 2)


def win_chance(view: View, odds: float | None) -> Chance:
    """With no `odds` the player gives up."""
    if odds is None:
        return Chance(0.0, (0.0, 0.0), _fitted(view.rules.suits).games)
    return corrected(Forecast(view.game, view.rules.suits, view.deals_left, odds))


def corrected(forecast: Forecast) -> Chance:
    (games, weights, covariances), facts = _fitted(forecast.suits), predictors(forecast)
    odds = _dot(weights, facts)
    margin = Z_95 * math.sqrt(_dot([_dot(row, facts) for row in covariances], facts))
    low, share, high = (chance_of(odds + side * margin) for side in (-1, 0, 1))
    return Chance(share, (low, high), games)


def chance_of(odds: float) -> float:
    """From the natural logarithm of the odds."""
    return (1 + math.tanh(odds / 2)) / 2


def _dot(first: list[float], second: list[float]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))
