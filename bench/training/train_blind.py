"""Train the blind player's network from nothing, and write it to the engine.

In each round the network so far plays fresh deals, and learns from the latest games. A run is
seeded, and goes on from its last round, which it keeps in --out. It needs the `train` extra.
"""

import random
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path

import click
import numpy as np
from torch.optim.swa_utils import AveragedModel

from bench.seeds import TUNING_SEEDS
from bench.training.blind_model import BlindModel
from bench.training.school import School
from bench.training.self_play import GOES_ON, LESSON, played, varied_deal
from solver.engine.blind.chance import LAYOUT
from solver.engine.blind.planner import NETWORK_FILE, Planner
from solver.engine.runtime.kernel import Array, Struct

SEEDS_PER_ROUND = 100_000
FIRST_NODES, LAST_NODES = 400, 2400  # of a plan: a weak player's games teach the first things
KEPT_ROUNDS = 16
REVIEWS = 5  # of each game, on average
BATCH = 24  # games
RATE, FAINT = 0.02, 5e-4
SHARES = 24  # into which a round's games are split among the jobs


def games_of(network: Struct, nodes: int, seeds: range) -> list[tuple[str, Array]]:
    """Each with the name of its kind."""
    games = []
    for seed in seeds:
        position = varied_deal(seed)
        with closing(Planner(position.game, position.rules, network=network)) as planner:
            kind = f"{position.game} {position.rules.suits}"
            games.append((kind, played(position, planner, nodes, random.Random(seed))))
    return games


def studied(school: School[BlindModel], games: Sequence[Array], steps: int, seed: int) -> Struct:
    """The network to play with: the mean of its states on the way, which is less noisy."""
    chance, mean = random.Random(seed), AveragedModel(school.model)
    for step in range(steps):
        batch = bytearray().join(game.data for game in chance.choices(games, k=BATCH))
        school.learn(school.model.loss(np.frombuffer(batch, LESSON)))
        if step % 8 == 0:
            mean.update_parameters(school.model)
    return mean.module.rounded()  # type: ignore[operator]


def _summary(games: list[tuple[str, Array]]) -> str:
    """Games that were left early count as they were forecast."""
    kinds = ("spider 4", "spider 2", "spider 1")
    wins = ([game["sequel"][-1] > GOES_ON for k, game in games if k == kind] for kind in kinds)
    return ", ".join(f"{kind}: {np.mean(won):.1%}" for kind, won in zip(kinds, wins, strict=True))


@click.command(help=__doc__)
@click.option("--rounds", default=110)
@click.option("--games", "size", default=1680, help="In a round.")
@click.option("--jobs", default=2)
@click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path))
@click.option("--to", default=NETWORK_FILE, type=click.Path(dir_okay=False, path_type=Path))
def main(rounds: int, size: int, jobs: int, out: Path, to: Path) -> None:
    school = School(out / f"blind-{rounds}-{size}.pt", BlindModel, FAINT)
    network, latest = school.model.rounded(), deque[Array](maxlen=KEPT_ROUNDS * size)
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for number in school.rounds(rounds, RATE):
            nodes = round(FIRST_NODES * (LAST_NODES / FIRST_NODES) ** (number / rounds))
            seeds = range(TUNING_SEEDS + number * SEEDS_PER_ROUND, 1 << 32)[:size]
            shares = (seeds[share::SHARES] for share in range(SHARES))
            games = [*chain(*pool.map(partial(games_of, network, nodes), shares))]
            latest.extend(game for _, game in games)
            network = studied(school, latest, 1 + REVIEWS * size // BATCH, number)
            LAYOUT.write(to, network)
            click.echo(f"round {number}, {nodes} nodes: {_summary(games)}")


if __name__ == "__main__":
    main()
