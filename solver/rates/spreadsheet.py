"""A row for each deal: for pandas, and as CSV."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from solver.formats.json.batch_file import GAVE_UP, WON, Outcome, Series
from solver.formats.writing import writing
from solver.game.result import Cause
from solver.rates.entries import Entries, Entry

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_CAUSE = tuple(field.name for field in fields(Cause))
_COLUMNS = (
    *("seed", "verdict", "nodes", "seconds", "length", "name"),
    *("game", "suits", "removal", "dealing", "numbering"),
    *("method", "limit", "tries_won", "why", *_CAUSE),
)
_BLIND_WORDS: dict[Outcome, str] = {WON: "won", GAVE_UP: "not won"}


def rows_of(series: Series, entries: Iterable[tuple[int, Entry]]) -> Iterator[dict[str, Any]]:
    shared = {"game": series.game, **vars(series.rules), "numbering": series.numbering}
    for key, entry in entries:
        word = _BLIND_WORDS.get(entry.outcome, entry.outcome)
        cells = entry._asdict() | shared | {"seed": key, "verdict": word}
        yield {name: cells[name] for name in _COLUMNS}


def write_csv(path: Path, merged: dict[Series, Entries]) -> None:
    with writing(path), open(path, "w", encoding="utf-8", errors="replace", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(_COLUMNS)
        for series, entries in merged.items():
            writer.writerows(map(_as_text, row.values()) for row in rows_of(series, entries))


def _as_text(value: object) -> object:
    """With an apostrophe before anything that a spreadsheet would take for a formula."""
    is_formula = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{value}" if is_formula else value
