"""Where the time of a deal goes, in one process, by the engine's own statistics."""

import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from bench.tables import duration, heading, row
from solver.analysis.decide import decide
from solver.deals import deal
from solver.engine.runtime.library import load_engine
from solver.formats.json.batch_file import Series
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.limits import Limits
from solver.game.rules import Rules
from solver.rates.appending import appending_to
from solver.rates.ledger import Ledger
from solver.rates.work import record_of


def split(game: str, seeds: range, limits: Limits) -> Counter[str]:
    """Seconds, by part."""
    seconds, series = Counter[str](), Series(game, Rules(), "standard")
    with (
        tempfile.TemporaryDirectory() as folder,
        appending_to(Path(folder, "out")) as file,
    ):
        out = Ledger(file, series, limits)
        for seed in seeds:
            start, position, dealt = time.perf_counter(), deal(game, seed), time.perf_counter()
            result, decided = decide(position, limits, stats=True), time.perf_counter()
            out.append([{"seed": seed} | record_of(result, lines=True)])
            strategies = {name: own["seconds"] for name, own in (result.stats or {}).items()}
            parts = {
                "dealing": dealt - start,
                **strategies,
                "packing, and the schedule": result.seconds - sum(strategies.values()),
                "tidying, and the replay": decided - dealt - result.seconds,
                "the file": time.perf_counter() - decided,
            }
            seconds.update(parts | {"all": sum(parts.values())})
    return seconds


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=5000)
@click.option("--timeout", default=10.0)
def main(first_seed: int, deals: int, timeout: float) -> None:
    load_engine()
    games, seeds = (MRS_MOP, SPIDER), range(first_seed, first_seed + deals)
    splits = [split(game, seeds, Limits(timeout)) for game in games]
    heading("mean time a deal", *(GAMES[game].title for game in games))
    for part in splits[0]:
        row(part, *(f"{duration(s[part] / deals)} ({s[part] / s['all']:.0%})" for s in splits))


if __name__ == "__main__":
    main()
