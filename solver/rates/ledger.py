"""The file behind a batch's `--out`: what it already holds, and adding to it."""

from collections import defaultdict
from dataclasses import replace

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
from solver.formats.json.record_lines import encoded
from solver.game.errors import InputError
from solver.game.limits import Limits
from solver.game.result import UNDECIDED
from solver.rates.appending import Appender

_BLOCK = 256


class Ledger:
    """The outcomes of earlier runs, at about a byte a deal, and the place for new ones."""

    def __init__(self, file: Appender, series: Series, limits: Limits) -> None:
        self._file, self._name, self._limits = file, file.name, limits
        self._blocks: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(_BLOCK))
        self._digests: dict[int, str] = {}
        self._preface = b""  # written before the first new record
        self.series = series
        self._is_closed = False  # to new games, since an earlier blind player made its own
        if not file.begin(batch_file.header_line(series, limits)):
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
        self._file.write(self._preface + b"".join(map(encoded, records)))
        self._preface = b""

    def _resume(self, series: Series) -> None:
        with self._file.reading() as stream:
            reader = Reader(stream, self._name)
            if replace(reader.series, player=series.player) != series:
                raise InputError(f"{self._name} holds {reader.series}, not {series}")
            for record in reader:
                self._note(record, reader)
        self._file.go_on_from(reader.whole_bytes)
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
