"""From batch files to figures, lists and plots."""

import heapq
import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, overload

from solver.formats.files import FileName, as_path, matching
from solver.formats.json.batch_file import GAVE_UP, OUTCOMES, WON, Series
from solver.formats.outputs import check_output
from solver.game.errors import InputError, quoted
from solver.game.limits import positive
from solver.game.result import UNWINNABLE, WINNABLE
from solver.rates.comparison import Comparison, compared
from solver.rates.digest import Digest
from solver.rates.entries import Entries, Entry
from solver.rates.merge import merge
from solver.rates.plots import draw_all
from solver.rates.rate import Rate, rate_of
from solver.rates.spreadsheet import write_csv
from solver.rates.summary import is_summary, read_summary

PLOT_FORMATS = ("png", "svg", "pdf")

_log = logging.getLogger(__name__)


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
    """Merge batch files or summaries. A deal counts once, and contradictions are an error.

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
    paths = [path for name in files for path in matching(name)]
    merged = merge(paths)
    _check_kinds(merged, compare)
    if sheet:
        write_csv(sheet, merged)
        _log.info(f"Wrote {sheet}")
    if plot is not None:
        runs = {str(series): _digest(series, own, paths) for series, own in merged.items()}
        _log.info("Wrote " + ", ".join(map(str, draw_all(runs, as_path(plot), plot_format))))
    rates = tuple(rate_of(s, own.tally(), partial(iter, own)) for s, own in merged.items())
    if compare:
        return compared(rates, *merged.values())
    if not listing:
        return rates[0]
    ((series, entries),) = merged.items()
    by_time = any(map(is_summary, paths))
    if by_time and easiest is not None:
        raise InputError("a summary keeps the time of its hard deals alone, so it has no --easiest")
    listed = _having(series, entries, list)
    return replace(rates[0], seeds=_ranked(listed, hardest, easiest, by_time))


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


def _digest(series: Series, entries: Entries, paths: list[Path]) -> Digest:
    """A summary brings its own histograms, to which no other deals can be added."""
    for path in filter(is_summary, paths):
        if (summary := read_summary(path)).series == series:
            if summary.digest.tally() != entries.tally():
                raise InputError(f"{path} keeps no time for each deal, so it is plotted alone")
            return summary.digest
    digest = Digest(series.is_blind)
    digest.extend(entry for _, entry in entries)
    return digest


def _having(series: Series, entries: Entries, outcome: str | None) -> Iterable[tuple[int, Entry]]:
    if outcome is None:
        return entries
    if outcome not in OUTCOMES:
        raise InputError(f"--list takes one of {', '.join(OUTCOMES)}, not {quoted(outcome)}")
    if series.is_blind and outcome == UNWINNABLE:
        _log.warning(f"Blind play proves no deal lost. --list {GAVE_UP} has the games not won.")
    wanted = (WINNABLE, WON) if outcome in (WINNABLE, WON) else (outcome,)
    return (pair for pair in entries if pair[1].outcome in wanted)


def _ranked(
    entries: Iterable[tuple[int, Entry]], hardest: int | None, easiest: int | None, by_time: bool
) -> tuple[int, ...]:
    """By blind tries won where deals were graded, and then by nodes or else `by_time`."""

    def hardness(pair: tuple[int, Entry]) -> tuple[int, float]:
        entry = pair[1]
        return -(entry.tries_won or 0), (entry.seconds if by_time else entry.nodes) or 0

    if (most := easiest if hardest is None else hardest) is not None:
        pick = heapq.nlargest if hardest else heapq.nsmallest
        timed = (pair for pair in entries if pair[1].seconds is not None)
        entries = pick(positive(most, "the number of seeds"), timed, hardness)
    return tuple(key for key, _ in entries)
