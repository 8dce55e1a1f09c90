"""The coach against a simulated app that shows only the face-up cards.

A restart counts as one undo. A wait is the time of one `advise`, after start-up.
"""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import median, quantiles
from typing import NamedTuple

import click

import solver
from bench.tables import duration, heading, row
from solver.engine.runtime.library import load_engine
from solver.game.cards import UNKNOWN
from solver.game.games import SPIDER
from solver.game.goal import WIN, Goal
from solver.game.moves import Move
from solver.game.places import places_along
from solver.game.position import Position
from solver.game.sitting import Undo
from solver.game.view import view_of


class Coached(NamedTuple):
    outcome: str  # won, unwinnable, or gave up
    taps: int  # moves and undos
    waits: list[float]


def shown(position: Position) -> Position:
    view = view_of(position)
    return replace(view.with_cards([UNKNOWN] * len(view.unseen())), removed=view.finished)


def _floor(start: Position, played: tuple[Move, ...], before: int) -> int:
    """As in Windows XP: nothing before a deal or a finished run, and 150 moves at most."""
    piles = [(len(places.stock), len(places.finished)) for places in places_along(start, played)]
    return max(before, len(played) - 150, piles.index(piles[-1]))


def coached(position: Position, undo: Undo = True, goal: Goal = WIN) -> Coached:
    """Follows the advice, and raises if any breaks the coach's promises."""
    coach, taps, waits = solver.Coach(shown(position), undo, **vars(goal)), 0, []
    played: tuple[Move, ...] = ()
    floor = 0  # of the moves played, so many cannot be undone where undo stops at a deal
    seen = set(next(places_along(position, ())).face_up())
    while not goal.is_met_by(position, played):
        start = time.perf_counter()
        advice = coach.advise()
        waits.append(time.perf_counter() - start)
        if not advice.steps:
            return Coached(advice.verdict.replace("unknown", "gave up"), taps, waits)
        kept = len(played) - advice.undo
        if kept < 0 or (undo is not True and kept < floor and not advice.restart):
            raise RuntimeError("the app cannot undo so far")
        played = played[:kept] + advice.moves
        floor = _floor(position, played, 0 if advice.restart else floor)
        taps += (advice.restart or advice.undo) + len(advice.moves)
        *on_the_way, last = list(places_along(position, played))[kept:]
        if not all(seen.issuperset(places.face_up()) for places in on_the_way):
            raise RuntimeError("a card came up before the last move")
        if (advice.verdict == "winnable") != goal.is_met_by(position, played):
            raise RuntimeError("the verdict is not what the moves give")
        seen.update(last.face_up())
        coach.see(shown(position.play(*played)))
    return Coached("won", taps, waits)


def coached_seed(suits: int, runs: int | None, seed: int) -> Coached:
    position = solver.deal(SPIDER, seed, suits=suits)
    within = runs and len(solver.solve(position, runs=runs).moves)
    return coached(position, goal=Goal(runs, within))


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=300, type=click.IntRange(2))
@click.option("--suits", multiple=True, default=(4, 2))
@click.option("--runs", type=int, help="A goal, within the moves of `solve --runs`.")
@click.option("--jobs", default=1)
def main(first_seed: int, deals: int, suits: tuple[int, ...], runs: int | None, jobs: int) -> None:
    outcomes = "won", "unwinnable", "gave up"
    heading(
        "suits", *outcomes, "moves and undos: median", "90th percentile", "wait: median", "longest"
    )
    with ProcessPoolExecutor(jobs, initializer=load_engine) as pool:
        for number in suits:
            seeds = range(first_seed, first_seed + deals)
            games = list(pool.map(partial(coached_seed, number, runs), seeds))
            counts, taps = Counter(g.outcome for g in games), [game.taps for game in games]
            waits = [wait for game in games for wait in game.waits]
            spread = round(median(taps)), round(quantiles(taps, n=10, method="inclusive")[-1])
            times = map(duration, (median(waits), max(waits)))
            row(number, *(counts[outcome] for outcome in outcomes), *spread, *times)


if __name__ == "__main__":
    main()
