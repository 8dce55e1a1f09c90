"""Hard Spider mid-games: the position after each deal of games that the blind player lost.

Here players ask "can I still win?". The default seeds are for tuning; measure on others. The set
and its verdicts are written to --out, so a run resumes and a longer --timeout retries the rest.
The hard fresh deals are those that `results/data` lists as unknown: `results.remake` retries them.
"""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

import solver
from bench.seeds import TUNING_SEEDS
from bench.tables import heading, row
from solver.analysis.blind import play_blind
from solver.game.games import SPIDER
from solver.game.moves import Deal
from solver.game.position import Position, along, deals_left
from solver.game.result import UNDECIDED, VERDICTS
from solver.rates.interval import Tally


def midgames(first_seed: int, games: int) -> Iterator[Position]:
    played = (play_blind(solver.deal(SPIDER, seed)) for seed in itertools.count(first_seed))
    for game in islice((game for game in played if not game.won), games):
        positions = islice(along(game.position, game.moves), 1, None)
        yield from (p for p, move in zip(positions, game.moves, strict=True) if move == Deal())


@click.command(help=__doc__)
@click.option("--first-seed", default=TUNING_SEEDS)
@click.option("--games", default=300, help="Each gives up to five positions.")
@click.option("--timeout", default=10.0)
@click.option("--jobs", default=1)
@click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path))
def main(first_seed: int, games: int, timeout: float, jobs: int, out: Path) -> None:
    positions, name = list(midgames(first_seed, games)), f"midgames-{first_seed}-{games}"
    out.mkdir(exist_ok=True)
    lines = (json.dumps(solver.to_json(position)) + "\n" for position in positions)
    (out / f"{name}.deals.jsonl").write_text("".join(lines))
    rate = solver.batch(deals=positions, timeout=timeout, jobs=jobs, out=out / f"{name}.jsonl")
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    for position, found in zip(positions, rate.rows(), strict=True):
        for label in (str(deals_left(position)), "all"):
            tallies[label][found["verdict"]] += 1
    heading("deals left", "positions", *VERDICTS, "unknown, of those not won")
    for label, tally in sorted(tallies.items()):
        share = tally[UNDECIDED] / max(1, tally.total() - tally.wins)
        row(label, tally.total(), *(tally[verdict] for verdict in VERDICTS), f"{share:.1%}")


if __name__ == "__main__":
    main()
