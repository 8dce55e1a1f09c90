"""The chance that `hint` gives with many unknown cards, against how the games really end.

With --fit it plays tuning seeds of every kind of game instead, and writes the correction that
makes the network's odds into that chance. The games are kept in --out, and a stopped run goes on
from them. After a change to the blind player, remove them and fit again.
"""

import json
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from bench.seeds import TUNING_SEEDS
from bench.tables import heading, row
from bench.training.self_play import varied_deal
from solver.analysis.blind import DEFAULT_EFFORT, Player
from solver.analysis.calibration import (
    CALIBRATION_FILE,
    Calibration,
    Forecast,
    corrected,
    predictors,
)
from solver.analysis.wilson import Z_95
from solver.deals import deal
from solver.engine.runtime.kernel import Array
from solver.game.games import SPIDER
from solver.game.position import Position

BANDS = 5
FIRST_FITTED = 5 * TUNING_SEEDS  # beyond those that the network has played
_NEWTON_STEPS = 20
_RIDGE = 1  # keeps a weight near 0 if few games speak to it


class Game(NamedTuple):
    forecasts: list[Forecast]  # one for each plan
    won: bool


def played(effort: int, position: Position) -> Game:
    with closing(Player(position, effort)) as player:
        plans = list(player.play(position))
    forecasts = [
        Forecast(view.game, view.rules.suits, view.deals_left, plan.odds)
        for view, plan in plans
        if plan.odds is not None
    ]
    return Game(forecasts, bool(plans[-1][1].moves))


def kept_games(
    kept: Path, dealer: Callable[[int], Position], seeds: range, effort: int, jobs: int
) -> list[Game]:
    """Those that the file lacks are played and added to it, a line each."""
    kept.parent.mkdir(exist_ok=True)
    kept.touch()
    games = {
        seed: Game([Forecast(*each) for each in forecasts], won)
        for seed, forecasts, won in map(json.loads, kept.read_text().splitlines())
    }
    missing = [seed for seed in seeds if seed not in games]
    with ProcessPoolExecutor(jobs) as pool, kept.open("a") as stream:
        for seed, game in zip(
            missing, pool.map(partial(played, effort), map(dealer, missing)), strict=True
        ):
            print(json.dumps([seed, *game]), file=stream, flush=True)
            games[seed] = game
    return [games[seed] for seed in seeds]


def fitted(games: list[Game]) -> Calibration:
    """The plans of one game share its outcome, so the covariances count whole games."""
    facts = np.array([predictors(forecast) for game in games for forecast in game.forecasts])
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
        margin = Z_95 * np.linalg.norm(counts * (won - share)) / hints
        given = f"{sums.sum() / hints:.1%}"
        interval = f"±{margin:.1%}" if 0 < share < 1 else "too few games"
        row(label, int(hints), int((counts > 0).sum()), given, f"{share:.1%}", interval)


def report(games: list[Game]) -> None:
    chances = [np.array([corrected(each).share for each in game.forecasts]) for game in games]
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
@click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path))
def main(
    fit: bool, first_seed: int, deals: int, suits: int, effort: int, jobs: int, out: Path
) -> None:
    kept = out / f"calibrate-{'fit' if fit else suits}-{effort}.jsonl"
    first, dealer = (
        (FIRST_FITTED, varied_deal) if fit else (first_seed, partial(deal, SPIDER, suits=suits))
    )
    games = kept_games(kept, dealer, range(first, first + deals), effort, jobs)
    if fit:
        CALIBRATION_FILE.write_text(json.dumps(fitted(games)._asdict(), indent=1) + "\n")
    report(games)


if __name__ == "__main__":
    main()
