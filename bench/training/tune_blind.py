"""Tune the terms that guide the blind player's search, and write them to the engine."""

import json
import math
import random
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import count
from statistics import fmean
from typing import Any

import click
import numpy as np

from bench.training.evolution import Run, evolved, run_options
from solver.analysis.blind import Player
from solver.analysis.calibration import chance_of
from solver.deals import deal
from solver.engine.blind.planner import TERMS_FILE, Planner, tuned_terms
from solver.engine.blind.terms import Terms
from solver.game.games import SPIDER
from solver.game.rules import Rules
from solver.game.view import View

NODES = 600


def views(first_seed: int) -> Iterator[View]:
    """From the player's own games: some of those that leave it much to search."""
    for seed in count(first_seed):
        chance = random.Random(seed)
        position = deal(SPIDER, seed, suits=chance.choice([4, 4, 2, 1]))
        with closing(Player(position, 1)) as player:
            before = 0
            for view, plan in player.play(position):
                if plan.odds and player.nodes - before > NODES and chance.random() < 0.5:
                    yield view
                before = player.nodes


def cost(sample: list[View], weights: list[int]) -> float:
    """Lower for better endings. Near a sure win or loss, a small change counts for more."""
    planner = cache(lambda suits: Planner(SPIDER, Rules(suits), Terms(*weights)))
    endings = (planner(view.rules.suits).endings(view, NODES) for view in sample)
    return 100 * fmean(math.acos(chance_of(e[0].odds) ** 0.5 if e else 0) for e in endings)


@click.command(help=__doc__)
@run_options
def main(**options: Any) -> None:
    run = Run(**options)
    for weights in evolved(np.array(tuned_terms()), cost, views(run.first_seed), run):
        TERMS_FILE.write_text(json.dumps(Terms(*weights)._asdict(), indent=1) + "\n")


if __name__ == "__main__":
    main()
