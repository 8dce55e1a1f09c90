"""Running a series of deals until they end, the interval is narrow enough, or Ctrl-C."""

import logging
import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from solver.formats.files import FileName, as_path
from solver.formats.json.batch_file import Record
from solver.game.errors import InputError, quoted
from solver.game.limits import Progress
from solver.game.result import Interrupted
from solver.rates.entries import Entries, Entry
from solver.rates.interval import Tally
from solver.rates.merge import merge
from solver.rates.rate import Rate, rate_of
from solver.rates.work import Item, Job

_log = logging.getLogger(__name__)


class Run(NamedTuple):
    """How a job is run: the options that `batch` and `play` share."""

    precision: float | str | None
    jobs: int | None
    out: FileName | None
    scheduler: str | None
    keep_rows: bool
    progress: Progress


def run_series(job: Job, items: Iterable[Item], total: int | None, run: Run) -> Rate:
    """The rate of an unbroken prefix of the deals. So is that which `Interrupted` carries."""
    # These are slow to import, and most commands need none.
    from solver.rates.appending import appending_to
    from solver.rates.dispatch import Dispatcher
    from solver.rates.ledger import Ledger
    from solver.rates.pools import open_pool

    precision, tally = _precision(run.precision), Tally()
    out = None if run.out is None else as_path(run.out)
    if job.lines and not out:
        raise InputError("--lines needs --out, the file that keeps them")
    keys: list[int] = []  # of graded deals, whose grades are read back
    kept, series = Entries(), job.series
    keeps = run.keep_rows or job.series.tries

    def note(item: Item) -> Item:
        keys.extend([item.key] * bool(job.series.tries))
        return item

    def keep(records: list[Record]) -> None:
        kept.add(records if keeps else ())

    def rate() -> Rate:
        counted = keys[: tally.total()] if job.series.tries else None
        if out:
            return rate_of(series, tally, partial(_entries_in, out, counted))
        return rate_of(series, tally, partial(islice, kept, tally.total()) if keeps else None)

    try:
        with ExitStack() as stack:
            file = stack.enter_context(appending_to(out)) if out else None
            ledger = Ledger(file, job.series, job.limits) if file else None
            series = ledger.series if ledger else series
            pool = stack.enter_context(closing(open_pool(run.jobs, run.scheduler)))
            deals = Dispatcher(
                job, map(note, items), pool, ledger, ledger.append if ledger else keep
            )
            for outcome in deals.outcomes():
                tally[outcome] += 1
                run.progress("deals", tally.total(), None if precision else total)
                if precision and tally.is_enough_for(precision):
                    break
    except KeyboardInterrupt:
        raise Interrupted(rate()) from None
    if precision and tally.half_width > precision:
        cause = "raise the limits" if tally.is_enough_for(precision) else "give more seeds"
        _log.warning(f"The interval is wider than --precision asks: {cause}.")
    return rate()


def _entries_in(path: Path, keys: list[int] | None) -> Iterator[tuple[int, Entry]]:
    (entries,), wanted = merge([path]).values(), set(keys or ())
    return (pair for pair in entries if keys is None or pair[0] in wanted)


def _precision(given: float | str | None) -> float | None:
    if given is None:
        return None
    text = str(given).strip()
    try:
        value = float(text.removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        value = math.nan
    if not 0 < value < 0.5:
        raise InputError(
            f"--precision must be like 0.5% or 0.005, and below 50%, not {quoted(given)}"
        )
    return value
