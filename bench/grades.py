"""How long a bank takes, whether its grades hold with other random choices, and how two players
that had no part in the grading fare in each grade."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, median

import click
import numpy as np

import solver
from bench.greedy import joined_share
from bench.tables import duration, heading, row
from solver.analysis.blind import play_blind
from solver.analysis.grading import ease_of, grade_of
from solver.formats.json.bank_file import GRADES, GradedDeal
from solver.game.games import GAMES, MRS_MOP, SPIDER

KINDS = (MRS_MOP, 4), (SPIDER, 1), (SPIDER, 2), (SPIDER, 4)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's. Equal values share the mean of their ranks."""
    ranks = [
        np.searchsorted(np.sort(own), own, "left") + np.searchsorted(np.sort(own), own, "right")
        for own in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1])


def by_grade(deals: Sequence[GradedDeal], figure: Callable[[list[GradedDeal]], str]) -> list[str]:
    return [figure([deal for deal in deals if deal.grade == grade]) for grade in GRADES]


def _greedy(deals: list[GradedDeal]) -> str:
    return f"{fmean(joined_share(deal.position) for deal in deals):.1%}"


def _blind(deals: list[GradedDeal]) -> str:
    return f"{fmean(play_blind(deal.position, effort=1).won for deal in deals):.0%}"


def _pars(deals: list[GradedDeal]) -> str:
    fair = [deal.fair_par for deal in deals if deal.fair_par] or [0]
    return f"{median(deal.par for deal in deals):.0f} and {median(fair):.0f}"


@click.command(help=__doc__)
@click.option("--first-seed", default=4_000_000)
@click.option("--per-grade", default=100)
@click.option("--jobs", default=2)
def main(first_seed: int, per_grade: int, jobs: int) -> None:
    seeds, banks = range(first_seed, first_seed + 100 * per_grade), {}
    heading("game", "deals", "time", "rank correlation", "the same grade", "with no fair par")
    for game, suits in KINDS:
        began, title = time.perf_counter(), f"{GAMES[game].title}, {suits}"
        deals = solver.bank(game, suits=suits, per_grade=per_grade, seeds=seeds, jobs=jobs).deals
        assert deals
        seconds, banks[game, title] = time.perf_counter() - began, deals
        positions, grades = [own.position for own in deals], [own.grade for own in deals]
        with ProcessPoolExecutor(jobs) as pool:
            eases = pool.map(partial(ease_of, variation=1), positions)
            again = list(map(grade_of, positions, eases))
        agreement = f"{rank_correlation(grades, again):.2f}", sum(map(int.__eq__, grades, again))
        unfair = sum(own.fair_par is None for own in deals)
        row(title, len(deals), duration(seconds), *agreement, unfair)
    for name, figure in (("greedy joins", _greedy), ("blind wins", _blind), ("pars", _pars)):
        heading(name, *(f"grade {grade}" for grade in GRADES))
        for (game, title), deals in banks.items():
            if figure is not _blind or GAMES[game].face_down:
                row(title, *by_grade(deals, figure))


if __name__ == "__main__":
    main()
