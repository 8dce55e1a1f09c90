"""This tree against another checkout of Cobweb, side by side on one core.

Both solve the same deals under a node limit, taking turns, in processes of their own.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from subprocess import PIPE, Popen

import click

from bench.tables import duration, heading, row
from solver.game.games import GAMES, MRS_MOP, SPIDER

_HERE = Path(__file__).parent.parent
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}
_TURN = 4  # deals; a shared machine's speed drifts within a second
_WORKER = """
import json, sys, time, solver
solver.solve(solver.deal("spider", 0))
for line in sys.stdin:
    game, seeds, nodes = json.loads(line)
    start = time.perf_counter()
    results = [solver.solve(solver.deal(game, seed), max_nodes=nodes) for seed in seeds]
    print(json.dumps([time.perf_counter() - start, [(r.verdict, r.nodes) for r in results]]))
"""


def start_up(tree: Path, runs: int) -> tuple[float, float]:
    """The seconds of a first solve, and the least of some later ones."""
    command, times = [sys.executable, "-m", "solver", "solve", MRS_MOP, "1"], []
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(1 + runs):
            start, env = (
                time.perf_counter(),
                os.environ | {"NUMBA_CACHE_DIR": cache} | _AS_INSTALLED,
            )
            subprocess.run(command, cwd=tree, env=env, check=True, capture_output=True)
            times.append(time.perf_counter() - start)
    return times[0], min(times[1:])


def compare(trees: tuple[Path, Path], game: str, seeds: range, nodes: int) -> None:
    seconds = [0.0, 0.0]
    found: list[list[tuple[str, int]]] = [[], []]
    with ExitStack() as stack:
        command = [sys.executable, "-u", "-c", _WORKER]
        workers = [
            stack.enter_context(Popen(command, cwd=tree, stdin=PIPE, stdout=PIPE, text=True))
            for tree in trees
        ]
        for start, (side, worker) in product(range(0, len(seeds), _TURN), enumerate(workers)):
            assert worker.stdin and worker.stdout
            turn = [game, [*seeds[start : start + _TURN]], nodes]
            print(json.dumps(turn), file=worker.stdin, flush=True)
            spent, results = json.loads(worker.stdout.readline())
            seconds[side] += spent
            found[side].extend(results)
    verdicts, counts = (sum(a[i] == b[i] for a, b in zip(*found, strict=True)) for i in (0, 1))
    ratio = f"{seconds[0] / seconds[1]:.3f}"
    row(GAMES[game].title, len(seeds), verdicts, counts, *map(duration, seconds), ratio)


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=1000)
@click.option("--max-nodes", default=1_000_000)
@click.option("--starts", default=10, help="Warm starts to time. 0 leaves out the first one too.")
def main(other: Path, first_seed: int, deals: int, max_nodes: int, starts: int) -> None:
    if sys.platform == "linux":
        cores = os.sched_getaffinity(0)
        click.get_current_context().call_on_close(lambda: os.sched_setaffinity(0, cores))
        os.sched_setaffinity(0, {max(cores)})
    heading("game", "deals", "same verdict", "same nodes", "this tree", "the other", "ratio")
    for game in (MRS_MOP, SPIDER):
        compare((_HERE, other), game, range(first_seed, first_seed + deals), max_nodes)
    if starts:
        heading("tree", "first solve", "warm solve")
        for name, tree in (("this", _HERE), ("the other", other)):
            row(name, *map(duration, start_up(tree, starts)))


if __name__ == "__main__":
    main()
