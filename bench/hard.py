"""Hard deals: what a second core gains, and how a long proof grows."""

import time
from concurrent.futures import ProcessPoolExecutor

import click
import psutil

import solver
from bench.tables import duration, heading, row
from results.store import load
from solver.engine.board.packing import Packed
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.runtime.library import load_engine
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.search import SLICE
from solver.engine.score.guides import tuned
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.result import UNDECIDED

LARGE = 3689  # a deal of Mrs. Mop with far more positions than fit in memory


def time_cores(game: str, deals: int, timeout: float) -> None:
    """On the first decided deals of the hard set, which `results/data` holds."""
    hard = load(game).hard
    seeds = [seed for seed in sorted(hard) if hard[seed].outcome != UNDECIDED][:deals]
    totals, unknown = [], []
    for jobs in (1, 2):
        results = [solver.solve(solver.deal(game, seed), timeout, jobs=jobs) for seed in seeds]
        totals.append(sum(result.seconds for result in results))
        unknown.append(sum(result.verdict == UNDECIDED for result in results))
    cells = (f"{duration(t)} ({n} unknown)" for t, n in zip(totals, unknown, strict=True))
    row(GAMES[game].title, len(seeds), *cells, f"{totals[0] / totals[1]:.2f}")


def cost_of_position(positions: int) -> tuple[float, float]:
    """Bytes and seconds, in the unpruned depth-first search. Needs a process of its own."""
    load_engine()
    packed, process = Packed(solver.deal(MRS_MOP, LARGE)), psutil.Process()
    before, start = process.memory_info().rss, time.perf_counter()
    search = Exhaustion(packed, tuned(MRS_MOP, "search"), Memory(4 << 30), None)
    while search.positions < positions:
        if search.advance(SLICE):
            raise click.ClickException(f"the search ended after {search.positions:,} positions")
    seconds = time.perf_counter() - start
    return (process.memory_info().rss - before) / positions, seconds / positions


@click.command(help=__doc__)
@click.option("--deals", default=30)
@click.option("--timeout", default=10.0)
@click.option("--positions", default=4_000_000)
def main(deals: int, timeout: float, positions: int) -> None:
    heading("positions", "bytes each", "time each")
    for size in (positions, 10 * positions):
        with ProcessPoolExecutor(1) as pool:
            space, seconds = pool.submit(cost_of_position, size).result()
        row(size, f"{space:.1f}", f"{seconds * 1e9:.0f} ns")
    heading("game", "deals", "one core", "two cores", "ratio")
    for game in (MRS_MOP, SPIDER):
        time_cores(game, deals, timeout)


if __name__ == "__main__":
    main()
