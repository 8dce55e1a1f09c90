"""Find the eases that divide each game's winnable deals into fifths, and write grades.json.

New ones change the grades, so raise `bank_file.LADDER` with them.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice, product
from statistics import quantiles

import click

from bench.seeds import TUNING_SEEDS
from solver.analysis.decide import decide
from solver.analysis.grading import BOUNDARIES_FILE, ease_of
from solver.deals import deal
from solver.formats.json.bank_file import GRADES
from solver.game.games import GAMES
from solver.game.limits import Limits

SUITS = 1, 2, 3, 4
_LIMITS = Limits(None, 100_000)


def boundaries(deals: int, kind: tuple[str, int]) -> list[float]:
    positions = (deal(kind[0], seed, suits=kind[1]) for seed in count(TUNING_SEEDS))
    winnable = (own for own in positions if decide(own, _LIMITS, shorten=None).moves)
    eases = [ease_of(position) for position in islice(winnable, deals)]
    return [round(ease, 5) for ease in reversed(quantiles(eases, n=len(GRADES)))]


@click.command(help=__doc__)
@click.option("--deals", default=500)
@click.option("--jobs", default=2)
def main(deals: int, jobs: int) -> None:
    kinds, found = list(product(GAMES, SUITS)), dict[str, dict[int, list[float]]]()
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(partial(boundaries, deals), kinds)
        for (game, suits), own in zip(kinds, results, strict=True):
            found.setdefault(game, {})[suits] = own
            click.echo(f"{game}, {suits}: {own}")
    lines = (f" {json.dumps(game)}: {json.dumps(own)}" for game, own in found.items())
    BOUNDARIES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
