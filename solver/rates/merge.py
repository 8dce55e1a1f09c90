"""Merging batch files and summaries into one entry for each deal."""

import logging
from collections.abc import Iterable
from pathlib import Path

from solver.formats.files import blaming, opened
from solver.formats.json.batch_file import Reader, Series
from solver.game.errors import InputError
from solver.rates.entries import ContradictionError, Entries
from solver.rates.summary import is_summary, read_summary

_log = logging.getLogger(__name__)


def merge(paths: Iterable[Path]) -> dict[Series, Entries]:
    """Each deal counts once."""
    merged: dict[Series, Entries] = {}
    for path in paths:
        (_add_summary if is_summary(path) else _add_batch)(merged, path)
    return merged


def _add_batch(merged: dict[Series, Entries], path: Path) -> None:
    with opened(path) as stream:
        reader = Reader(stream, str(path))
        try:
            merged.setdefault(reader.series, Entries()).add(reader)
        except ContradictionError as error:
            raise reader.fault(str(error)) from None
    if reader.mixes_players:
        _log.warning(f"{path} has the games of two blind players, so its rate is neither's.")


def _add_summary(merged: dict[Series, Entries], path: Path) -> None:
    summary = read_summary(path)
    with blaming(path):
        try:
            merged.setdefault(summary.series, Entries()).add(summary.records())
        except ContradictionError as error:
            raise InputError(str(error)) from None
