"""Whether a review finds a bad move that was planted in a game, spares unspoilt games, and keeps
to what the player had seen.

Planting takes about 40 seconds a game. The games are kept in --out, and a stopped run goes on.
"""

import json
import random
import time
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from statistics import mean, median

import click

import solver
from bench.planting import Planted, planted
from bench.tables import duration, heading, row
from solver.analysis.blind import play_blind
from solver.analysis.mistakes import assessed, points
from solver.formats.json.cobweb import line_data, read_line
from solver.game.games import SPIDER
from solver.game.moves import Line
from solver.game.places import places_along, with_card
from solver.game.position import Position, cards_of


def planted_games(kept: Path, suits: int, first: int) -> Iterator[tuple[Position, Planted]]:
    """The file has a line for each seed, whether or not its game had room for a bad move."""
    kept.parent.mkdir(exist_ok=True)
    kept.touch()
    records = {record["seed"]: record for record in map(json.loads, kept.read_text().splitlines())}
    for seed in count(first):
        start = solver.deal(SPIDER, seed, suits=suits)
        if not (record := records.get(seed)):
            record = {"seed": seed}
            if game := planted(start, seed):
                record |= game._asdict() | {"moves": line_data(game.moves)}
            with kept.open("a") as stream:
                print(json.dumps(record), file=stream)
        if "moves" in record:
            yield start, Planted(read_line(record["moves"]), record["number"], record["cost"])


def is_blind(start: Position, moves: Line, chance: random.Random) -> bool:
    """Whether a game that is cut short at random gets the same review with the cards that were
    still unseen in another order."""
    played = moves[: chance.randint(1, len(moves))]
    *_, places = places_along(start, played)
    face_down = (pile[:hidden] for pile, hidden in zip(places.columns, places.hidden, strict=True))
    numbers, cards, other = [*chain(*face_down), *places.stock], [*cards_of(start)], start
    for number, source in zip(numbers, chance.sample(numbers, len(numbers)), strict=True):
        other = with_card(other, number, cards[source])
    return assessed(other, played) == assessed(start, played)


@click.command(help=__doc__)
@click.option("--first-seed", default=3_000_000)
@click.option("--games", default=100)
@click.option("--suits", default=4)
@click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path))
def main(first_seed: int, games: int, suits: int, out: Path) -> None:
    spoilt = list(islice(planted_games(out / f"planted-{suits}.jsonl", suits, first_seed), games))
    began = time.process_time()
    named = [[own.move for own in assessed(start, game.moves).mistakes] for start, game in spoilt]
    seconds = (time.process_time() - began) / games
    pairs = list(zip((game.number for _, game in spoilt), named, strict=True))
    heading("spoilt games", "median cost", "among those named", "named first", "time for each")
    row(
        games,
        points(median(game.cost for _, game in spoilt)),
        sum(number in own for number, own in pairs),
        sum([number] == own[:1] for number, own in pairs),
        duration(seconds),
    )
    remarks = [len(assessed(start, play_blind(start).moves).mistakes) for start, _ in spoilt]
    heading("unspoilt games", "remarks on each", "games with none")
    row(games, f"{mean(remarks):.2f}", remarks.count(0))
    chance = random.Random(first_seed)
    heading("games with the unseen cards changed", "the same review")
    row(games, sum(is_blind(start, game.moves, chance) for start, game in spoilt))


if __name__ == "__main__":
    main()
