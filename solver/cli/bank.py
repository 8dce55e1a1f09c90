"""`cobweb bank`."""

from pathlib import Path

import click

import solver
from solver.cli import INTERRUPTED, options
from solver.cli.answers import say_json
from solver.cli.options import LimitOptions, NumberingOptions, RuleOptions, RunOptions
from solver.cli.output import BAD_INPUT, printable, say
from solver.cli.progress import progress_bar
from solver.formats.json.batch_file import Series
from solver.game.errors import InputError, plural
from solver.game.result import Interrupted
from solver.rates.bank import Bank


@click.command("bank")
@click.argument("game", required=False)
@click.option("--per-grade", type=int, metavar="N", help="Take the first N deals of each grade.")
@options.run
@options.numbering
@options.rules
@options.limits
@click.option(
    "--shorten", default=0.0, metavar="SECONDS", help="Spend this on each par. Default: about 0.2."
)
@click.option("--variation", default=0, metavar="N", help="Grade with other random choices.")
@options.as_json
def command(
    game: str | None,
    per_grade: int | None,
    run: RunOptions,
    numbering: NumberingOptions,
    rules: RuleOptions,
    limits: LimitOptions,
    shorten: float,
    variation: int,
    as_json: bool,
) -> int:
    """Write a file of winnable deals in five grades, each with a short line and two pars.

    The deals are the first seeds of GAME that fit, or your own. The limits apply to each, and
    unless you give one are 300,000 nodes. The same command resumes.
    """
    if not run["out"] and not as_json:
        raise InputError("name the bank's file, such as --out bank.jsonl")
    try:
        with progress_bar() as progress:
            found = solver.bank(
                game,
                per_grade=per_grade,
                **run,
                **numbering,
                **rules,
                **limits,
                shorten=shorten,
                variation=variation,
                keep_rows=not run["out"],
                progress=progress,
            )
        status = BAD_INPUT if found.skipped else 0
    except Interrupted as interrupt:
        say("Interrupted." + " The same command resumes." * bool(run["out"]), err=True)
        found, status = interrupt.result, INTERRUPTED
    if as_json:
        say_json(found)
    else:
        _say_counts(found, run["out"])
    return status


def _say_counts(found: Bank, out: Path | None) -> None:
    series = Series(found.game, found.rules, found.numbering)
    say(printable(f"{out} has {plural(sum(found.counts), 'deal')} of {series}."))
    for grade, count in enumerate(found.counts, 1):
        end = {1: ", the easiest", len(found.counts): ", the hardest"}.get(grade, "")
        say(f"  {f'grade {grade}{end}':22}{count:>8,}")
    if found.unwinnable or found.unknown:
        say(f"Left out: {found.unwinnable:,} unwinnable, and {found.unknown:,} unknown.")
