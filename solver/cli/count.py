"""`cobweb count`."""

import click

import solver
from solver.cli import options
from solver.cli.answers import say_json
from solver.cli.options import LimitOptions
from solver.cli.output import say
from solver.cli.progress import progress_bar
from solver.cli.source import one_deal
from solver.cli.verdicts import limit_text
from solver.formats.loaded import Loaded
from solver.game.errors import plural


@click.command("count")
@one_deal
@options.limits
@options.as_json
def command(source: Loaded, limits: LimitOptions, as_json: bool) -> None:
    """Count the reachable positions, with no pruning.

    The start is included. Column order is ignored once the stock is empty.
    """
    with progress_bar() as progress:
        found = solver.count(source.position, **limits, progress=progress)
    if as_json:
        say_json(found)
    elif found.limit:
        say(f"at least {plural(found.positions, 'position')}: {limit_text(found.limit, limits)}")
    else:
        say(f"{plural(found.positions, 'position')} in all")
