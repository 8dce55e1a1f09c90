"""The worth of each tunable: the change in nodes when it is halved, and when it is doubled.

A size is a power of two, so it changes by one. The deals are those of Mrs. Mop, Spider and
Spiderette that resist, and each has a limit of nodes. A change is that of the geometric mean.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from statistics import geometric_mean

import click

from bench.seeds import TUNING_SEEDS
from bench.tables import heading, row
from solver.deals import deal
from solver.engine.schedule import search
from solver.engine.tunables import TUNABLES, USUAL, Tuning
from solver.game.games import MRS_MOP, SPIDER
from solver.game.limits import Limits
from solver.game.position import Position

_RESISTS = 20_000  # nodes


def resisting(game: str, first_seed: int, nodes: int = _RESISTS) -> Iterator[Position]:
    positions = (deal(game, seed) for seed in count(first_seed))
    return (own for own in positions if not search(own, Limits(None, nodes)).finding)


def usual_nodes(positions: list[Position], tuning: Tuning, most: int) -> float:
    return geometric_mean(search(p, Limits(None, most), tuning=tuning).nodes for p in positions)


def _changed(name: str) -> list[Tuning]:
    own = TUNABLES[name]
    is_size = name.endswith(("_size", "_largest"))
    values = (own.default - 1, own.default + 1) if is_size else (own.default // 2, own.default * 2)
    return [replace(USUAL, **{name: min(own.most, max(own.least, value))}) for value in values]


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(TUNABLES)))
@click.option("--first-seed", default=TUNING_SEEDS)
@click.option("--deals", default=10, help="Of each game.")
@click.option("--resists", default=_RESISTS, help="Nodes that do not decide a deal.")
@click.option("--max-nodes", default=600_000)
def main(names: tuple[str, ...], first_seed: int, deals: int, resists: int, max_nodes: int) -> None:
    games = MRS_MOP, SPIDER, "spiderette"
    positions = [
        own for game in games for own in islice(resisting(game, first_seed, resists), deals)
    ]
    usual = usual_nodes(positions, USUAL, max_nodes)
    heading("tunable", "halved", "doubled")
    for name in names or TUNABLES:
        ratios = (usual_nodes(positions, tuning, max_nodes) / usual for tuning in _changed(name))
        row(name, *(f"{ratio - 1:+.0%}" for ratio in ratios))


if __name__ == "__main__":
    main()
