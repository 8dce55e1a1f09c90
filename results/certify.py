"""Write and check the certificates in `results/certificates`.

They are of the fresh Spider deals known to be lost, and of those Mrs. Mop deals of the million that
took a last stage to settle and yet have a small proof.
"""

from pathlib import Path

import click

import solver
from results.rows import ROWS
from results.store import load
from solver.game.games import MRS_MOP, SPIDER
from solver.game.result import UNWINNABLE

FOLDER = Path(__file__).with_name("certificates")
LOST_SPIDER_SEEDS = (26303854,)  # from `bench.locked`
SMALL_NODES = 10_000


def certify(game: str, seed: int) -> None:
    path = FOLDER / f"{game}-{seed}.proof.gz"
    found = solver.verify(solver.solve(solver.deal(game, seed), proof=path), proof=path)
    click.echo(f"{path.name}: {found.outcome}: {found.reason}")
    if found.outcome != "confirmed":
        raise click.ClickException(f"the certificate of {game} {seed} does not check")


def has_small_proof(seed: int) -> bool:
    result = solver.solve(solver.deal(MRS_MOP, seed), max_nodes=10 * SMALL_NODES)
    return result.verdict == UNWINNABLE and (result.exhausted or 0) <= SMALL_NODES


@click.command(help=__doc__)
def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for seed in LOST_SPIDER_SEEDS:
        certify(SPIDER, seed)
    for seed, deal in load(MRS_MOP).hard.items():
        if deal.timeout == ROWS[MRS_MOP].timeouts[-1] and has_small_proof(seed):
            certify(MRS_MOP, seed)


if __name__ == "__main__":
    main()
