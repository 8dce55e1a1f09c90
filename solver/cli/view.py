"""`cobweb view`."""

from pathlib import Path

import click

import solver
from solver.cli import options
from solver.cli.options import RuleOptions
from solver.cli.source import played_game
from solver.formats.loaded import Loaded


@click.command("view")
@played_game
@click.option(
    "--out", type=options.PATH, metavar="PAGE", help="Default: FILE with the ending .html."
)
@click.option("--title", help="The page's heading.")
def command(
    source: Loaded | str, moves: str | None, rules: RuleOptions, out: Path | None, title: str | None
) -> None:
    """Write a line as a page to step through, which works offline.

    FILE is a result from `solve --json`, a saved game or, beside a deal, a list of moves.
    """
    solver.view(source, moves, out=out, title=title, **rules)
