"""`cobweb coach`."""

from pathlib import Path

import click

from solver.analysis.coach.advising import LAST_SECONDS
from solver.api.coaching import coach_for
from solver.cli import options
from solver.cli.dialogue import converse
from solver.cli.options import RuleOptions
from solver.cli.output import say
from solver.formats.loaded import Settings
from solver.game.errors import InputError
from solver.game.sitting import Undo
from solver.viewer.server import serve

_UNDO: dict[str | None, Undo] = {"all": True, "to-deal": "to-deal", "none": False}


@click.command("coach")
@click.argument("game", required=False)
@click.option(
    "--file", metavar="F", help="The table to begin from, or a game that the coach saved."
)
@options.rules
@click.option(
    "--undo",
    type=click.Choice([str(name) for name in _UNDO], False),
    help="How far your app takes moves back. Default: all.",
)
@click.option(
    "--save",
    type=options.PATH,
    metavar="F",
    help="Where every step is kept. Default: cobweb-coach.json, or beside --file.",
)
@click.option("--new", is_flag=True, help="Replace the game that is kept there.")
@click.option("--timeout", default=LAST_SECONDS, help="Seconds of search before giving up.")
@click.option("--page", is_flag=True, help="Use a page in the browser.")
@click.option("--host", default="127.0.0.1", help="For a phone, give this machine's own address.")
@click.option("--port", default=8642, type=click.IntRange(0, 65535), help="0 is any free one.")
def command(
    game: str | None,
    file: str | None,
    rules: RuleOptions,
    undo: str | None,
    save: Path | None,
    new: bool,
    timeout: float,
    page: bool,
    host: str,
    port: int,
) -> None:
    """Win the deal in your own app. You say what turns up, and the coach what to play or undo.

    With no --file it asks for the opening of GAME, by default spider. The same command resumes.
    """
    if file == "-" and not page:
        raise InputError("standard input is for your answers, so give the table as a file")
    coach, path = coach_for(file, Settings(**rules, game=game), _UNDO.get(undo), save, new, timeout)
    say(f"Every step is kept in {path}.", err=True)
    if page:
        serve(coach, host, port)
    else:
        converse(coach)
