"""Simple Simon against Freecell Solver, whose `fc-solve` must be on the PATH.

It must never win a deal that Cobweb calls lost. The exit status is 1 if it does.
"""

import subprocess
import sys
import time
from collections import Counter

import click

import solver
from bench.tables import duration, heading, row
from solver.game.games import SIMPLE_SIMON
from solver.game.position import Position
from solver.game.result import UNDECIDED, UNWINNABLE, VERDICTS, WINNABLE, Verdict

_PEER = ("fc-solve", "--game", "simple_simon", "--load-config", "the-last-mohican")


def peer_verdict(position: Position, iterations: int) -> Verdict:
    """It does not try every move, so only its wins are verdicts."""
    board = "".join(" ".join(column) + "\n" for column in position.columns)
    command = [*_PEER, "--max-iters", str(iterations), "-"]
    said = subprocess.run(command, input=board, capture_output=True, text=True, check=False).stdout
    if "Total number of states checked" not in said:
        raise click.ClickException(f"fc-solve said: {said[:200]}")
    return WINNABLE if "This game is solveable" in said else UNDECIDED


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=1000)
@click.option("--iterations", default=200_000, help="Freecell Solver's limit.")
def main(first_seed: int, deals: int, iterations: int) -> None:
    pairs: Counter[tuple[Verdict, Verdict]] = Counter()
    own = peer = 0.0
    for seed in range(first_seed, first_seed + deals):
        result = solver.solve(solver.deal(SIMPLE_SIMON, seed), 10)
        start = time.perf_counter()
        pairs[result.verdict, peer_verdict(result.position, iterations)] += 1
        own, peer = own + result.total_seconds, peer + time.perf_counter() - start
    heading("Cobweb", "Freecell Solver wins", "it finds no win")
    for verdict in VERDICTS:
        row(verdict, pairs[verdict, WINNABLE], pairs[verdict, UNDECIDED])
    click.echo(f"\nCobweb took {duration(own)}, and fc-solve {duration(peer)} with its start-ups.")
    sys.exit(pairs[UNWINNABLE, WINNABLE] > 0)


if __name__ == "__main__":
    main()
