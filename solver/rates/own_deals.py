"""An author's own positions: from Python, one a line in JSON Lines, or one a file in a folder."""

import hashlib
import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, NoReturn

from solver.formats.files import LARGEST_FILE, FileName, as_path, blaming, json_lines
from solver.formats.json.bank_file import begins_bank
from solver.formats.json.batch_file import OWN_DEALS, Series
from solver.formats.load import doubts_text, load_bytes, read_table
from solver.formats.loaded import Settings, game_of
from solver.game.deck import checked
from solver.game.errors import InputError, quoted
from solver.game.games import GAMES
from solver.game.position import Position, check_form
from solver.rates.work import Item

Complaint = Callable[[str], object]

_OPENS_DOCUMENT = re.compile(r"\s*([\[{]\s*$|\[\s*\{)")
_WHOLE_OBJECT = re.compile(r"\s*\{.*\}\s*$")

_log = logging.getLogger(__name__)


def own_deals(
    deals: FileName | Iterable[Position], flags: Settings, complain: Complaint
) -> tuple[Series, Iterator[Item]]:
    """The first good position sets the game and the rules. A file's bad ones get a complaint."""
    if isinstance(deals, str | os.PathLike):
        items = _alike(_read(as_path(deals), flags, complain), complain)
    elif isinstance(deals, Iterable):
        items = _alike(_given(deals, flags), _refuse)
    else:
        raise InputError(f"deals must be positions, a file or a folder, not {quoted(deals)}")
    first = next(items, None)
    if first is None or first.position is None:
        name = deals if isinstance(deals, str | os.PathLike) else "deals"
        raise InputError(f"{name} holds no position that can be solved")
    return Series(first.position.game, first.position.rules, OWN_DEALS), chain([first], items)


class _Found(NamedTuple):
    key: int
    position: Position
    name: str
    place: str  # for a complaint


def _alike(found: Iterable[_Found], complain: Complaint) -> Iterator[Item]:
    first = None
    for key, position, name, place in found:
        first = first or position
        if position.game != first.game:
            own, usual = (GAMES[p.game].title for p in (position, first))
            complain(f"{place}: a deal of {own} in a batch of {usual}")
        elif position.rules != first.rules:
            complain(f"{place}: it has {position.rules}, but the batch has {first.rules}")
        else:
            yield Item(key, position, name, digest_of(position))


def _refuse(message: str) -> NoReturn:
    raise InputError(message)


def _given(positions: Iterable[Position], flags: Settings) -> Iterator[_Found]:
    for key, position in enumerate(positions, 1):
        with blaming(name := f"deal {key}"):
            check_form(position)
            game_of(Settings(game=position.game), flags)
            ready = checked(replace(position, rules=flags.applied_to(position.rules)))
        yield _Found(key, ready, name, name)


def _read(path: Path, flags: Settings, complain: Complaint) -> Iterator[_Found]:
    for key, name, source in _sources(path):
        place = str(source) if isinstance(source, Path) else f"{path}, line {key}"
        try:
            loaded = load_bytes(source if isinstance(source, bytes) else read_table(source), flags)
            position = checked(loaded.current)
        except InputError as error:
            complain(str(error) if place in str(error) else f"{place}: {error}")
            continue
        for assumption in loaded.assumptions:
            _log.warning(f"{place}: assuming that {assumption}.")
        if doubts := doubts_text(loaded):
            _log.warning(f"{place}: check {doubts}.")
        yield _Found(key, position, loaded.title or name, place)


def _sources(path: Path) -> Iterator[tuple[int, str, bytes | Path]]:
    try:
        if path.is_dir():
            files = sorted(f for f in path.iterdir() if f.is_file() and not f.name.startswith("."))
            yield from ((key, file.name, file) for key, file in enumerate(files, 1))
            return
        lines = _filled_lines(path)
        start = list(islice(lines, 2))
        if _is_one_document([text for _, text in start]):
            raise InputError(f"{path} is one JSON document: write one position a line instead")
        yield from ((key, f"line {key}", text.encode()) for key, text in chain(start, lines))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _filled_lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, text in enumerate(json_lines(path, LARGEST_FILE), 1):
        if text.strip() and not text.lstrip().startswith("#") and not begins_bank(text.encode()):
            yield number, text


def _is_one_document(start: list[str]) -> bool:
    """An opening bracket is only a damaged line if a whole object comes next."""
    opens = any(map(_OPENS_DOCUMENT.match, start[:1]))
    return opens and not any(map(_WHOLE_OBJECT.match, start[1:]))


def digest_of(position: Position) -> str:
    """Batch files keep this, so it must never change."""
    rules = position.rules
    facts = position.columns, position.hidden, position.stock, rules.removal, rules.dealing
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
