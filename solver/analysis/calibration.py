"""From the odds of a plan to the chance that the blind player wins from there.

The network learned its odds from quicker play than the default effort's, so they are a little
low. A logistic regression on games at that effort corrects them.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from solver.game.games import GAMES
from solver.game.view import View

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")
_Z = 1.96


class Calibration(NamedTuple):
    """As `bench.calibrate --fit` writes it: a weight for each of the `predictors`."""

    games: int
    weights: list[float]
    covariances: list[list[float]]


class Chance(NamedTuple):
    share: float
    interval: tuple[float, float]  # 95%, of the share won from tables that are given this chance
    games: int  # on which the correction rests


@cache
def _fitted() -> Calibration:
    return Calibration(**json.loads(CALIBRATION_FILE.read_text()))


def predictors(view: View, odds: float) -> list[float]:
    suits = view.rules.suits
    return [1, odds, view.deals_left, suits == 2, suits == 1, GAMES[view.game].decks == 1]


def win_chance(view: View, odds: float | None) -> Chance:
    """With no `odds` the player gives up."""
    games, weights, covariances = _fitted()
    if odds is None:
        return Chance(0.0, (0.0, 0.0), games)
    facts = predictors(view, odds)
    corrected = _dot(weights, facts)
    margin = _Z * math.sqrt(_dot([_dot(row, facts) for row in covariances], facts))
    low, share, high = (chance_of(corrected + side * margin) for side in (-1, 0, 1))
    return Chance(share, (low, high), games)


def chance_of(odds: float) -> float:
    """From the natural logarithm of the odds."""
    return (1 + math.tanh(odds / 2)) / 2


def _dot(first: list[float], second: list[float]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))
