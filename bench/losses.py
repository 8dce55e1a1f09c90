"""How many losses `verify` confirms within its default limits, and how quickly."""

import time
from statistics import quantiles

import click

import solver
from bench.tables import duration, heading, row
from solver.game.games import MRS_MOP
from solver.game.result import UNWINNABLE


@click.command(help=__doc__)
@click.option("--game", default=MRS_MOP)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=20_000)
@click.option("--timeout", default=3.0, help="For solving each deal.")
def main(game: str, first_seed: int, deals: int, timeout: float) -> None:
    times, confirmed = [], 0
    for seed in range(first_seed, first_seed + deals):
        result = solver.solve(solver.deal(game, seed), timeout)
        if result.verdict == UNWINNABLE:
            start = time.perf_counter()
            found = solver.verify(result)
            times.append(time.perf_counter() - start)
            confirmed += found.outcome == "confirmed"
            if found.outcome != "confirmed":
                click.echo(
                    f"seed {seed}: {found.outcome}: {found.reason} ({found.limit})", err=True
                )
    percentiles = quantiles(times, n=100, method="inclusive")
    heading("deals", "losses", "confirmed", "median", "90th percentile", "99th", "longest")
    row(
        deals,
        len(times),
        confirmed,
        *map(duration, [*(percentiles[p] for p in (49, 89, 98)), max(times)]),
    )


if __name__ == "__main__":
    main()
