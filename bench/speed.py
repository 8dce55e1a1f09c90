"""The time that deals, whole commands and batches take."""

import json
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

import click

import solver
from bench.commands import run_command
from bench.tables import duration, heading, row
from solver.engine.board.packing import Packed
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.status import PAUSED
from solver.engine.score.guides import tuned
from solver.engine.win.attempt import Attempt
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.result import VERDICTS

WORK = ((MRS_MOP, 4, 1), (SPIDER, 4, 5), (SPIDER, 2, 5), (SPIDER, 1, 5))


def time_deals(game: str, suits: int, timeout: float, seeds: range) -> None:
    verdicts: Counter[str] = Counter()
    searches, extras = [], []
    for seed in seeds:
        start = time.perf_counter()
        result = solver.solve(solver.deal(game, seed, suits=suits), timeout)
        extras.append(time.perf_counter() - start - result.seconds)
        searches.append(result.seconds)
        verdicts[result.verdict] += 1
    times = median(searches), quantiles(searches, n=10)[-1], median(extras)
    row(
        GAMES[game].title,
        suits,
        f"{timeout} s",
        *(verdicts[v] for v in VERDICTS),
        *map(duration, times),
    )


def generated_per_second(game: str, seeds: range) -> float:
    generated, seconds = 0, 0.0
    for seed in seeds:
        position, memory = solver.deal(game, seed), Memory(1 << 30)
        start = time.perf_counter()
        attempt = Attempt(Packed(position), tuned(game, "search"), 1 << 16, memory, complete=False)
        while attempt.advance(1 << 16) == PAUSED:
            pass
        seconds += time.perf_counter() - start
        generated += attempt.generated
        memory.release()
    return generated / seconds


def time_batches(folder: Path, seeds: range, report_size: int) -> None:
    """Start-up, which a batch of one deal measures, is taken off."""
    batch, walls = ("batch", SPIDER, "--max-nodes", 20_000), []
    start_up = run_command(*batch, "--seeds", 0).seconds
    for jobs in (1, 2):
        work = "--seeds", f"{seeds[0]}-{seeds[-1]}", "--jobs", jobs, "--out", folder / str(jobs)
        walls.append(run_command(*batch, *work).seconds - start_up)
    header, *records = map(json.loads, (folder / "1").read_text().splitlines())
    own = sum(record["total_seconds"] for record in records)
    row("batch of easy deals: two cores against one", f"{walls[0] / walls[1]:.2f} times the rate")
    row("its overhead beyond the deals' `total_seconds`", f"{walls[0] / own - 1:.1%}")
    copies = (records[seed % len(records)] | {"seed": seed} for seed in range(report_size))
    with open(folder / "large", "w") as large:
        print(json.dumps(header), *map(json.dumps, copies), sep="\n", file=large)
    row(
        f"`cobweb report` on {report_size:,} deals",
        duration(run_command("report", folder / "large").seconds),
    )


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=1000, type=click.IntRange(10))
@click.option("--report-size", default=10**6)
def main(first_seed: int, deals: int, report_size: int) -> None:
    seeds = range(first_seed, first_seed + deals)
    solver.solve(solver.deal(SPIDER, 0))
    heading("game", "suits", "limit", *VERDICTS, "median", "90th percentile", "beyond the search")
    for game, suits, timeout in WORK:
        time_deals(game, suits, timeout, seeds)
    heading("measure", "figure")
    for game in (MRS_MOP, SPIDER):
        rate = generated_per_second(game, seeds[:200])
        row(f"positions generated, {GAMES[game].title}", f"{rate / 1e6:.1f} million a second")
    with tempfile.TemporaryDirectory() as folder:
        time_batches(Path(folder), range(first_seed, first_seed + 10 * deals), report_size)


if __name__ == "__main__":
    main()
