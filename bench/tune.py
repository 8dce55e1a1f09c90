"""Tune one set of weights with an evolution strategy, and write it to the engine's weights.json.

KIND is search (finding a win), hard (finding one that search misses), beam (shortening it) or
blind (Spider with unseen cards).
"""

import json
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from typing import Any

import click
import cma
import numpy as np

from solver.analysis.blind import play_blind
from solver.analysis.bound import lower_bound
from solver.analysis.decide import decide
from solver.deals import deal
from solver.engine.blind.planner import Style
from solver.engine.board.packing import Packed
from solver.engine.board.terms import Weights
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.weights import TUNED_FILE, tuned
from solver.engine.shorten.beams import swept
from solver.engine.shorten.tidy import tidied
from solver.engine.win.attempt import Attempt
from solver.game.games import MRS_MOP, game_named
from solver.game.limits import Limits
from solver.game.moves import Deal, Line
from solver.game.position import Position
from solver.game.result import WINNABLE

TUNING_SEEDS = 10_000_000
ATTEMPT_SIZE = 1 << 14
BEAM_WIDTH = 60
LENGTH_WEIGHT = 3
OVERHEAD = 1000  # dealing and replaying cost about as much as this many nodes


def attempted(position: Position, weights: Weights, size: int) -> tuple[int, Line]:
    """The nodes and the cleaned line of one attempt. A failure is charged thrice its size."""
    memory = Memory(1 << 30)
    attempt = Attempt(Packed(position), weights, size, memory, complete=False)
    while (status := attempt.advance(size)) == PAUSED:
        pass
    line = tidied(position, attempt.line(), attempt.nodes) if status == WON else ()
    memory.release()
    return attempt.nodes if line else 3 * size, line


def search_cost(positions: list[Position], weights: Weights) -> float:
    """The nodes to a win, and its length."""
    nodes, lines = zip(*(attempted(p, weights, ATTEMPT_SIZE) for p in positions), strict=True)
    length = np.mean([len(line) for line in lines if line] or [1000])
    return float(np.mean(np.log(np.array(nodes) + OVERHEAD)) + LENGTH_WEIGHT * np.log(length))


def hard_cost(positions: list[Position], weights: Weights) -> float:
    """The nodes to a win, however long."""
    nodes = [attempted(position, weights, 2 * ATTEMPT_SIZE)[0] for position in positions]
    return float(np.mean(np.log(np.array(nodes) + 8 * OVERHEAD)))


def beam_cost(positions: list[Position], weights: Weights) -> float:
    """The length that a narrow beam reaches."""
    lengths = []
    for position in positions:
        _, guide = attempted(position, tuned(position.game, "search"), 4 * ATTEMPT_SIZE)
        *_, line = swept(position, guide, weights, BEAM_WIDTH, 1 << 30)
        lengths.append(len(line))
    return float(np.mean(lengths))


def blind_cost(positions: list[Position], blind: Weights, drift: Weights) -> float:
    """How far from a win the games end, which is less noisy than how many are won. How far they
    are after the last deal counts too, so that games that are won still tell something."""
    costs = []
    for position in positions:
        moves = play_blind(position, 1, style=Style(blind, drift)).moves
        dealt = len(moves) - moves[::-1].index(Deal())
        last_deal = position.play(*moves[:dealt])
        before, after = (
            lower_bound(p) + sum(p.hidden) for p in (last_deal, last_deal.play(*moves[dealt:]))
        )
        costs.append(after + before**2 / 200)
    return float(np.mean(costs))


def telling_deals(positions: Iterator[Position]) -> Iterator[Position]:
    """Winnable deals, the harder the likelier, because they take most of a batch's time."""
    chance = random.Random(0)
    for position in positions:
        nodes, _ = attempted(position, tuned(position.game, "search"), 2 * ATTEMPT_SIZE)
        if chance.random() ** 2 < nodes / ATTEMPT_SIZE <= 2:
            yield position


