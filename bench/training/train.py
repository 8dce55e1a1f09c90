"""Train a network of a family of games, and write it to the engine.

In each round the network so far guides searches of fresh deals, and learns from those that it
wins. The first network starts from nothing. That for elusive wins starts from the first, and
studies longer searches that have every move. That for beams starts from the second, and studies its
own shortest lines. A run is seeded, and goes on from its last round, which it keeps in --out. It
needs the `train` extra.
"""

import random
from collections.abc import Iterator
from itertools import count, islice, takewhile
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from bench.seeds import TUNING_SEEDS
from bench.training.lessons import Lesson, lesson_of
from bench.training.model import Model, Sequel, loss
from bench.training.school import School
from solver.analysis.blind import play_blind
from solver.analysis.decide import decide
from solver.deals import deal
from solver.engine.board.moves import FREELY, TO_LENGTHEN
from solver.engine.board.packing import Packed
from solver.engine.runtime.kernel import Struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import FOLDER, Guide, family_of, network_name, tuned
from solver.engine.score.network import LAYOUT
from solver.engine.score.weights import Weights
from solver.engine.shorten.beam import Beam
from solver.engine.win.attempt import Attempt
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.limits import Limits
from solver.game.moves import Deal
from solver.game.position import Position

SEEDS_PER_ROUND = 100_000
BATCH = 4  # lessons


class Course(NamedTuple):
    weights: Weights  # of its searches
    size: int  # of its attempts, or the width of its beams
    telling: int  # nodes; a search with fewer is less likely to be studied
    relatives: float  # the share of deals that are of any game of the family
    fewer_suits: float  # and of those with one suit or two
    rate: float
    rounds: int
    lessons: int  # in a round. The first rounds have fewer.
    base: str | None  # the kind of network that it starts from


_NOVELTY = Weights(habit=8, fine_novelty=24, roomy_novelty=-7, turn=100, last_turn=500)
# The network learns whatever lines it is shown. The cost of a step keeps them from growing.
_THRIFTY = _NOVELTY._replace(thrift=48, level_novelty=5, column_novelty=14, step=100)
_STRAYING = _NOVELTY._replace(roomy_novelty=-16, column_novelty=40, turn=150)
FIRST = Course(_THRIFTY, 1 << 14, 2000, 0.2, 0.15, 0.02, 75, 1000, None)
ELUSIVE = Course(_STRAYING, 1 << 16, 10_000, 0.8, 0.15, 0.007, 30, 400, "search")
BEAM = Course(Weights(thrift=64, variety=64), 400, 1, 0.1, 0.35, 0.007, 40, 300, "elusive")
COURSES = {"search": FIRST, "elusive": ELUSIVE, "beam": BEAM}
_EVERY_MOVE = 0.35  # the share of beams that have it


def positions(family: str, first_seed: int, course: Course) -> Iterator[Position]:
    """Mostly four suits under the default rules, but some of every other kind."""
    relatives = [game for game in GAMES if family_of(game) == family]
    for seed in count(first_seed):
        chance = random.Random(seed)
        (removal, dealing), *_ = chance.choices(
            [("automatic", "strict"), ("own-column", "relaxed"), ("manual", "strict")], [15, 4, 1]
        )
        game = chance.choice(relatives) if chance.random() < course.relatives else family
        suits = chance.choice([1, 2]) if chance.random() < course.fewer_suits else 4
        position = deal(game, seed, suits=suits, removal=removal, dealing=dealing)
        # Few fresh deals of Spider are hard, but many are after some careless play.
        is_spoilt = course is ELUSIVE and game == SPIDER and chance.random() < 0.3
        yield spoilt(position, chance) if is_spoilt else position


def spoilt(position: Position, chance: random.Random) -> Position:
    """Just after one of the deals of a weak blind player."""
    moves = play_blind(position, 1).moves
    deals = [number for number, move in enumerate(moves, 1) if move == Deal()]
    return position.play(*moves[: chance.choice(deals[1:] or [0])])


def lessons(
    network: Struct, family: str, course: Course, number: int, nodes: list[int]
) -> Iterator[Lesson]:
    """Those of one round. The nodes of every search are added to `nodes`."""
    chance, memory = np.random.default_rng(number), Memory(1 << 30)
    guide = Guide(network, network["output"], course.weights)
    search: Attempt | Beam
    earlier = sum(each.rounds for each in takewhile(course.__ne__, COURSES.values()))
    for position in positions(family, TUNING_SEEDS + (earlier + number) * SEEDS_PER_ROUND, course):
        memory.release()
        packed = Packed(position)
        if course is not BEAM:
            search = Attempt(packed, guide, course.size, memory, complete=course is ELUSIVE)
        elif line := decide(position, Limits(None, 1 << 13)).moves:
            splits = FREELY if chance.random() < _EVERY_MOVE else TO_LENGTHEN
            search = Beam(packed, guide, course.size, splits, memory, line)
        else:
            continue
        while (status := search.advance(SLICE)) == PAUSED:
            pass
        nodes.append(search.nodes)
        is_studied = status == WON and chance.random() < search.nodes / course.telling
        if is_studied and (lesson := lesson_of(position, search, chance)):
            yield lesson


@click.command(help=__doc__)
@click.argument("family", type=click.Choice([MRS_MOP, SPIDER]))
@click.argument("kind", default="search", type=click.Choice(list(COURSES)))
@click.option("--rounds", type=int)
@click.option("--lessons", "most", type=int, help="In a round.")
@click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path))
@click.option("--to", default=FOLDER, type=click.Path(file_okay=False, path_type=Path))
def main(family: str, kind: str, rounds: int, most: int, out: Path, to: Path) -> None:
    course, name = COURSES[kind], network_name(family, kind)
    rounds, most = rounds or course.rounds, most or course.lessons
    kept, beam = out / f"{name}-{rounds}-{most}.pt", course.weights if course is BEAM else None
    school = School(
        kept, lambda: Sequel(tuned(family, course.base).network) if course.base else Model()
    )
    for number in school.rounds(rounds, course.rate):
        nodes: list[int] = []
        taught = lessons(school.model.rounded(), family, course, number, nodes)
        studied = list(islice(taught, min(most, 60 * (number + 1))))
        for _ in range(2):
            random.Random(number).shuffle(studied)
            for start in range(0, len(studied), BATCH):
                school.learn(loss(school.model, studied[start : start + BATCH], beam))
                school.model.constrain()
        length = np.median([len(lesson.weights) for lesson in studied])
        click.echo(
            f"round {number}: {len(nodes)} deals; nodes: median {np.median(nodes):.0f}, mean "
            f"{np.mean(nodes):.0f}; median line {length:.0f}"
        )
    LAYOUT.write(to / f"{name}.network", school.model.rounded())


if __name__ == "__main__":
    main()
