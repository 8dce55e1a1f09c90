"""What each method and network is worth: the engine with one of them taken out.

Every deal has the same limit of nodes, so the counts repeat. The times are the processor's.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from statistics import mean
from typing import Any
from unittest.mock import patch

import click

import solver
from bench.hard_set import decided_seeds
from bench.tables import duration, heading, row
from solver.engine import schedule
from solver.engine.proof.opinion import Scrutiny
from solver.engine.proof.prover import PROOF, SCRUTINY
from solver.engine.runtime.library import load_engine
from solver.engine.score import guides
from solver.engine.strategies import STRATEGIES
from solver.engine.strategy import Strategy
from solver.engine.win.restarts import ATTEMPTS, SCREENED_ATTEMPTS
from solver.game.games import MRS_MOP, SPIDER
from solver.game.result import UNDECIDED

Change = AbstractContextManager[Any]

HARD_GAMES = MRS_MOP, SPIDER, "spiderette", "will-o-the-wisp"
FIRST_SEED = 2_000_000


def without_strategy(gone: Strategy) -> Change:
    """With no proof to drown, scrutiny does not wait."""
    left = [strategy for strategy in STRATEGIES if strategy is not gone]
    eager = [strategy._replace(waits_for_drowning=False) for strategy in left]
    return patch.object(schedule, "STRATEGIES", eager if gone is PROOF else left)


def without_network(kinds: set[str], instead: str) -> Change:
    name = guides.network_name
    return patch.object(
        guides, "network_name", lambda game, kind: name(game, instead if kind in kinds else kind)
    )


def _no_line(*_: object) -> Iterator[int]:
    yield from ()


CHANGES: dict[str, Callable[[], Change]] = {
    "nothing": nullcontext,
    "attempts after the first": partial(without_strategy, ATTEMPTS),
    "screened attempts": partial(without_strategy, SCREENED_ATTEMPTS),
    "proof": partial(without_strategy, PROOF),
    "scrutiny": partial(without_strategy, SCRUTINY),
    "playing a course": partial(patch.object, Scrutiny, "_play", _no_line),
    "the test for starving": partial(patch.object, schedule, "_STARVING_FROM", 1 << 62),
    "the network for typical deals": partial(without_network, {"search", "hard"}, "elusive"),
    "the network for elusive wins": partial(without_network, {"elusive"}, "search"),
    "the network for beams": partial(without_network, {"beam"}, "elusive"),
}


def solved(deals: list[tuple[str, int]], nodes: int) -> tuple[int, str]:
    """How many stay unknown, and the time for all."""
    start = time.process_time()
    verdicts = [solver.solve(solver.deal(*deal), max_nodes=nodes).verdict for deal in deals]
    return verdicts.count(UNDECIDED), duration(time.process_time() - start)


def measured(part: str, hard: int, typical: int, nodes: int) -> list[Any]:
    """Needs a process of its own, since guides are cached."""
    load_engine()
    hard_deals = [(game, seed) for game in HARD_GAMES for seed in decided_seeds(game)[:hard]]
    deals = [(game, FIRST_SEED + n) for n in range(typical) for game in (MRS_MOP, SPIDER)]
    with CHANGES[part]():
        some = (solver.deal(*deal) for deal in deals[: 1 + typical // 25])
        lines = [solver.solve(deal, max_nodes=nodes, shorten="brief").moves for deal in some]
        length = f"{mean(len(line) for line in lines if line):.1f}"
        return [*solved(hard_deals, nodes), *solved(deals, nodes), length]


@click.command(help=__doc__)
@click.option(
    "--without", "parts", multiple=True, default=list(CHANGES), type=click.Choice(CHANGES)
)
@click.option("--hard", default=30, help="The first decided deals of each game's hard set.")
@click.option("--typical", default=1000, help="Deals each of Mrs. Mop and Spider.")
@click.option("--max-nodes", default=3_000_000)
def main(parts: list[str], hard: int, typical: int, max_nodes: int) -> None:
    heading("without", "hard: unknown", "time", "typical: unknown", "time", "mean line")
    for part in parts:
        with ProcessPoolExecutor(1) as pool:
            row(part, *pool.submit(measured, part, hard, typical, max_nodes).result())


if __name__ == "__main__":
    main()
