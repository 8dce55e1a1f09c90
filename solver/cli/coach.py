"""`cobweb coach`."""

import os
import sys
from pathlib import Path

import click

from solver.api.coaching import coach_for
from solver.cli import collect_garbage_as_usual, options
from solver.cli.dialogue import converse
from solver.cli.options import GoalOptions, RuleOptions
from solver.cli.output import say
from solver.cli.qr_code import qr_code
from solver.coach.advising import LAST_SECONDS
from solver.coach.wording import UNDO_WAYS, UndoWay
from solver.formats.loaded import Settings
from solver.game.errors import InputError
from solver.game.goal import Goal
from solver.service.page_server import serve

_UNDER_WSL = (
    "This is WSL's own address, which a phone reaches only if WSL's networking is mirrored. "
    "Otherwise run Cobweb in Windows itself."
)


@click.command("coach")
@click.argument("game", required=False)
@click.option(
    "--file",
    metavar="F",
    help="A screenshot or table to begin from, or a game that the coach saved.",
)
@options.rules
@options.removed
@options.goal
@click.option(
    "--undo",
    type=click.Choice(list(UNDO_WAYS), False),
    help="How far your app takes moves back. Default: it asks.",
)
@click.option(
    "--save",
    type=options.PATH,
    metavar="F",
    help="Where every step is kept. Default: cobweb-coach.json, or beside --file.",
)
@click.option(
    "--new", is_flag=True, help="Begin another game. The one that is kept is one oops away."
)
@click.option("--timeout", default=LAST_SECONDS, help="Seconds of search before giving up.")
@click.option("--page", is_flag=True, help="Use a page in the browser.")
@click.option("--host", default="127.0.0.1", help="For a phone, give this machine's own address.")
@click.option("--port", default=8642, type=click.IntRange(0, 65535), help="0 is any free one.")
def command(
    game: str | None,
    file: str | None,
    rules: RuleOptions,
    removed: str | None,
    goal: GoalOptions,
    undo: UndoWay | None,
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
    flags, how_far = (
        Settings(**rules, game=game, removed=removed),
        UNDO_WAYS[undo][0] if undo else None,
    )
    coach, path = coach_for(file, flags, how_far, Goal(**goal), save, new, timeout, has_editor=page)
    say(f"Every step is kept in {path}. To resume: cobweb coach --file {path}", err=True)
    if new and coach.kept.past.size:
        say('The game that was there is kept too: "oops" brings it back.', err=True)
    collect_garbage_as_usual()
    if page:
        serve(coach, host, port, _announce)
    else:
        converse(coach)


def _announce(addresses: list[str], is_for_a_phone: bool) -> None:
    first, *others = addresses
    say(f"Open {first} in a browser. Ctrl-C stops.", err=True)
    if is_for_a_phone:
        say(qr_code(first, sys.stderr.encoding or "ascii"), err=True)
    for other in others:
        say(f"If a phone cannot reach that, try {other}", err=True)
    if is_for_a_phone and "WSL_DISTRO_NAME" in os.environ:
        say(_UNDER_WSL, err=True)
