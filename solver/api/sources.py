"""What a function works on: a result, a file, or a position with moves."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeAlias

from solver.formats.files import FileName, blaming, decoded, first_bytes, name_of
from solver.formats.json import coach_file
from solver.formats.load import load_file, load_moves, read_table
from solver.formats.loaded import Loaded, Settings
from solver.formats.titles import titled
from solver.game.blind_game import BlindGame
from solver.game.deck import checked, unseen_cards
from solver.game.errors import InputError, quoted
from solver.game.goal import WIN
from solver.game.moves import Move
from solver.game.position import Position, check_form
from solver.game.result import Result

Source: TypeAlias = Result | BlindGame | Position | FileName | Loaded
Moves: TypeAlias = Iterable[Move] | FileName
Check: TypeAlias = Callable[[Position], Position]  # raises, or gives the position to work on


def resolved(
    source: Source, moves: Moves | None, flags: Settings, check: Check = checked
) -> Loaded:
    """With a `start` and its `moves`, if there are any. By default every card must be known."""
    if isinstance(source, str | os.PathLike):
        loaded = titled(load_file(source, flags), source)
        with blaming(source):
            check(loaded.position)
    elif isinstance(source, Result | BlindGame):
        start = check(_under(source.position, flags))
        verdict = source.verdict if isinstance(source, Result) else None
        loaded = Loaded(start, (), start, tuple(source.moves), verdict=verdict)
        loaded = replace(loaded, seed=source.seed, numbering=source.numbering)
        if isinstance(source, Result):
            loaded = replace(loaded, why=source.why, covered=source.covered or ())
            loaded = replace(loaded, goal=source.goal or WIN)
    elif isinstance(source, Loaded):
        loaded = replace(source, position=check(source.position))
    else:
        loaded = Loaded(check(_under(source, flags)))
    if moves is None:
        return loaded
    start = loaded.current
    if isinstance(moves, str | os.PathLike):
        moves = load_moves(moves, start)
    elif not isinstance(moves, Iterable):
        raise InputError(f"moves must be a list of moves or a file of them, not {quoted(moves)}")
    return replace(loaded, position=start, start=start, moves=tuple(moves), verdict=None)


def coached_game(source: Source, flags: Settings) -> Loaded | None:
    """The moves in the coach's file, from where it joined. Some cards may still be unknown."""
    if not isinstance(source, str | os.PathLike) or not coach_file.begins(first_bytes(source)):
        return None
    with blaming(source):
        sitting = coach_file.read(decoded(read_table(source))).sitting
        start = replace(sitting.start, rules=flags.applied_to(sitting.start.rules))
        return Loaded(start, tuple(unseen_cards(start)), start, sitting.played)


def _under(position: Position, flags: Settings) -> Position:
    check_form(position)
    return replace(position, rules=flags.applied_to(position.rules))


def source_name(source: Source) -> str:
    return name_of(source) if isinstance(source, str | os.PathLike) else "the position"
