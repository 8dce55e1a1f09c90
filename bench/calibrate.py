"""The chance that `hint` gives with many unknown cards, against how the games really end.

--cramped adds games that begin at a table which a careless player has cramped. The games are kept
in --out, and a stopped run goes on from them.
"""

from functools import partial
from typing import Any

import click
import numpy as np

from bench.tables import heading, row
from bench.training.calibrate import Game, game_options, games_for
from solver.analysis.calibration import corrected
from solver.analysis.wilson import Z_95
from solver.deals import deal
from solver.engine.runtime.kernel import Array
from solver.game.games import SPIDER

BANDS = 5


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
@click.option("--first-seed", default=2_000_000)
@click.option("--suits", default=4)
@game_options
def main(first_seed: int, suits: int, **options: Any) -> None:
    report(games_for(str(suits), partial(deal, SPIDER, suits=suits), first_seed, **options))


if __name__ == "__main__":
    main()
