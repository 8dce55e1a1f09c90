"""`cobweb deal`."""

import json

import click

import solver
from solver.cli import options
from solver.cli.answers import say_json
from solver.cli.output import say
from solver.cli.source import one_deal, say_table
from solver.formats.loaded import Loaded


@click.command("deal")
@one_deal
@options.as_json
@click.option("--solvitaire", is_flag=True, help="Print it in Solvitaire's JSON form.")
def command(source: Loaded, as_json: bool, solvitaire: bool) -> None:
    """Show a deal, or what a file holds.

    What this prints can be read back with --file.
    """
    if solvitaire:
        say(json.dumps(solver.to_json(source.position, solvitaire=True)))
    elif as_json:
        say_json(source.position, {"doubtful": source.doubtful} if source.draft else None)
    else:
        say_table(source)
