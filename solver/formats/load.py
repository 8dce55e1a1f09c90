"""Reading any file that holds a position. Its content, not its name, tells what it is."""

import io
import logging
import re
from dataclasses import replace

from solver.formats import pictures
from solver.formats.card_names import normalised
from solver.formats.files import (
    LARGEST_FILE,
    FileName,
    blaming,
    decoded,
    opened,
    read_bytes,
    read_up_to,
)
from solver.formats.json import coach_file, cobweb, solvitaire
from solver.formats.json.bank_file import begins_bank
from solver.formats.json.batch_file import begins_batch
from solver.formats.json.values import expect, parse_json
from solver.formats.loaded import Loaded, Settings
from solver.formats.saves import kpat, pysol, vista, xp
from solver.formats.typed import move_list, table
from solver.game.cards import face
from solver.game.doubts import WHOLE_TABLE, to_check
from solver.game.errors import InputError
from solver.game.goal import WIN, Goal
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import WINNABLE, Verdict

_SAVES = ((pysol.matches, pysol.read), (vista.matches, vista.read), (xp.matches, xp.read))
_JSON_START = re.compile(r'\s*(\{\s*("|\}|\{|$)|\[\s*["\[{])')
_JSON_LINE = re.compile(r'^[ \t]*\{\s*"[^"\n]*"\s*:', re.M)
# As `solve` prints them:
_CLAIM = re.compile(r"^ *(winnable|\d runs? can be finished) in", re.M)
_GOAL = re.compile(r"^ *Goal: (?:the win|(\d) runs?)(?: within (\d[\d,]{0,5}) move)?", re.M)

_log = logging.getLogger(__name__)


def load_file(name: FileName, flags: Settings) -> Loaded:
    """What the reading assumes is logged."""
    content = read_table(name)
    with blaming(name):
        loaded = load_bytes(content, flags)
    for assumption in loaded.assumptions:
        _log.warning(f"Assuming that {assumption}.")
    if doubts := doubts_text(loaded):
        _log.warning(f"Check {doubts}.")
    return loaded


def read_table(name: FileName) -> bytes:
    with opened(name) as stream:
        return read_up_to(stream, _largest(stream.peek()), name)


def load_given(content: bytes, flags: Settings) -> Loaded:
    """A file that came by another way than its name."""
    check_size(content)
    return load_bytes(content, flags)


def check_size(content: bytes) -> None:
    if len(content) > (largest := _largest(content[: io.DEFAULT_BUFFER_SIZE])):
        raise InputError(f"that is more than {largest >> 20} MB, which is too large to be a table")


def _largest(start: bytes) -> int:
    """A picture and the coach's file may be larger than other files."""
    if pictures.matches(start):
        return pictures.LARGEST_FILE
    return coach_file.LARGEST_FILE if coach_file.begins(start) else LARGEST_FILE


def doubts_text(loaded: Loaded) -> str:
    """The cards and counts that a person should check of a picture's reading."""
    if not (draft := loaded.draft):
        return ""
    spots, columns = to_check(draft), draft.position.columns
    text = "; ".join(
        f"the {face(columns[column - 1][card - 1])} in column {column}, card {card}"
        if card
        else f"the number of cards in column {column}"
        for column, card in spots
        if (column, card) != WHOLE_TABLE
    )
    more = len(draft.doubtful) - len(spots)
    return f"{text}. If that is right, it settles {more} more in doubt" if more else text


def load_bytes(content: bytes, flags: Settings) -> Loaded:
    if pictures.matches(content):
        return pictures.sight_of(content).loaded(flags)
    for matches, read_save in _SAVES:
        if matches(content):
            return read_save(content, flags)
    text = decoded(content).rstrip("\0")
    if "\0" in text:
        raise InputError(
            f"neither text, a picture ({pictures.KINDS}), nor a saved game of a known program"
        )
    if not text.strip():
        raise InputError("the file is empty")
    for matches_xml, read_xml in ((kpat.matches, kpat.read), (vista.matches_xml, vista.read_xml)):
        if matches_xml(text):
            return read_xml(text, flags)
    if begins_batch(content):
        raise InputError("this is a batch file, which `report` and `verify` read")
    if begins_bank(content):
        raise InputError("this is a bank: give one of its lines, or all of it as --deals")
    if _is_json(text):
        data = expect(parse_json(text), dict, "a position in JSON")
        return (solvitaire.read if solvitaire.PILES in data else cobweb.read)(data, flags)
    if stray := _JSON_LINE.search(text):
        number = text.count("\n", 0, stray.start()) + 1
        raise InputError(f"line {number}: JSON must stand alone, so delete the lines around it")
    return _typed(text, flags)


def load_moves(name: FileName, position: Position) -> Line:
    """The moves in a typed list, or in a result's JSON, to be played from this position."""
    text = decoded(read_bytes(name))
    with blaming(name):
        if not _is_json(text):
            return move_list.read(text, position)
        data = parse_json(text)
        return cobweb.read_line(data.get("moves") if isinstance(data, dict) else data)


def _is_json(text: str) -> bool:
    return bool(_JSON_START.match(text)) or (text.lstrip().startswith("{") and "columns" in text)


def _typed(text: str, flags: Settings) -> Loaded:
    """A table, with the moves beneath it if `solve` or `play` printed them."""
    printed = move_list.FIRST_PRINTED.search(text := normalised(text))
    above = text[: printed.start()] if printed else text
    if move_list.is_one(text) and not (printed and "Rules:" in above):
        raise InputError("this is a list of moves: give its deal too, as in `--file TABLE MOVES`")
    loaded = table.read(above, flags)
    if not printed:
        return loaded
    moves = move_list.read(text, loaded.position)
    claim: Verdict | None = WINNABLE if _CLAIM.search(above) else None
    goal = WIN
    if claim and (aim := _GOAL.search(above)):
        goal = Goal(*(int(own.replace(",", "")) if own else None for own in aim.groups()))
    return replace(loaded, start=loaded.position, moves=moves, verdict=claim, goal=goal)
