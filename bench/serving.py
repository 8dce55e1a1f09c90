"""`cobweb serve`: what a hint costs beyond `solver.hint`, and its memory over many requests."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice
from statistics import mean, median
from subprocess import PIPE, Popen
from typing import Any

import click
import psutil

import solver
from bench.coach import shown
from bench.commands import HERE
from bench.tables import duration, heading, row
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.position import Position

Ask = Callable[[bytes], bytes]
_ROUNDS = 3  # of each hint, of which the quickest counts


def request(method: str, **params: Any) -> bytes:
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.dumps(message).encode() + b"\n"


def timed(work: Callable[[Any], object], value: object) -> float:
    start = time.perf_counter()
    work(value)
    return time.perf_counter() - start


def time_hints(ask: Ask, title: str, positions: Iterable[Position]) -> None:
    """From writing the request to reading its line, in turns with the function."""
    direct, served = [], []
    for position in positions:
        line = request("hint", position=solver.to_json(position))
        rounds = [(timed(solver.hint, position), timed(ask, line)) for _ in range(_ROUNDS)]
        direct.append(min(own for own, _ in rounds))
        served.append(min(own for _, own in rounds))
    ours, theirs = mean(direct), mean(served)
    row(title, duration(ours), duration(theirs), f"{theirs / ours:.2f}")


def time_nothing(ask: Ask) -> None:
    """A call that does no work: what the pipe and waking the other process cost."""
    times = []
    for _ in range(200):
        solver.hint(solver.deal(MRS_MOP, 1))
        times.append(timed(ask, request("cancel")))
    row("a call that does nothing", "", duration(median(times)), "")


def mixed_requests(seeds: range) -> Iterator[bytes]:
    """Every one is new, so that a cache without a bound would show."""
    for seed in cycle(seeds):
        position: Position = solver.deal(SPIDER, seed, suits=1)
        yield request("deal", game=SPIDER, seed=seed)
        yield request("hint", position=solver.to_json(position), max_nodes=1000)
        yield request("solve", position=solver.to_json(position), max_nodes=1000)
        yield request("hint", position={"columns": [[f"card {seed}"]]})
        yield b"not JSON %d\n" % seed


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=300)
@click.option("--requests", default=100_000)
def main(first_seed: int, deals: int, requests: int) -> None:
    with Popen([sys.executable, "-m", "solver", "serve"], stdin=PIPE, stdout=PIPE, cwd=HERE) as own:

        def ask(line: bytes) -> bytes:
            assert own.stdin and own.stdout
            own.stdin.write(line)
            own.stdin.flush()
            return next(reply for reply in own.stdout if b'"progress"' not in reply[:40])

        heading("the mean hint", "`solver.hint`", "served", "ratio")
        seeds = range(first_seed, first_seed + deals)
        for game in MRS_MOP, SPIDER:
            time_hints(ask, GAMES[game].title, (solver.deal(game, seed) for seed in seeds))
        views = (shown(solver.deal(SPIDER, seed)) for seed in seeds)
        time_hints(ask, "Spider, with its hidden cards unknown", views)
        time_nothing(ask)
        heading("requests", "memory")
        lines = mixed_requests(range(first_seed, first_seed + requests))
        for tenths in range(1, 11):
            for line in islice(lines, requests // 10):
                ask(line)
            if tenths in (1, 5, 10):
                megabytes = psutil.Process(own.pid).memory_info().rss / 2**20
                row(tenths * (requests // 10), f"{megabytes:.1f} MiB")


if __name__ == "__main__":
    main()