def hard_deals(positions: Iterator[Position]) -> Iterator[Position]:
    """Winnable deals that a short attempt with the "search" weights misses."""
    for position in positions:
        if not attempted(position, tuned(position.game, "search"), ATTEMPT_SIZE)[1]:
            result = decide(position, Limits(None, 12 * ATTEMPT_SIZE), shorten=None)
            yield from [position] * (result.verdict == WINNABLE)


def risky_deals(positions: Iterator[Position]) -> Iterator[Position]:
    """Deals that a varied blind game loses. Most others are won whatever the weights."""
    return (position for position in positions if not play_blind(position, 1, variation=1).won)


def idle_weights(game: str, kind: str) -> set[str]:
    """Those that nothing depends on, and that would only drift."""
    stock = {"ready", "ready_suit", "ready_last", "endgame_turns"}
    if kind.split()[0] in Style._fields:
        return stock | {"face_down"}
    unseen = {"unseen", "over_unseen", "turned"}
    return unseen | stock | {"face_down"} if game == MRS_MOP else unseen


def store(game: str, kind: str, weights: Weights) -> None:
    sets, idle = json.loads(TUNED_FILE.read_text()), idle_weights(game, kind)
    sets[f"{game} {kind}"] = {k: v for k, v in weights._asdict().items() if v and k not in idle}
    TUNED_FILE.write_text(json.dumps(sets, indent=1) + "\n")


COSTS: dict[str, Callable[..., float]] = {
    "search": search_cost,
    "hard": hard_cost,
    "beam": beam_cost,
    "blind": blind_cost,
}


def cost_of(kind: str, positions: list[Position], sets: list[Weights]) -> float:
    return COSTS[kind](positions, *sets)


@click.command(help=__doc__)
@click.argument("game", callback=lambda _context, _parameter, name: game_named(name))
@click.argument("kind", type=click.Choice(list(COSTS)))
@click.option("--suits", default=4, help="Blind play has weights for each number of suits.")
@click.option("--first-seed", default=TUNING_SEEDS, type=click.IntRange(TUNING_SEEDS))
@click.option("--generations", default=40)
@click.option("--population", default=20, help="Sets of weights in each generation.")
@click.option("--deals", default=24, help="Fresh deals for each generation.")
@click.option("--spread", default=1.5, help="The step, in square roots of each weight.")
@click.option("--jobs", default=1)
def main(
    game: str,
    kind: str,
    suits: int,
    first_seed: int,
    generations: int,
    population: int,
    deals: int,
    spread: float,
    jobs: int,
) -> None:
    positions: Iterator[Position] = (deal(game, seed, suits=suits) for seed in count(first_seed))
    if kind != "blind":
        positions = (hard_deals if kind == "hard" else telling_deals)(positions)
    elif suits < 4:
        positions = risky_deals(positions)
    names = [f"{field} {suits}" for field in Style._fields] if kind == "blind" else [kind]
    start = np.array([tuned(game, name) for name in names])

    def sets_at(point: Any) -> list[Weights]:
        rows = start + np.sqrt(abs(start[0]) + 16) * point.reshape(start.shape)
        return [Weights(*map(round, row)) for row in rows]

    # The costs are too noisy to learn a covariance or a step size from.
    options = {"CMA_on": 0, "AdaptSigma": False, "seed": first_seed, "verbose": -9}
    options["popsize"] = population
    strategy = cma.CMAEvolutionStrategy(np.zeros(start.size), spread, options)
    means = []
    with ProcessPoolExecutor(jobs) as pool:
        for generation in range(generations):
            sample, points = list(islice(positions, deals)), strategy.ask()
            costs = list(pool.map(partial(cost_of, kind, sample), map(sets_at, points)))
            strategy.tell(points, costs)
            means.append(strategy.mean)
            # The mean wanders with the noise of each sample, so keep an average.
            latest_quarter = means[3 * generation // 4 :]
            for name, weights in zip(names, sets_at(np.mean(latest_quarter, axis=0)), strict=True):
                store(game, name, weights)
            click.echo(f"{generation}: cost {np.mean(costs):.3f}", err=True)


if __name__ == "__main__":
    main()
