"""The chance that `hint` gives with many unknown cards, against how the games really end."""

import random
from collections import defaultdict
from statistics import mean

import click

import solver
from bench.tables import heading, row
from solver.analysis.blind import DEFAULT_EFFORT, play_blind
from solver.analysis.hint import blind_hint
from solver.analysis.wilson import percent_range, wilson
from solver.game.cards import UNKNOWN
from solver.game.games import SPIDER
from solver.game.moves import Deal
from solver.game.view import view_of

BANDS = 4


def forecast(seed: int, effort: int, games: int) -> tuple[float, bool]:
    """The chance after one of a game's deals, and whether following the hints then won."""
    game = play_blind(solver.deal(SPIDER, seed), effort)
    deals = [number for number, move in enumerate(game.moves, 1) if move == Deal()]
    view = view_of(game.position.play(*game.moves[: random.Random(seed).choice(deals)]))
    unseen = view.unseen()
    masked = view.with_cards([UNKNOWN] * len(unseen))
    return blind_hint(masked, unseen, effort, 60, games=games).blind_win_chance or 0, game.won


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=200)
@click.option("--effort", default=DEFAULT_EFFORT)
@click.option("--games", default=20, help="Sampled games for each chance.")
def main(first_seed: int, deals: int, effort: int, games: int) -> None:
    bands = defaultdict(list)
    for seed in range(first_seed, first_seed + deals):
        chance, won = forecast(seed, effort, games)
        band = min(int(chance * BANDS), BANDS - 1)
        for label in (f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}", "all"):
            bands[label].append((chance, won))
    heading("chance given", "games", "its mean", "won", "95% interval")
    for label in sorted(bands):
        chances, wins = zip(*bands[label], strict=True)
        interval = percent_range(wilson(sum(wins), len(wins)))
        row(label, len(wins), f"{mean(chances):.1%}", f"{sum(wins) / len(wins):.1%}", interval)


if __name__ == "__main__":
    main()
