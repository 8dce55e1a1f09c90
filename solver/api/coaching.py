"""Which game a coach takes up, and where it keeps it."""

import logging
from dataclasses import replace
from functools import partial
from pathlib import Path

from solver.coach.coach import Coach, blank
from solver.formats.files import as_path, first_bytes
from solver.formats.json import coach_file
from solver.formats.load import load_file, read_table
from solver.formats.loaded import Settings, suits_named
from solver.formats.pictures import sight_of
from solver.game.cards import SUITS, SYMBOLS
from solver.game.doubts import WHOLE_TABLE, Draft, UnfinishedTableError
from solver.game.errors import InputError
from solver.game.games import SPIDER, game_named
from solver.game.goal import Goal
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.sitting import Undo

_DEFAULT_FILE = Path("cobweb-coach.json")

_log = logging.getLogger(__name__)


def coach_for(
    table: str | None,
    flags: Settings,
    undo: Undo | None,
    goal: Goal,
    save: Path | None,
    new: bool,
    timeout: float,
    has_editor: bool,
) -> tuple[Coach, Path]:
    """The same arguments give the same game again, from where it was left. Where there is an
    editor, a picture that gives no legal table opens in that."""
    if table and table != "-" and not save and not new and coach_file.begins(first_bytes(table)):
        save, table = as_path(table), None
    beside = as_path(f"{table}.coach.json") if table and table != "-" else _DEFAULT_FILE
    path = as_path(save or beside)
    coach_of = partial(
        Coach, undo=undo, runs=goal.runs, within=goal.within, file=path, new=new, timeout=timeout
    )
    if table:
        try:
            loaded = load_file(table, flags)
        except UnfinishedTableError as error:
            if not has_editor:
                raise
            _log.warning(f"{table}: {error.cause}.")
            coach = coach_of(None)
            if new or (coach.sitting.is_blank and not coach.sitting.draft):
                _show_doubts(coach, table, flags, error.draft._replace(cursor=WHOLE_TABLE))
            return coach, path
        coach = coach_of(loaded.current)
        if loaded.draft and loaded.doubtful and not coach.kept.past.size:
            coach.amend(coach.sitting.doubting(loaded.doubtful))
            if has_editor:
                _show_doubts(coach, table, flags, loaded.draft)
        return coach, path
    if new or not path.exists():
        opening = blank(flags.game or SPIDER, flags.applied_to(Rules()))
        return coach_of(_with_removed(opening, flags)), path
    coach = coach_of(None)
    rules, game = coach.table.rules, coach.table.game
    if flags.applied_to(rules) != rules or game_named(flags.game or game) != game:
        raise InputError(
            f"{path} holds a game of {game}, {rules}: give --save another name, or --new once"
        )
    if flags.removed is not None:
        coach = coach_of(_with_removed(coach.kept.given, flags))
    return coach, path


def _show_doubts(coach: Coach, table: str, flags: Settings, draft: Draft) -> None:
    """Beside the picture, unless that came by standard input and cannot be read again."""
    from solver.formats.pictures.cutout import illustrated

    if table == "-":
        return coach.edit(draft)
    shown, cutout = illustrated(sight_of(read_table(table)), flags)
    return coach.edit(shown._replace(cursor=draft.cursor), cutout)


def _with_removed(position: Position, flags: Settings) -> Position:
    """The flag names the runs in the player's own suits."""
    if flags.removed is None:
        return position
    named, shown = suits_named(flags.removed, "--removed"), position.shown_suits
    if stray := set(named) - set(shown):
        raise InputError(f"--removed: this game has no {SYMBOLS[min(stray)]}")
    return replace(position, removed=tuple(SUITS[shown.index(suit)] for suit in named))
