"""Write and check the certificates in `results/certificates`."""

from pathlib import Path

import click

import solver
from solver.game.games import MRS_MOP, SPIDER

FOLDER = Path(__file__).with_name("certificates")
SEEDS = {
    SPIDER: (26303854,),  # from `bench.locked`
    MRS_MOP: (140451, 497674, 836419),  # hard deals with small proofs
}


def certify(game: str, seed: int) -> None:
    path = FOLDER / f"{game}-{seed}.proof.gz"
    found = solver.verify(solver.solve(solver.deal(game, seed), proof=path), proof=path)
    click.echo(f"{path.name}: {found.outcome}: {found.reason}")
    if found.outcome != "confirmed":
        raise click.ClickException(f"the certificate of {game} {seed} does not check")


@click.command(help=__doc__)
def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for game, seeds in SEEDS.items():
        for seed in seeds:
            certify(game, seed)


if __name__ == "__main__":
    main()
