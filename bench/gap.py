"""Why the published rates are higher: a Solvitaire binary on deals that Cobweb does not win.

Solvitaire lets single cards leave the table, so it wins some of them. The implied rate adds
that share of those deals to all the others.
"""

from pathlib import Path

import click
from tqdm import tqdm

from bench.peer import run_peer
from bench.tables import heading, row
from results.store import load
from solver.analysis.wilson import percent_range
from solver.game.games import MRS_MOP, game_named
from solver.game.result import UNDECIDED, VERDICTS, Verdict
from solver.rates.interval import Tally


def peer_verdict(binary: Path, game: str, seed: int, seconds: float) -> Verdict:
    """Streamliners find wins sooner, but only a search without them shows a loss."""
    for setting in ("both", "none"):
        timing = run_peer(binary, game, seed, seconds, setting)
        if timing.verdict != UNDECIDED or timing.seconds >= seconds:
            break
    return timing.verdict


@click.command(help=__doc__)
@click.argument("binary", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--game", default=MRS_MOP, callback=lambda _context, _option, name: game_named(name))
@click.option("--deals", default=200, type=click.IntRange(1), help="The first so many not won.")
@click.option("--timeout", default=10.0)
def main(binary: Path, game: str, deals: int, timeout: float) -> None:
    data, binary = load(f"{game}-solvitaire"), binary.resolve()
    left = sorted(data.not_won + data.unknown)
    seeds = left[:deals]
    tally = Tally(peer_verdict(binary, game, seed, timeout) for seed in tqdm(seeds, disable=None))
    low, high = (1 - len(left) / data.digest.deals * (1 - share) for share in tally.interval)
    heading("deals", *VERDICTS, "share won (95%)", "win rate that it implies")
    counts = (tally[verdict] for verdict in VERDICTS)
    row(len(seeds), *counts, percent_range(tally.interval), percent_range((low, high)))


if __name__ == "__main__":
    main()
