"""Train the network of a family of games from nothing, and write it to the engine.

In each round the network so far guides searches of fresh deals, and learns from those that it
wins. A run is seeded, and goes on from its last round, which it keeps in --out. It needs the
`train` extra.
"""

import random
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import click
import numpy as np

from bench.seeds import TUNING_SEEDS
from bench.training.lessons import Lesson, lesson_of
from bench.training.model import Model, loss
from bench.training.school import School
from solver.deals import deal
from solver.engine.board.packing import Packed
from solver.engine.runtime.kernel import Struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import FOLDER, Guide, family_of
from solver.engine.score.network import LAYOUT
from solver.engine.score.weights import Weights
from solver.engine.win.attempt import Attempt
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.position import Position

SEEDS_PER_ROUND = 100_000
BATCH = 4  # lessons
RATE = 0.02
SIZE = 1 << 14
HARD_NODES = 2000  # a search with fewer is less likely to be studied
# The network learns whatever lines it is shown. The cost of a step keeps them from growing.
SEARCH = Weights(
    habit=8,
    thrift=48,
    fine_novelty=24,
    roomy_novelty=-7,
    level_novelty=5,
    column_novelty=14,
    step=100,
    turn=100,
    last_turn=500,
)


def positions(family: str, first_seed: int) -> Iterator[Position]:
    """Mostly the family's own game under the default rules, but some of every other kind."""
    relatives = [game for game in GAMES if family_of(game) == family]
    for seed in count(first_seed):
        chance = random.Random(seed)
        (removal, dealing), *_ = chance.choices(
            [("automatic", "strict"), ("own-column", "relaxed"), ("manual", "strict")], [15, 4, 1]
        )
        game = chance.choice(relatives) if chance.random() < 0.2 else family
        suits = chance.choice([1, 2]) if chance.random() < 0.15 else 4
        yield deal(game, seed, suits=suits, removal=removal, dealing=dealing)


def lessons(network: Struct, family: str, number: int, nodes: list[int]) -> Iterator[Lesson]:
    """Those of one round. The nodes of every search are added to `nodes`."""
    chance, memory = np.random.default_rng(number), Memory(1 << 30)
    guide = Guide(network, network["output"], SEARCH)
    for position in positions(family, TUNING_SEEDS + number * SEEDS_PER_ROUND):
        memory.release()
        search = Attempt(Packed(position), guide, SIZE, memory, complete=False)
        while (status := search.advance(SLICE)) == PAUSED:
            pass
        nodes.append(search.nodes)
        is_studied = status == WON and chance.random() < search.nodes / HARD_NODES
        if is_studied and (lesson := lesson_of(position, search, chance)):
            yield lesson


@click.command(help=__doc__)
@click.argument("family", type=click.Choice([MRS_MOP, SPIDER]))
@click.option("--rounds", default=50)
@click.option("--lessons", "most", default=800, help="In a round. The first rounds have fewer.")
@click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path))
@click.option("--to", default=FOLDER, type=click.Path(file_okay=False, path_type=Path))
def main(family: str, rounds: int, most: int, out: Path, to: Path) -> None:
    school = School(out / f"{family}-{rounds}-{most}.pt", Model)
    for number in school.rounds(rounds, RATE):
        nodes: list[int] = []
        taught = lessons(school.model.rounded(), family, number, nodes)
        course = list(islice(taught, min(most, 60 * (number + 1))))
        for _ in range(2):
            random.Random(number).shuffle(course)
            for start in range(0, len(course), BATCH):
                school.learn(loss(school.model, course[start : start + BATCH]))
                school.model.constrain()
        click.echo(
            f"round {number}: {len(nodes)} deals; nodes: median {np.median(nodes):.0f}, mean "
            f"{np.mean(nodes):.0f}; median line {np.median([len(x.weights) for x in course]):.0f}"
        )
    LAYOUT.write(to / f"{family}.network", school.model.rounded())


if __name__ == "__main__":
    main()
