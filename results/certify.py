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
SMALL_NODES = 150_000


def certify(game: str, seed: int) -> None:
    path = FOLDER / f"{game}-{seed}.proof.gz"
    result = solver.solve(solver.deal(game, seed), max_nodes=SMALL_NODES * 10)
    if result.verdict == UNWINNABLE and (result.exhausted or 0) <= SMALL_NODES:
        solver.solve(result.position, proof=path)
        found = solver.verify(result, proof=path)
        click.echo(f"{path.name}: {found.outcome}: {found.reason}")
        if found.outcome != "confirmed":
            raise click.ClickException(f"the certificate of {game} {seed} does not check")


@click.command(help=__doc__)
def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for seed in LOST_SPIDER_SEEDS:
        certify(SPIDER, seed)
    for seed, deal in load(MRS_MOP).hard.items():
        if deal.outcome == UNWINNABLE and deal.timeout == ROWS[MRS_MOP].timeouts[-1]:
            certify(MRS_MOP, seed)


if __name__ == "__main__":
    main()
