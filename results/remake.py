"""Run whatever the named rows still lack (all rows if none is named), then remake the page.

It can be stopped at any time: the data in `results/data` say where to go on. Delete a row's file
there, and its files in `runs`, to measure it afresh.
"""

import subprocess
import sys
from pathlib import Path

import click

from results.page import write_page
from results.rows import MEMORY, ROWS
from results.store import Data, load
from solver.rates.merge import merge

RUNS = Path(__file__).parent.parent / "runs"
RETRIES_AT_ONCE = 20


def run(data: Data, seeds: range | list[int], timeout: float | None, jobs: int) -> None:
    """One batch, folded into the row's data."""
    RUNS.mkdir(exist_ok=True)
    out = RUNS / f"{data.name}.{timeout or 'blind'}.{seeds[0]}-{seeds[-1]}.jsonl"
    listed = f"{seeds[0]}-{seeds[-1]}" if isinstance(seeds, range) else ",".join(map(str, seeds))
    command = [sys.executable, "-m", "solver", *ROWS[data.name].command.split()]
    command += ["--seeds", listed, "--jobs", str(jobs), "--out", str(out)]
    command += ["--timeout", str(timeout), "--memory", MEMORY] if timeout else []
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    (entries,) = merge([out]).values()
    data.add(entries, timeout)
    data.save()
    click.echo(f"{data.name}: {dict(data.digest.tally())}", err=True)


def complete(name: str, deals: int | None, stages: int | None, jobs: int) -> None:
    row, data = ROWS[name], load(name)
    stop = row.first_seed + min(row.deals, deals or row.deals)
    while block := range(data.next_seed, stop)[: row.block]:
        run(data, block, next(iter(row.timeouts), None), jobs)
    for timeout in row.timeouts[1:stages]:
        while seeds := data.open_below(timeout)[:RETRIES_AT_ONCE]:
            run(data, seeds, timeout, jobs)


@click.command(help=__doc__)
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--deals", type=click.IntRange(1), help="Stop each row at this many deals.")
@click.option("--stages", type=click.IntRange(1), help="Leave out the stages after this one.")
@click.option("--jobs", default=2, help=f"Each may use {MEMORY} of memory.")
@click.option("--page-only", is_flag=True, help="Run nothing.")
def main(
    rows: tuple[str, ...], deals: int | None, stages: int | None, jobs: int, page_only: bool
) -> None:
    for name in () if page_only else rows or ROWS:
        complete(name, deals, stages, jobs)
    write_page()


if __name__ == "__main__":
    main()
