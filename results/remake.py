"""Run whatever the named rows still lack (all rows if none is named), then remake the page.

It can be stopped at any time: the data in `results/data` say where to go on. Delete a row's file
there, and its files in `runs`, to measure it afresh. Keep `results/lines`.
"""

import subprocess
import sys
from pathlib import Path

import click

from results import wins
from results.page import write_page
from results.rows import MEMORY, ROWS, SOLVED
from results.store import load, save
from solver.rates.entries import Entries
from solver.rates.merge import merge

RUNS = Path(__file__).parent.parent / "runs"
RETRIES_AT_ONCE = 20


def run(name: str, seeds: range | list[int], timeout: float | None, jobs: int) -> None:
    """One batch, folded into the row's summary. A list is of retries, whose lines are kept."""
    RUNS.mkdir(exist_ok=True)
    out = RUNS / f"{name}.{timeout or 'blind'}.{seeds[0]}-{seeds[-1]}.jsonl"
    command = [sys.executable, "-m", "solver", *ROWS[name].command.split()]
    if isinstance(seeds, range):
        command += ["--seeds", f"{seeds[0]}-{seeds[-1]}"]
    else:
        command += ["--seeds", ",".join(map(str, seeds)), "--lines"]
    command += ["--jobs", str(jobs), "--out", str(out)]
    command += ["--timeout", str(timeout), "--memory", MEMORY] if timeout else []
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    wins.keep(name, wins.listed_in(out))
    (entries,) = merge([out]).values()
    record(name, entries, timeout)


def record(name: str, entries: Entries, timeout: float | None) -> None:
    summary = load(name)
    for seed, entry in entries:
        summary.add(seed, entry, timeout)
    save(name, summary)
    click.echo(f"{name}: {dict(summary.digest.tally())}", err=True)


def complete(name: str, deals: int | None, stages: int | None, jobs: int) -> None:
    row = ROWS[name]
    stop = row.first_seed + min(row.deals, deals or row.deals)
    while block := range(load(name).seeds.stop, stop)[: row.block]:
        run(name, block, next(iter(row.timeouts), None), jobs)
    for timeout in row.timeouts[1:stages]:
        while seeds := _open_below(name, timeout)[:RETRIES_AT_ONCE]:
            run(name, seeds, timeout, jobs)


def borrow(name: str) -> None:
    """Try the lines that are known for each unknown seed."""
    for seed in load(name).unknown:
        if win := wins.borrowed_win(name, seed):
            wins.keep(name, {seed: win})
            record(name, Entries([win]), load(name).hard[seed].timeout)


def _open_below(name: str, timeout: float) -> list[int]:
    """The unknown seeds that have not yet had this long."""
    summary = load(name)
    return [seed for seed in summary.unknown if (summary.hard[seed].timeout or 0) < timeout]


@click.command(help=__doc__)
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--deals", type=click.IntRange(1), help="Stop each row at this many deals.")
@click.option("--stages", type=click.IntRange(1), help="Leave out the stages after this one.")
@click.option("--jobs", default=2, help=f"Each may use {MEMORY} of memory.")
@click.option("--page-only", is_flag=True, help="Run nothing.")
def main(
    rows: tuple[str, ...], deals: int | None, stages: int | None, jobs: int, page_only: bool
) -> None:
    names = () if page_only else rows or tuple(ROWS)
    for name in names:
        complete(name, deals, stages, jobs)
    for name in filter(SOLVED.__contains__, names):
        borrow(name)
    write_page()


if __name__ == "__main__":
    main()
