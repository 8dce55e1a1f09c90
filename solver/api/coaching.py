"""Which game a coach takes up, and where it keeps it."""

from functools import partial
from pathlib import Path

from solver.analysis.coach.coach import Coach, blank
from solver.formats.files import as_path, first_bytes
from solver.formats.json import coach_file
from solver.formats.load import load_file
from solver.formats.loaded import Settings
from solver.game.errors import InputError
from solver.game.games import SPIDER, game_named
from solver.game.rules import Rules
from solver.game.sitting import Undo

_DEFAULT_FILE = Path("cobweb-coach.json")


def coach_for(
    table: str | None,
    flags: Settings,
    undo: Undo | None,
    save: Path | None,
    new: bool,
    timeout: float,
) -> tuple[Coach, Path]:
    """The same arguments give the same game again, from where it was left."""
    if table and table != "-" and not save and not new and coach_file.begins(first_bytes(table)):
        save, table = as_path(table), None
    beside = as_path(f"{table}.coach.json") if table and table != "-" else _DEFAULT_FILE
    path = as_path(save or beside)
    coach_of = partial(Coach, undo=undo, file=path, new=new, timeout=timeout)
    if table:
        return coach_of(load_file(table, flags).current), path
    if new or not path.exists():
        opening = blank(flags.game or SPIDER, flags.applied_to(Rules()))
        return coach_of(opening), path
    coach = coach_of(None)
    rules, game = coach.table.rules, coach.table.game
    if flags.applied_to(rules) != rules or game_named(flags.game or game) != game:
        raise InputError(
            f"{path} holds a game of {game}, {rules}: give --save another name, or --new once"
        )
    return coach, path
