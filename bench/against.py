"""This tree against another checkout of Cobweb, side by side on one core.

Both solve the same deals, taking turns, in processes of their own. A time is a result's
`total_seconds`. Under --max-nodes alone, a refactoring must leave every count of nodes the same.
"""

import json
import os
import sys
import tempfile
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from statistics import mean, median
from subprocess import PIPE, Popen
from typing import NamedTuple

import click

from bench.commands import HERE, run_command
from bench.tables import duration, heading, row
from solver.game.games import GAMES, MRS_MOP
from solver.game.result import UNDECIDED, UNWINNABLE, VERDICTS, WINNABLE

Limit = tuple[str, float]  # a keyword of `solver.solve`, and its value

_SIDES = "this tree", "the other"
_TURN = 4  # deals; a shared machine's speed drifts within a second
_ROUNDS = 3  # of batches, of which the quickest counts
_WORKER = """
import json, sys, solver
solver.solve(solver.deal("spiderette", 48), max_nodes=300_000)  # loads every strategy
for line in sys.stdin:
    game, seeds, limits = json.loads(line)
    results = [solver.solve(solver.deal(game, seed), **limits) for seed in seeds]
    print(json.dumps([(r.verdict, r.nodes, r.total_seconds, len(r.moves)) for r in results]))
"""


class Solved(NamedTuple):
    verdict: str
    nodes: int
    seconds: float
    length: int


def batch(tree: Path, game: str, seeds: range, limit: Limit) -> tuple[float, float, int]:
    """With one worker: its seconds by the clock, the median of its deals', and the unknown ones."""
    with tempfile.TemporaryDirectory() as folder:
        (name, most), out = limit, Path(folder, "out.jsonl")
        options = f"--{name.replace('_', '-')}", most, "--jobs", 1, "--out", out
        words = "batch", game, "--seeds", f"{seeds[0]}-{seeds[-1]}", *options
        seconds = run_command(*words, tree=tree).seconds
        _, *records = map(json.loads, out.read_text().splitlines())
    unknown = sum(record["verdict"] == UNDECIDED for record in records)
    return seconds, median(record["total_seconds"] for record in records), unknown


def compare_batches(other: Path, game: str, seeds: range, limit: Limit) -> None:
    rounds = [[batch(tree, game, seeds, limit) for tree in (HERE, other)] for _ in range(_ROUNDS)]
    heading(f"a batch of {GAMES[game].title}", "by the clock", "median deal", "unknown")
    for name, *runs in zip(_SIDES, *rounds, strict=True):
        seconds, typical, unknown = map(min, zip(*runs, strict=True))
        row(name, duration(seconds), duration(typical), unknown)


def solved(trees: list[Path], game: str, seeds: range, limit: Limit) -> list[list[Solved]]:
    found: list[list[Solved]] = [[] for _ in trees]
    with ExitStack() as stack:
        command = [sys.executable, "-u", "-c", _WORKER]
        workers = [
            stack.enter_context(Popen(command, cwd=tree, stdin=PIPE, stdout=PIPE, text=True))
            for tree in trees
        ]
        for start, (side, worker) in product(range(0, len(seeds), _TURN), enumerate(workers)):
            assert worker.stdin and worker.stdout
            turn = [game, [*seeds[start : start + _TURN]], dict([limit])]
            print(json.dumps(turn), file=worker.stdin, flush=True)
            found[side] += (Solved(*fields) for fields in json.loads(worker.stdout.readline()))
    return found


def compare(other: Path, game: str, seeds: range, limit: Limit) -> None:
    sides = solved([HERE, other], game, seeds, limit)
    heading(GAMES[game].title, *VERDICTS, "mean", "median", "median nodes", "median line")
    for name, side in zip(_SIDES, sides, strict=True):
        counts = (sum(deal.verdict == verdict for deal in side) for verdict in VERDICTS)
        times = (duration(middle(deal.seconds for deal in side)) for middle in (mean, median))
        length = median(deal.length for deal in side if deal.length)
        row(name, *counts, *times, round(median(deal.nodes for deal in side)), round(length))
    pairs = list(zip(*sides, strict=True))
    opposed = sum({a.verdict, b.verdict} == {WINNABLE, UNWINNABLE} for a, b in pairs)
    same = sum(a.nodes == b.nodes for a, b in pairs)
    click.echo(f"\nOpposite verdicts: {opposed}. The same nodes: {same} of {len(seeds)}.")


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--game", "games", multiple=True, default=list(GAMES), type=click.Choice(list(GAMES)))
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=1000)
@click.option("--timeout", default=10.0)
@click.option("--max-nodes", type=int, help="In place of --timeout.")
@click.option("--batches", is_flag=True, help="Time `cobweb batch` in place of `solver.solve`.")
def main(
    other: Path,
    games: tuple[str, ...],
    first_seed: int,
    deals: int,
    timeout: float,
    max_nodes: int | None,
    batches: bool,
) -> None:
    for tree in HERE, other:
        run_command("solve", MRS_MOP, 607653, "--max-nodes", 1_000_000, tree=tree)  # compiles all
    if sys.platform == "linux":
        cores = os.sched_getaffinity(0)
        click.get_current_context().call_on_close(lambda: os.sched_setaffinity(0, cores))
        os.sched_setaffinity(0, {max(cores)})
    limit = ("max_nodes", max_nodes) if max_nodes else ("timeout", timeout)
    seeds = range(first_seed, first_seed + deals)
    for game in games:
        (compare_batches if batches else compare)(other, game, seeds, limit)


if __name__ == "__main__":
    main()
