"""The chance that `hint` gives with many unknown cards, against how the games really end.

With --fit it plays tuning seeds of every kind of game instead, and writes the correction that
makes the network's odds into that chance. Do so after any change to the blind player.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from typing import NamedTuple

import click
import numpy as np

from bench.seeds import TUNING_SEEDS
from bench.tables import heading, row
from bench.training.self_play import varied_deal
from solver.analysis.blind import DEFAULT_EFFORT, Player
from solver.analysis.calibration import CALIBRATION_FILE, Calibration, predictors, win_chance
from solver.deals import deal
from solver.engine.runtime.kernel import Array
from solver.game.games import SPIDER
from solver.game.position import Position
from solver.game.view import View

BANDS = 5
FIRST_FITTED = 5 * TUNING_SEEDS  # beyond those that the network has played
_NEWTON_STEPS = 20
_RIDGE = 1  # keeps a weight near 0 if few games speak to it


class Game(NamedTuple):
    forecasts: list[tuple[View, float]]  # the odds of each plan
    won: bool


def played(effort: int, position: Position) -> Game:
    with closing(Player(position, effort)) as player:
        plans = list(player.play(position))
    forecasts = [(view, plan.odds) for view, plan in plans if plan.odds is not None]
    return Game(forecasts, bool(plans[-1][1].moves))


def fitted(games: list[Game]) -> Calibration:
    """The plans of one game share its outcome, so the covariances count whole games."""
    facts = np.array([predictors(*forecast) for game in games for forecast in game.forecasts])
    sizes = [len(game.forecasts) for game in games]
    won, weights = np.repeat([game.won for game in games], sizes), np.zeros(facts.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(facts @ weights / 2)) / 2
        pulls = facts * (won - chances)[:, None]
        stiffness = facts.T * chances * (1 - chances) @ facts + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(stiffness, pulls.sum(0) - _RIDGE * weights)
    shifts = np.linalg.solve(stiffness, np.add.reduceat(pulls, np.cumsum(sizes) - sizes).T)
    return Calibration(len(games), weights.tolist(), (shifts @ shifts.T).tolist())


def _band_row(label: str, chances: list[Array], won: Array) -> None:
    """Of the chances that each game was given within one band."""
    counts, sums = (np.array([*map(total, chances)]) for total in (len, np.sum))
    if hints := counts.sum():
        share = counts @ won / hints
        margin = 1.96 * np.linalg.norm(counts * (won - share)) / hints
        given = f"{sums.sum() / hints:.1%}"
        row(label, int(hints), int((counts > 0).sum()), given, f"{share:.1%}", f"±{margin:.1%}")


def report(games: list[Game]) -> None:
    chances = [np.array([win_chance(*each).share for each in game.forecasts]) for game in games]
    won = np.array([game.won for game in games])
    heading("chance given", "hints", "in games", "its mean", "won", "95% interval")
    for band in range(BANDS):
        within = [own[np.minimum(own * BANDS // 1, BANDS - 1) == band] for own in chances]
        _band_row(f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}", within, won)
    _band_row("all", chances, won)


@click.command(help=__doc__)
@click.option("--fit", is_flag=True)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=2000)
@click.option("--suits", default=4)
@click.option("--effort", default=DEFAULT_EFFORT)
@click.option("--jobs", default=2)
def main(fit: bool, first_seed: int, deals: int, suits: int, effort: int, jobs: int) -> None:
    positions = (
        varied_deal(FIRST_FITTED + number)
        if fit
        else deal(SPIDER, first_seed + number, suits=suits)
        for number in range(deals)
    )
    with ProcessPoolExecutor(jobs) as pool:
        games = list(pool.map(partial(played, effort), positions))
    if fit:
        CALIBRATION_FILE.write_text(json.dumps(fitted(games)._asdict(), indent=1) + "\n")
    report(games)


if __name__ == "__main__":
    main()
