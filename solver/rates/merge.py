"""Merging batch files into one entry for each deal."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from solver.collector import collector_paused
from solver.formats.files import opened
from solver.formats.json.batch_file import (
    TWO_PLAYERS,
    Outcome,
    Reader,
    Record,
    Series,
    number_of,
    outcome_of,
)
from solver.game.result import UNDECIDED
from solver.rates.interval import Tally

_log = logging.getLogger(__name__)


class Entry(NamedTuple):
    """What a report needs of a deal's record."""

    outcome: Outcome
    nodes: int
    seconds: float
    length: int | None
    name: str | None  # an author's own deal has a name and a digest
    digest: str | None
    method: str | None
    limit: str | None
    tries_won: int | None


Entries: TypeAlias = dict[int, Entry]  # by seed, or by try


def entry_of(record: Record) -> Entry:
    return Entry(outcome_of(record), *map(record.get, Entry._fields[1:]))  # type: ignore[arg-type]


def merge(paths: Iterable[Path]) -> dict[Series, Entries]:
    """Each deal counts once. A decided verdict supersedes `unknown`; two must agree."""
    merged: dict[Series, Entries] = {}
    by_old_player: dict[Series, dict[bool, Path]] = {}
    for path in paths:
        with opened(path) as stream, collector_paused():
            reader = Reader(stream, str(path))
            files = by_old_player.setdefault(reader.series, {})
            if files.keys() == {not reader.has_old_player}:
                _log.warning(TWO_PLAYERS.format(files.get(True, path)))
            files[reader.has_old_player] = path
            _add(reader, merged.setdefault(reader.series, {}))
    return merged


def tally_of(entries: Entries) -> Tally:
    return Tally(entry.outcome for entry in entries.values())


def _add(reader: Reader, entries: Entries) -> None:
    for record in reader:
        key, new = number_of(record), entry_of(record)
        old = entries.setdefault(key, new)
        if old is new:
            continue
        if old.digest != new.digest:
            raise reader.fault(f"deal {key} is not the position that was read before as deal {key}")
        if old.outcome == UNDECIDED:
            entries[key] = new
        elif new.outcome not in (UNDECIDED, old.outcome):
            raise reader.fault(
                f"seed {key} is {new.outcome} here, but was read before as {old.outcome}"
            )
