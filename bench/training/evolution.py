"""An evolution strategy for weights whose cost is noisy."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import click
import cma
import numpy as np

from bench.seeds import TUNING_SEEDS
from solver.engine.runtime.kernel import Array

_Case = TypeVar("_Case")


class Run(NamedTuple):
    first_seed: int
    generations: int
    population: int
    deals: int
    spread: float
    jobs: int


def run_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The fields of a `Run`."""
    for option in (
        click.option("--first-seed", default=TUNING_SEEDS, type=click.IntRange(TUNING_SEEDS)),
        click.option("--generations", default=24),
        click.option("--population", default=16, help="Sets of weights in each generation."),
        click.option("--deals", default=24, help="Fresh deals, or views, for each generation."),
        click.option("--spread", default=0.7, help="The size of a step."),
        click.option("--jobs", default=1),
    ):
        command = option(command)
    return command


def evolved(
    start: Array,
    cost: Callable[[list[_Case], list[int]], float],
    cases: Iterator[_Case],
    run: Run,
) -> Iterator[list[int]]:
    """The best weights so far, after each generation."""

    def weights_at(point: Array) -> list[int]:
        return [round(weight) for weight in start + (abs(start) + 4) ** 0.7 * point]

    # The costs are too noisy to learn a covariance or a step size from.
    options = {"CMA_on": 0, "AdaptSigma": False, "seed": run.first_seed, "verbose": -9}
    options["popsize"] = run.population
    strategy = cma.CMAEvolutionStrategy(np.zeros(start.size), run.spread, options)
    means = []
    with ProcessPoolExecutor(run.jobs) as pool:
        for generation in range(run.generations):
            sample, points = list(islice(cases, run.deals)), strategy.ask()
            costs = list(pool.map(partial(cost, sample), map(weights_at, points)))
            strategy.tell(points, costs)
            means.append(strategy.mean)
            click.echo(f"{generation}: cost {np.mean(costs):.3f}", err=True)
            # The mean wanders with the noise of each sample, so keep an average.
            yield weights_at(np.mean(means[3 * generation // 4 :], axis=0))
