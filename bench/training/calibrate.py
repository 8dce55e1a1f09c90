"""Fits the correction that makes the blind network's odds into a hint's chance, by --suits.

It plays tuning seeds of every game and rule set. With one or two suits few games ever look
doubtful, so --cramped adds games that begin at a table which a careless player has cramped. The
games are kept in --out, and a stopped run goes on from them. After a change to the blind player,
remove them and fit again.
"""

import json
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

from bench.seeds import TUNING_SEEDS
from bench.training.self_play import varied_deal
from solver.analysis.blind import Player
from solver.analysis.calibration import (
    CALIBRATION_FILE,
    Calibration,
    Forecast,
    predictors,
)
from solver.game.limits import DEFAULT_EFFORT
from solver.game.position import Position
from solver.game.view import view_of

FIRST_FITTED = 5 * TUNING_SEEDS  # beyond those that the network has played
_NEWTON_STEPS = 20
_CRAMPED = 1.4  # odds of 80%
_DEALS_TO_A_SEED = 200  # among which a cramped game is sought
_RIDGE = 1  # keeps a weight near 0 if few games speak to it


class Game(NamedTuple):
    forecasts: list[Forecast]  # one for each plan
    won: bool


def cramped(dealer: Callable[[int], Position], seed: int) -> Position:
    """The first doubtful table of the weakest player, who has seen none of its hidden cards."""
    for number in count(seed * _DEALS_TO_A_SEED % (1 << 31)):
        position = dealer(number)
        with closing(Player(position, 1)) as player:
            for view, plan in player.play(position):
                if (
                    plan.odds is not None
                    and plan.odds < _CRAMPED
                    and view != view_of(dealer(number))
                ):
                    return position
                position = position.play(*plan.moves)
    raise AssertionError


def played(effort: int, dealer: Callable[[int], Position], seed: int) -> Game:
    position = dealer(seed)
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
            missing, pool.map(partial(played, effort, dealer), missing), strict=True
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


def game_options(command: Callable[..., None]) -> Callable[..., None]:
    """The keywords of `games_for`."""
    for option in (
        click.option("--deals", default=2000),
        click.option("--cramped", "more", default=0, help="Games from cramped tables, besides."),
        click.option("--effort", default=DEFAULT_EFFORT),
        click.option("--jobs", default=2),
        click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path)),
    ):
        command = option(command)
    return command


def games_for(
    name: str,
    dealer: Callable[[int], Position],
    first: int,
    *,
    deals: int,
    more: int,
    effort: int,
    jobs: int,
    out: Path,
) -> list[Game]:
    kinds = ("", dealer, deals), ("-cramped", partial(cramped, dealer), more)
    return [
        game
        for kind, own, count in kinds
        for game in kept_games(
            out / f"calibrate-{name}-{effort}{kind}.jsonl",
            own,
            range(first, first + count),
            effort,
            jobs,
        )
    ]


@click.command(help=__doc__)
@click.option("--suits", default="4", type=click.Choice(["4", "2", "1"]))
@game_options
def main(suits: str, **options: Any) -> None:
    dealer = partial(varied_deal, suits=int(suits))
    games = games_for(f"fit-{suits}", dealer, FIRST_FITTED, **options)
    fits = json.loads(CALIBRATION_FILE.read_text()) | {suits: fitted(games)._asdict()}
    CALIBRATION_FILE.write_text(json.dumps(fits) + "\n")
    click.echo(f"Fitted on {len(games):,} games.")


if __name__ == "__main__":
    main()
