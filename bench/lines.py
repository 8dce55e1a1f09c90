"""The lengths of lines: as found, cleaned, and shortened."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

import click

import solver
from bench.tables import heading, row
from solver.analysis.decide import decide
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.limits import Limits


def lengths(game: str, seconds: float, seed: int) -> list[int]:
    """The lower bound and the three lengths, or nothing if the deal is not won."""
    position = solver.deal(game, seed)
    results = [decide(position, Limits(5), shorten=extra) for extra in (None, 0, seconds)]
    bound = results[-1].lower_bound
    return [bound, *(len(result.moves) for result in results)] if bound else []


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=100)
@click.option("--shorten", default=5.0)
@click.option("--jobs", default=1)
def main(first_seed: int, deals: int, shorten: float, jobs: int) -> None:
    seeds = range(first_seed, first_seed + deals)
    heading("game", "won", "lower bound", "as found", "default", f"`--shorten {shorten:g}`")
    with ProcessPoolExecutor(jobs) as pool:
        for game in (MRS_MOP, SPIDER):
            title = GAMES[game].title
            wins = list(filter(None, pool.map(partial(lengths, game, shorten), seeds)))
            bounds, *stages = zip(*wins, strict=True)
            cells = (
                f"{median(stage):g} ({median(map(int.__truediv__, stage, bounds)):.2f})"
                for stage in stages
            )
            row(title, len(wins), f"{median(bounds):g}", *cells)


if __name__ == "__main__":
    main()
