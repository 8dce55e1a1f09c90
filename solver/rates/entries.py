"""One entry for each deal of a series, in a temporary database, so that memory does not grow."""

import marshal
import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solver.formats.json.batch_file import OUTCOMES, Outcome, Record, number_of, outcome_of
from solver.game.errors import InputError
from solver.game.result import UNDECIDED
from solver.rates.interval import Tally

_KEY = "{:021}".format  # text, since PySolFC's seeds pass 64 bits; it sorts as the numbers do
_ADD = """INSERT INTO deals VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE
    SET outcome = excluded.outcome, entry = excluded.entry
    WHERE supersedes(key, excluded.entry, entry)"""


class Entry(NamedTuple):
    """What a report needs of a deal's record."""

    outcome: Outcome
    nodes: int | None  # a summary has no nodes, and seconds only for its hard deals
    seconds: float | None
    length: int | None
    name: str | None  # an author's own deal has a name and a digest
    digest: str | None
    method: str | None
    limit: str | None
    tries_won: int | None
    why: str | None
    no_move: bool | None  # this and the rest are a loss's `Cause`
    never_deals: bool | None
    never_finishes: bool | None
    never_empties: bool | None
    blocked_columns: int | None
    covered_cards: int | None


class ContradictionError(Exception):
    """Two records of one deal cannot both be true."""


class Entries:
    """Iterates over pairs of a key, which is a seed or a try, and its entry, by rising key."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._store = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._store.close)
        self._store.execute("PRAGMA journal_mode = OFF")
        self._store.execute("CREATE TABLE deals (key PRIMARY KEY, outcome, entry) WITHOUT ROWID")
        self.add(records)

    def add(self, records: Iterable[Record]) -> None:
        """A decided verdict supersedes `unknown` or a summary's, and two must agree."""
        faults: list[str] = []

        def supersedes(key: str, new: bytes, old: bytes) -> bool:
            if fault := _contradiction(int(key), _entry(new), _entry(old)):
                faults.append(fault)
                raise ValueError  # which stops SQLite, but does not come through it
            was, now = _entry(old), _entry(new)
            return was.outcome == UNDECIDED or (was.nodes is None and now.outcome == was.outcome)

        self._store.create_function("supersedes", 3, supersedes)
        try:
            self._store.executemany(_ADD, map(_row, records))
        except sqlite3.OperationalError as error:
            if faults:
                raise ContradictionError(faults[0]) from None
            raise InputError(f"cannot keep the deals in the temporary folder: {error}") from None

    def __iter__(self) -> Iterator[tuple[int, Entry]]:
        rows = self._store.execute("SELECT key, entry FROM deals ORDER BY key")
        for key, entry in rows:
            yield int(key), _entry(entry)

    def __reduce__(self) -> tuple[type["Entries"], tuple[list[Record]]]:
        """So that a `Rate` can be pickled and copied."""
        return Entries, ([_record(key, entry) for key, entry in self],)

    def tally(self) -> Tally:
        counts = ", ".join(f"total(outcome = {number})" for number in range(len(OUTCOMES)))
        found = self._store.execute(f"SELECT {counts} FROM deals").fetchone()
        return Tally({outcome: int(n) for outcome, n in zip(OUTCOMES, found, strict=True) if n})


def _row(record: Record) -> tuple[str, int, bytes]:
    outcome = outcome_of(record)
    entry = outcome, *map(record.get, Entry._fields[1:])
    return _KEY(number_of(record)), OUTCOMES.index(outcome), marshal.dumps(entry)


def _record(key: int, entry: Entry) -> Record:
    return entry._asdict() | {"seed": key, "verdict": entry.outcome}


def _entry(stored: bytes) -> Entry:
    return Entry._make(marshal.loads(stored))


def _contradiction(key: int, new: Entry, old: Entry) -> str | None:
    if old.digest != new.digest:
        return f"deal {key} is not the position that was read before as deal {key}"
    if UNDECIDED not in (new.outcome, old.outcome) and new.outcome != old.outcome:
        return f"seed {key} is {new.outcome} here, but was read before as {old.outcome}"
    return None
