"""From batch files to figures, lists and plots."""

import logging
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, overload

from solver.formats.files import FileName, as_path
from solver.formats.json.batch_file import GAVE_UP, OUTCOMES, WON, Outcome, Series
from solver.formats.outputs import check_output, write_text
from solver.game.errors import InputError, quoted
from solver.game.limits import positive
from solver.game.result import UNDECIDED, UNWINNABLE, VERDICTS, WINNABLE
from solver.rates.digest import Digest
from solver.rates.merge import Entries, merge, tally_of
from solver.rates.plots import draw_all
from solver.rates.rate import Rate, rate_of, series_of
from solver.rates.spreadsheet import csv_text

PLOT_FORMATS = ("png", "svg", "pdf")
# The verdict that an outcome proves. Giving up proves none.
_PROVED: dict[Outcome, Outcome] = {WON: WINNABLE, GAVE_UP: UNDECIDED}

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Comparison:
    """Two series on the deals that they share. The tables count those by the first's outcome,
    then by the second's."""

    compared: tuple[Rate, ...]
    shared: int
    pairs: dict[str, dict[str, int]]
    """By the verdicts proved, so a blind game that was given up is `unknown`."""
    differ: tuple[int, ...]
    """The seeds that one series won, and the other lost or gave up."""
    outcomes: dict[str, dict[str, int]] | None = None
    """As `pairs`, but blind games are `won` or `gave-up`."""


@overload
def report(
    *files: FileName,
    csv: FileName | None = None,
    plot: FileName | None = None,
    plot_format: str = "png",
    list: str | None = None,
    hardest: int | None = None,
    easiest: int | None = None,
    compare: Literal[False] = False,
) -> Rate: ...
@overload
def report(
    *files: FileName,
    csv: FileName | None = None,
    plot: FileName | None = None,
    plot_format: str = "png",
    list: str | None = None,
    hardest: int | None = None,
    easiest: int | None = None,
    compare: bool,
) -> Rate | Comparison: ...
def report(
    *files: FileName,
    csv: FileName | None = None,
    plot: FileName | None = None,
    plot_format: str = "png",
    list: str | None = None,
    hardest: int | None = None,
    easiest: int | None = None,
    compare: bool = False,
) -> Rate | Comparison:
    """Merge batch files. A deal that stands in several counts once; contradictions are an error.

    `list` (an outcome), `hardest` and `easiest` fill in `Rate.seeds`.
    `compare` gives a `Comparison`.
    """
    listing = (list, hardest, easiest) != (None, None, None)
    if (hardest and easiest) or (compare and listing):
        raise InputError(
            "choose one of --hardest, --easiest and --compare; --list goes with the first two"
        )
    if plot_format not in PLOT_FORMATS:
        raise InputError(f"the plot format must be png, svg or pdf, not {quoted(plot_format)}")
    sheet = None if csv is None else check_output(csv, "spreadsheet")
    merged = merge(map(as_path, files))
    _check_kinds(merged, compare)
    if sheet:
        write_text(sheet, csv_text(merged))
        _log.info(f"Wrote {sheet}")
    if plot is not None:
        runs = {str(series): _digest(series, entries) for series, entries in merged.items()}
        _log.info("Wrote " + ", ".join(map(str, draw_all(runs, as_path(plot), plot_format))))
    rates = tuple(rate_of(s, tally_of(entries), entries.copy) for s, entries in merged.items())
    if compare:
        return _comparison(rates, *merged.values())
    if not listing:
        return rates[0]
    ((series, entries),) = merged.items()
    return replace(rates[0], seeds=_ranked(_having(series, entries, list), hardest, easiest))


def _check_kinds(merged: dict[Series, Entries], compare: bool) -> None:
    kinds = [*merged]
    if not kinds:
        raise InputError("give at least one batch file")
    if not compare and len(kinds) > 1:
        raise InputError(
            f"cannot merge {kinds[0]} with {kinds[1]}: --compare sets them side by side"
        )
    if compare and len(kinds) != 2:
        raise InputError(f"--compare needs files of two rule sets, but these have {len(kinds)}")
    if len({(series.game, series.numbering, series.tries_of) for series in kinds}) > 1:
        raise InputError("--compare needs the same game and numbering, so that the deals match")


def _digest(series: Series, entries: Entries) -> Digest:
    digest = Digest(series.is_blind)
    digest.extend(entries[key] for key in sorted(entries))
    return digest


def _having(series: Series, entries: Entries, outcome: str | None) -> Entries:
    if outcome is None:
        return entries
    if outcome not in OUTCOMES:
        raise InputError(f"--list takes one of {', '.join(OUTCOMES)}, not {quoted(outcome)}")
    if series.is_blind and outcome == UNWINNABLE:
        _log.warning(f"Blind play proves no deal lost. --list {GAVE_UP} has the games not won.")
    wanted = (WINNABLE, WON) if outcome in (WINNABLE, WON) else (outcome,)
    return {key: entry for key, entry in entries.items() if entry.outcome in wanted}


def _ranked(entries: Entries, hardest: int | None, easiest: int | None) -> tuple[int, ...]:
    """By blind tries won where deals were graded, and then by nodes."""
    seeds, most = sorted(entries), easiest if hardest is None else hardest
    if most is None:
        return tuple(seeds)
    seeds.sort(
        key=lambda key: (-(entries[key].tries_won or 0), entries[key].nodes), reverse=bool(hardest)
    )
    return tuple(seeds[: positive(most, "the number of seeds")])


def _comparison(rates: tuple[Rate, ...], *sides: Entries) -> Comparison:
    first, second = sides
    both = {k: (first[k].outcome, second[k].outcome) for k in sorted(first.keys() & second.keys())}
    counts = Counter(both.values())
    proved = Counter((_PROVED.get(a, a), _PROVED.get(b, b)) for a, b in both.values())
    rows, columns = (series_of(rate).outcomes for rate in rates)
    differ = (
        key
        for key, pair in both.items()
        if UNDECIDED not in pair and sum(outcome in (WINNABLE, WON) for outcome in pair) == 1
    )
    return Comparison(
        rates,
        len(both),
        {row: {column: proved[row, column] for column in VERDICTS} for row in VERDICTS},
        tuple(differ),
        {row: {column: counts[row, column] for column in columns} for row in rows},
    )
