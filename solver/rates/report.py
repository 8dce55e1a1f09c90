"""From batch files to figures, lists and plots."""

import heapq
import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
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
    merged = merge(path for name in files for path in matching(name))
    _check_kinds(merged, compare)
    if sheet:
        write_csv(sheet, merged)
        _log.info(f"Wrote {sheet}")
    if plot is not None:
        runs = {str(series): _digest(series, entries) for series, entries in merged.items()}
        _log.info("Wrote " + ", ".join(map(str, draw_all(runs, as_path(plot), plot_format))))
    rates = tuple(rate_of(s, own.tally(), partial(iter, own)) for s, own in merged.items())
    if compare:
        return compared(rates, *merged.values())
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
    entries: Iterable[tuple[int, Entry]], hardest: int | None, easiest: int | None
) -> tuple[int, ...]:
    """By blind tries won where deals were graded, and then by nodes."""
    if (most := easiest if hardest is None else hardest) is not None:
        pick, most = (
            heapq.nlargest if hardest else heapq.nsmallest,
            positive(most, "the number of seeds"),
        )
        entries = pick(most, entries, lambda pair: (-(pair[1].tries_won or 0), pair[1].nodes))
    return tuple(key for key, _ in entries)
