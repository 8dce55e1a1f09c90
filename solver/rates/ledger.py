"""The file behind `--out`: what it already holds, and appending to it safely."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

from solver.formats.json import batch_file
from solver.formats.json.batch_file import (
    CRASHED,
    OUTCOMES,
    Outcome,
    Reader,
    Record,
    Series,
    number_of,
    outcome_of,
)
from solver.formats.writing import BusyError, sole_writer, writing
from solver.game.errors import InputError
from solver.game.limits import Limits
from solver.game.result import UNDECIDED

_BLOCK = 256
_SYNC_SECONDS = 2.0
_LOCK_SECONDS = 0.5  # the workers of a killed run may hold its lock for a moment


class Ledger:
    """The outcomes of earlier runs, at about a byte a deal, and the place for new ones."""

    def __init__(self, stream: IO[bytes], name: str, series: Series, limits: Limits) -> None:
        self._stream, self._name, self._limits = stream, name, limits
        self._blocks: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(_BLOCK))
        self._digests: dict[int, str] = {}
        self._synced = time.monotonic()
        self._preface = b""  # written before the first new record
        self.series = series
        self._is_closed = False  # to new games, since an earlier blind player made its own
        header = batch_file.header_line(series, limits)
        stream.seek(0)
        start = stream.read(len(header))
        if len(start) < len(header) and header.startswith(start):
            self._write(header[len(start) :])
        else:
            stream.seek(0)
            self._resume(series)

    def outcome(self, key: int, digest: str | None = None) -> Outcome | None:
        """What the file says of a deal, unless it is worth running under the present limits."""
        if self._digests.get(key, digest) != digest:
            raise InputError(f"{self._name} was made from another position as deal {key}")
        block = self._blocks.get(key // _BLOCK)
        return OUTCOMES[block[key % _BLOCK] - 1] if block and block[key % _BLOCK] else None

    def check_open(self) -> None:
        """Raises unless deals may be added."""
        if self._is_closed:
            raise InputError(
                f"{self._name} has the games of an earlier blind player, and adding to it would "
                "mix two rates: give --out a new name"
            )

    def append(self, records: list[Record]) -> None:
        self._write(self._preface + b"".join(map(batch_file.encoded, records)))
        self._preface = b""
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        with suppress(OSError):  # some file systems cannot, and a lost tail is only run again
            os.fsync(self._stream.fileno())
        self._synced = time.monotonic()

    def _resume(self, series: Series) -> None:
        with open(self._stream.fileno(), "rb", closefd=False) as buffered:
            reader = Reader(buffered, self._name)
            if replace(reader.series, player=series.player) != series:
                raise InputError(f"{self._name} holds {reader.series}, not {series}")
            for record in reader:
                self._note(record, reader)
        self._stream.truncate(reader.whole_bytes)
        self._stream.seek(-1, os.SEEK_END)
        if self._stream.read(1) != b"\n":
            self._write(b"\n")
        self.series, self._is_closed = reader.series, reader.series != series
        if reader.limits != self._limits:
            self._preface = batch_file.limits_line(self._limits)

    def _note(self, record: Record, reader: Reader) -> None:
        key, outcome = number_of(record), outcome_of(record)
        known = self.outcome(
            key, self._digests.setdefault(key, record["digest"]) if "digest" in record else None
        )
        if outcome == UNDECIDED and (known or self._would_retry(record, reader.limits)):
            return
        if known not in (None, UNDECIDED, outcome):
            raise reader.fault(f"seed {key} is {outcome} here but {known} further up")
        self._blocks[key // _BLOCK][key % _BLOCK] = OUTCOMES.index(outcome) + 1

    def _would_retry(self, record: Record, old: Limits) -> bool:
        new = self._limits
        larger = new.seconds > old.seconds or new.nodes > old.nodes or new.memory > old.memory
        return larger or record.get("limit") == CRASHED

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._stream.write(data) :]
        except OSError as error:
            raise InputError(
                f"cannot write to {self._name}: {error.strerror}. "
                "What it holds is safe, and the same command resumes"
            ) from None


@contextmanager
def open_ledger(path: Path, series: Series, limits: Limits) -> Iterator[Ledger]:
    if path.exists() and not path.is_file():
        raise InputError(f"cannot append to {path}: it is not a regular file")
    with ExitStack() as stack:
        try:
            stack.enter_context(sole_writer(path, _LOCK_SECONDS))
        except BusyError:
            raise InputError(f"another batch is writing to {path}") from None
        with writing(path):
            stream = stack.enter_context(open(path, "a+b", buffering=0))
        ledger = Ledger(stream, str(path), series, limits)
        stack.callback(ledger.sync)
        yield ledger
