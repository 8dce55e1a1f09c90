"""`cobweb batch`."""

import click

import solver
from solver.cli import options
from solver.cli.options import LimitOptions, NumberingOptions, RuleOptions, SeriesOptions
from solver.cli.progress import progress_bar
from solver.cli.rates import say_interrupted, say_rate
from solver.game.result import Interrupted


@click.command("batch")
@click.argument("game", required=False)
@options.series
@options.numbering
@options.rules
@options.limits
@options.shorten
@options.as_json
def command(
    game: str | None,
    series: SeriesOptions,
    numbering: NumberingOptions,
    rules: RuleOptions,
    limits: LimitOptions,
    shorten: float,
    as_json: bool,
) -> int:
    """Solve many deals, and give the win rate with its interval.

    The limits apply to each deal. With --out the same command resumes, and larger limits retry
    only the unknown deals.
    """
    try:
        with progress_bar() as progress:
            rate = solver.batch(
                game,
                **series,
                **numbering,
                **rules,
                **limits,
                shorten=shorten,
                keep_rows=False,
                progress=progress,
            )
    except Interrupted as interrupt:
        return say_interrupted(interrupt.result, series, as_json)
    return say_rate(rate, as_json)
