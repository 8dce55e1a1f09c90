"""`bank`: winnable deals in five grades, each with its pars.

The workers first solve and grade each deal, which is quick. Only one whose grade has room goes back
to them for its pars. Both stages keep the order of the seeds, so the bank does not depend on how
many workers there are, or on where a run was stopped.
"""

import logging
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import tee
from typing import TYPE_CHECKING

from solver.formats.files import FileName, as_path
from solver.formats.json.bank_file import GRADES, GradedDeal, Heading
from solver.formats.json.batch_file import Record
from solver.formats.loaded import Settings
from solver.game.answers import Answer, optional
from solver.game.errors import InputError, plural, quoted
from solver.game.limits import Progress, extra_seconds, limits_from, positive, unwatched
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Interrupted
from solver.game.rules import Rules
from solver.rates.choosing import ChosenDeals, Deals, fitted_limits
from solver.rates.shelves import Shelves
from solver.rates.work import Item, Job

if TYPE_CHECKING:
    from solver.rates.pools import Pool

_NODES = 300_000  # for each deal, unless the caller sets a limit
_MOST_VARIATION = 1 << 32
_PATIENCE = 2000  # seeds in a row that add nothing, after which a search of all seeds ends

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Bank(Answer):
    """`counts` has the number of deals in each grade, from the easiest."""

    game: str
    rules: Rules
    numbering: str
    counts: tuple[int, ...]
    unwinnable: int
    """Deals that this run left out, since they are proved lost."""
    unknown: int
    """Those that it left out, since it found no win within the limits."""
    skipped: int | None = optional()
    deals: tuple[GradedDeal, ...] | None = optional()


def bank(
    game: str | None = None,
    *,
    per_grade: int | None = None,
    seeds: FileName | Iterable[int] | None = None,
    deals: Deals | None = None,
    numbering: str | None = None,
    face_up: bool = False,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    shorten: float = 0,
    variation: int = 0,
    jobs: int | None = None,
    out: FileName | None = None,
    scheduler: str | None = None,
    keep_rows: bool = True,
    progress: Progress = unwatched,
) -> Bank:
    """Gather winnable deals in five grades, each with a short line and two pars.

    It takes the first `per_grade` of each grade, or else every winnable one: of the `seeds`, by
    default all, or of your own `deals`. The limits apply to each, and are 300,000 nodes unless
    given. `shorten` is the seconds for each par, counted in nodes; by default about 0.2. Another
    `variation` grades with other random choices. With `out` the same call resumes. The answer has
    the deals themselves if `keep_rows`.
    """
    # These are slow to import, and most commands need neither.
    from solver.rates.appending import appending_to
    from solver.rates.pools import open_pool

    most = math.inf if per_grade is None else positive(per_grade, "--per-grade")
    if type(variation) is not int or not 0 <= variation < _MOST_VARIATION:
        raise InputError(f"--variation must be a whole number from 0, not {quoted(variation)}")
    nodes = _NODES if timeout is None and max_nodes is None else max_nodes
    limits = fitted_limits(limits_from(timeout, nodes, memory), memory, jobs, scheduler)
    chosen = ChosenDeals(seeds, deals, numbering, Settings(suits, removal, dealing, game, face_up))
    if (is_endless := seeds is None and deals is None) and per_grade is None:
        raise InputError("say how many deals you want, such as --per-grade 100")
    job = Job(chosen.series, limits, True, 0, "grades", variation)
    pars = replace(job, for_bank="pars", shorten=extra_seconds(shorten))
    shelves = Shelves(Heading(chosen.series, variation), keep_rows)
    sieve = _Sieve(shelves, most, _PATIENCE if is_endless else math.inf)

    def answer() -> Bank:
        series, kept = chosen.series, None if shelves.deals is None else tuple(shelves.deals)
        counts = tuple(shelves.counts[grade] for grade in GRADES)
        left_out = sieve.verdicts[UNWINNABLE], sieve.verdicts[UNDECIDED], chosen.skipped
        return Bank(series.game, series.rules, series.numbering, counts, *left_out, kept)

    try:
        with ExitStack() as stack:
            if out is not None:
                shelves.keep_in(stack.enter_context(appending_to(as_path(out))))
            pool = stack.enter_context(closing(open_pool(jobs, scheduler)))
            for deal in _with_pars(sieve.wanted(job, chosen.items, pool), pars, pool):
                shelves.add(deal)
                progress("deals", shelves.counts.total(), per_grade and len(GRADES) * per_grade)
    except KeyboardInterrupt:
        raise Interrupted(answer()) from None
    if per_grade and (short := [str(g) for g in GRADES if shelves.counts[g] < per_grade]):
        cause = f"{_PATIENCE:,} seeds in a row gave none" if is_endless else "the deals ran out"
        _log.warning(
            f"Fewer than {plural(per_grade, 'deal')} in grade {', '.join(short)}: {cause}."
        )
    return answer()


class _Sieve:
    """Lets through the winnable deals whose grades have room."""

    def __init__(self, shelves: Shelves, most: float, patience: float) -> None:
        self._shelves, self._most, self._patience = shelves, most, patience
        self.verdicts = Counter[str]()
        self._fruitless = 0

    def wanted(self, job: Job, items: Iterable[Item], pool: "Pool") -> Iterator[Record]:
        from solver.rates.dispatch import records_of

        counts = self._shelves.counts.copy()  # with those whose pars are still to come
        records = records_of(job, self._new(items), pool)
        while self._has_room(counts) and (record := next(records, None)):
            self.verdicts[record["verdict"]] += 1
            self._fruitless += 1
            if record["verdict"] == WINNABLE and counts[record["grade"]] < self._most:
                counts[record["grade"]], self._fruitless = counts[record["grade"]] + 1, 0
                yield record

    def _has_room(self, counts: Counter[int]) -> bool:
        return self._fruitless < self._patience and any(counts[g] < self._most for g in GRADES)

    def _new(self, items: Iterable[Item]) -> Iterator[Item]:
        """An author's deal that comes twice is taken once."""
        met: set[str] = set()
        for item in items:
            if self._shelves.has(item):
                self._fruitless = 0
            elif item.digest not in met:
                yield item
            met.update(filter(None, [item.digest]))


def _with_pars(graded: Iterable[Record], job: Job, pool: "Pool") -> Iterator[GradedDeal]:
    from solver.rates.dispatch import records_of

    sent, waiting = tee(graded)
    items = (Item(record["seed"], record["position"], line=record["line"]) for record in sent)
    for found, own in zip(records_of(job, items, pool), waiting, strict=True):
        if "pars" not in found:
            raise InputError(f"the workers keep dying on deal {own['seed']}: lower --shorten")
        line, fair = found["pars"]
        facts = own["seed"], own["grade"], own["ease"], len(line), fair
        yield GradedDeal(*facts, own["position"], line, own.get("name"))
