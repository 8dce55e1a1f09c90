"""Where each row's summary is kept: `results/data`."""

from pathlib import Path

from results.rows import ROWS
from solver.formats.writing import replace_whole
from solver.rates.digest import Digest
from solver.rates.summary import Summary, read_summary

FOLDER = Path(__file__).with_name("data")


def load(name: str) -> Summary:
    """The row's deals so far, which are always its first ones."""
    path, row = FOLDER / f"{name}.json", ROWS[name]
    if path.exists():
        return read_summary(path)
    return Summary(row.series, row.first_seed, Digest(row.series.is_blind))


def save(name: str, summary: Summary) -> None:
    replace_whole(FOLDER / f"{name}.json", summary.text().encode())
