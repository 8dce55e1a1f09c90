"""Where the time of a batch goes: each part's share of a deal, in one process.

Each part is timed by wrapping the functions that do it. The guidance is compiled into the search
for a win, so those two are one part.
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

import click

from bench.tables import duration, heading, row
from solver.formats.json.batch_file import Series
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.limits import Limits
from solver.game.rules import Rules
from solver.rates.ledger import open_ledger
from solver.rates.work import Item, Job, prepare, run_items

PARTS = {
    "dealing": ["rates.work.deal"],
    "packing, and setting up tables": [
        "engine.board.packing.Packed.__init__",
        "engine.win.attempt.Attempt.__init__",
        "engine.proof.exhaustion.Exhaustion.__init__",
        "engine.proof.dead_ends.Oracle.__init__",
    ],
    "seeking wins, with their guidance": ["engine.win.best_first.seek"],
    "seeking hidden wins": ["engine.proof.screened._seek"],
    "proofs and dives": ["engine.proof.depth_first.exhaust"],
    "tidying": ["analysis.decide.cleaned"],
    "the replay": ["analysis.decide._finished"],
}


def timed(function: Callable[..., Any], seconds: dict[str, float], part: str) -> Callable[..., Any]:
    def wrapper(*arguments: object, **keywords: object) -> object:
        start = time.perf_counter()
        try:
            return function(*arguments, **keywords)
        finally:
            seconds[part] += time.perf_counter() - start

    return wrapper


def split(game: str, seeds: range, timeout: float) -> dict[str, float]:
    job = Job(Series(game, Rules(), "standard"), Limits(timeout), lines=True)
    seconds = dict.fromkeys(PARTS, 0.0)
    prepare(job)
    with ExitStack() as stack, tempfile.TemporaryDirectory() as folder:
        for part, name in ((part, f"solver.{n}") for part, names in PARTS.items() for n in names):
            stack.enter_context(patch(name, timed(resolve_name(name), seconds, part)))
        with open_ledger(Path(folder, "batch"), job.series, job.limits) as ledger:
            start, seconds["the file"] = time.perf_counter(), 0
            for seed in seeds:
                timed(ledger.append, seconds, "the file")(run_items(job, [Item(seed)]))
            total = time.perf_counter() - start
    return seconds | {"the rest": total - sum(seconds.values()), "all": total}


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=5000)
@click.option("--timeout", default=10.0)
def main(first_seed: int, deals: int, timeout: float) -> None:
    games, seeds = (MRS_MOP, SPIDER), range(first_seed, first_seed + deals)
    splits = [split(game, seeds, timeout) for game in games]
    heading("mean time a deal", *(GAMES[game].title for game in games))
    for part in splits[0]:
        row(part, *(f"{duration(s[part] / deals)} ({s[part] / s['all']:.0%})" for s in splits))


if __name__ == "__main__":
    main()
