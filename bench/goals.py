"""The lengths of lines to one run and to two, beside those of a winning line that is cut short.

It then sets small endings beside a breadth-first search by the plain rules.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

import click

import solver
from bench.tables import duration, heading, row
from solver.game.games import SPIDER
from solver.game.goal import runs_left
from solver.game.limits import BRIEF
from solver.game.position import Position, along, lay_out
from solver.game.result import UNWINNABLE

_LATEST_TABLES, _MOST_TABLES = 30, 10_000


def measured(suits: int, runs: int, seed: int) -> tuple[int, int, int, float] | None:
    """The two lengths, the lower bound and the seconds. None if the deal is not won."""
    position = solver.deal(SPIDER, seed, suits=suits)
    win, own = solver.solve(position, 5, shorten=BRIEF), solver.solve(position, 5, runs=runs)
    cut = solver.Goal(runs).moves_taken(position, win.moves)
    if not cut or not own.lower_bound:
        return None
    return cut, len(own.moves), own.lower_bound, own.total_seconds


def fewest_moves(start: Position, most_runs: int, most_tables: int) -> dict[int, int] | None:
    """To each number of runs that can be finished. None if there are too many tables."""
    level, depth, fewest, seen = [lay_out(start)], 0, dict[int, int](), set[str]()
    while level and len(fewest) < most_runs:
        parents, level, depth = level, [], depth + 1
        for table in parents:
            for move in table.legal_moves():
                (child := table.copy()).play(move)
                columns = list(zip(child.columns, child.hidden, strict=True))
                key = repr((columns if child.stock else sorted(columns), child.stock))
                if key in seen:
                    continue
                seen.add(key)
                level.append(child)
                runs = range(1, 1 + runs_left(start) - runs_left(child))
                fewest = dict.fromkeys(runs, depth) | fewest
            if len(seen) > most_tables:
                return None
    return fewest


def ending(seed: int) -> tuple[int, int, bool] | None:
    """The fewest moves to a run, those of `--runs 1`, and whether one fewer is proved too few. Of
    the last tables of a won game that are small enough, it takes the furthest from a run."""
    start, small = solver.deal(SPIDER, seed, suits=(1, 2, 4)[seed % 3]), None
    line = solver.solve(start, 5).moves
    tables = [table for table in along(start, line) if runs_left(table) > 1]
    for table in reversed(tables[-_LATEST_TABLES:]):
        if not (fewest := fewest_moves(table, 1, _MOST_TABLES)):
            break
        small = max(small or (0, table), (fewest[1], table), key=lambda own: own[0])
    if not small or small[0] < 2:
        return None
    moves, table = small
    is_proved = solver.solve(table, 5, runs=1, within=moves - 1).verdict == UNWINNABLE
    return moves, len(solver.solve(table, 5, runs=1).moves), is_proved


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=200)
@click.option("--jobs", default=1)
def main(first_seed: int, deals: int, jobs: int) -> None:
    seeds = range(first_seed, first_seed + deals)
    heading("suits", "runs", "deals", "the win cut short", "`--runs`", "lower bound", "time")
    with ProcessPoolExecutor(jobs) as pool:
        for suits in (1, 2, 4):
            for runs in (1, 2):
                found = list(filter(None, pool.map(partial(measured, suits, runs), seeds)))
                *lengths, seconds = map(median, zip(*found, strict=True))
                row(suits, runs, len(found), *(f"{own:g}" for own in lengths), duration(seconds))
        endings = list(filter(None, pool.map(ending, seeds[: max(1, deals // 2)])))
    heading("endings", "their most moves", "`--runs 1` has the fewest", "one fewer is unwinnable")
    as_few, proved = sum(own[0] == own[1] for own in endings), sum(own[2] for own in endings)
    row(len(endings), max((own[0] for own in endings), default=0), as_few, proved)


if __name__ == "__main__":
    main()
