"""`cobweb play`."""

from dataclasses import replace

import click

import solver
from solver.cli import options
from solver.cli.answers import say_json, say_line
from solver.cli.options import LimitOptions, NumberingOptions, RuleOptions, SeriesOptions
from solver.cli.output import say
from solver.cli.progress import progress_bar
from solver.cli.rates import say_interrupted, say_rate
from solver.cli.source import say_table, source_of
from solver.formats.loaded import Loaded
from solver.game.errors import plural
from solver.game.result import Interrupted
from solver.rates.rate import Rate


@click.command("play")
@click.argument("game", required=False)
@click.argument("seed", required=False)
@options.file
@options.numbering
@options.rules
@options.effort
@click.option(
    "--tries",
    type=click.IntRange(1),
    metavar="N",
    help="Play each deal N times, varying the close choices.",
)
@options.series
@options.limits
@options.as_json
def command(
    game: str | None,
    seed: str | None,
    file: str | None,
    numbering: NumberingOptions,
    rules: RuleOptions,
    effort: int,
    tries: int | None,
    series: SeriesOptions,
    limits: LimitOptions,
    as_json: bool,
) -> int:
    """Play without seeing the face-down cards, and without undo.

    One deal shows the game, and --seeds or --deals give the win rate. With --tries as well, each
    of those deals is solved within the limits, then graded by the share of tries won.
    """
    source = source_of(game, seed, file, numbering, rules) if file else None
    try:
        with progress_bar() as progress:
            found = solver.play(
                source.position if source else game,
                seed,
                tries=tries,
                effort=effort,
                **series,
                **numbering,
                **rules,
                **limits,
                keep_rows=False,
                progress=progress,
            )
    except Interrupted as interrupt:
        return say_interrupted(interrupt.result, series, as_json)
    if isinstance(found, Rate):
        return say_rate(found, as_json)
    source = source or Loaded(found.position, seed=found.seed, numbering=found.numbering)
    if as_json:
        say_json(replace(found, seed=source.seed, numbering=source.numbering))
        return 0
    say_table(source)
    say()
    say_line(found.position, found.moves)
    say(f"\n{'won in' if found.won else 'gave up after'} {plural(len(found.moves), 'move')}")
    return 0
