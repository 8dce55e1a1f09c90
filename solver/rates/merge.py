"""Merging batch files into one entry for each deal."""

import logging
from collections.abc import Iterable
from pathlib import Path

from solver.formats.files import opened
from solver.formats.json.batch_file import Reader, Series
from solver.rates.entries import ContradictionError, Entries

_log = logging.getLogger(__name__)


def merge(paths: Iterable[Path]) -> dict[Series, Entries]:
    """Each deal counts once."""
    merged: dict[Series, Entries] = {}
    for path in paths:
        with opened(path) as stream:
            reader = Reader(stream, str(path))
            try:
                merged.setdefault(reader.series, Entries()).add(reader)
            except ContradictionError as error:
                raise reader.fault(str(error)) from None
        if reader.mixes_players:
            _log.warning(f"{path} has the games of two blind players, so its rate is neither's.")
    return merged
