"""Tune the blind player for a number of suits, and write it to the engine's styles.json."""

import json
from itertools import count
from typing import Any

import click
import numpy as np

from bench.training.evolution import Run, evolved, run_options
from solver.analysis.blind import play_blind
from solver.analysis.bound import lower_bound
from solver.deals import deal
from solver.engine.blind.planner import STYLES_FILE, Style, tuned_style
from solver.engine.blind.terms import Terms
from solver.game.games import SPIDER
from solver.game.moves import Deal
from solver.game.position import Position


def style_of(weights: list[int]) -> Style:
    return Style(Terms(*weights[: len(Terms._fields)]), Terms(*weights[len(Terms._fields) :]))


def cost(positions: list[Position], weights: list[int]) -> float:
    """How far from a win the games end, which is less noisy than how many are won. How far they
    are after the last deal counts too, so that games that are won still tell something."""
    costs = []
    for position in positions:
        moves = play_blind(position, 1, style=style_of(weights)).moves
        dealt = len(moves) - moves[::-1].index(Deal())
        last_deal = position.play(*moves[:dealt])
        before, after = (
            lower_bound(p) + sum(p.hidden) for p in (last_deal, last_deal.play(*moves[dealt:]))
        )
        costs.append(after + before**2 / 200)
    return float(np.mean(costs))


@click.command(help=__doc__)
@click.argument("suits", type=click.Choice([1, 2, 4]))
@run_options
def main(suits: int, **options: Any) -> None:
    run = Run(**options)
    fresh = (deal(SPIDER, seed, suits=suits) for seed in count(run.first_seed))
    # With fewer suits, most deals are won whatever the weights.
    risky = (p for p in fresh if suits == 4 or not play_blind(p, 1, variation=1).won)
    for weights in evolved(np.ravel(tuned_style(suits)), cost, risky, run):
        sets = json.loads(STYLES_FILE.read_text())
        for kind, terms in style_of(weights)._asdict().items():
            sets[f"{kind} {suits}"] = {name: w for name, w in terms._asdict().items() if w}
        STYLES_FILE.write_text(json.dumps(sets, indent=1) + "\n")


if __name__ == "__main__":
    main()
