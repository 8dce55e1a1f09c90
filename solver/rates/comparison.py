"""Two series side by side, deal by deal."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from solver.analysis.wilson import Z_95
from solver.formats.json.batch_file import WON, Outcome
from solver.game.answers import Answer
from solver.game.result import UNDECIDED, WINNABLE
from solver.rates.entries import Entries
from solver.rates.rate import Rate, series_of

_WINS = WINNABLE, WON


@dataclass(frozen=True)
class Comparison(Answer):
    """Two series on the deals that they share. `outcomes` counts those by the first's outcome,
    then by the second's."""

    compared: tuple[Rate, ...]
    shared: int
    outcomes: dict[str, dict[str, int]]
    differ: tuple[int, ...]
    """The seeds that one series won, and the other lost or gave up."""
    difference: tuple[float, float] | None = None
    """The 95% interval of the first's win rate less the second's."""


def compared(rates: tuple[Rate, ...], first: Entries, second: Entries) -> Comparison:
    counts: Counter[tuple[Outcome, Outcome]] = Counter()
    differ = []
    for key, one, other in _shared(first, second):
        counts[one, other] += 1
        if UNDECIDED not in (one, other) and (one in _WINS) != (other in _WINS):
            differ.append(key)
    rows, columns = (series_of(rate).outcomes for rate in rates)
    return Comparison(
        rates,
        counts.total(),
        {row: {column: counts[row, column] for column in columns} for row in rows},
        tuple(differ),
        (_least_lead(counts), -_least_lead(Counter({(b, a): n for (a, b), n in counts.items()}))),
    )


def _shared(first: Entries, second: Entries) -> Iterator[tuple[int, Outcome, Outcome]]:
    others = iter(second)
    other = next(others, None)
    for key, entry in first:
        while other and other[0] < key:
            other = next(others, None)
        if other and other[0] == key:
            yield key, entry.outcome, other[1].outcome


def _least_lead(counts: Counter[tuple[Outcome, Outcome]]) -> float:
    """The lower end of Bonett and Price's interval for paired shares, with each unknown deal lost
    for the first and won for the second."""
    leads: Counter[int] = Counter()
    for (one, other), count in counts.items():
        leads[(one in _WINS) - (other in (*_WINS, UNDECIDED))] += count
    deals = counts.total() + 2
    ahead, behind = (leads[1] + 1) / deals, (leads[-1] + 1) / deals
    lead = ahead - behind
    return max(-1.0, lead - Z_95 * math.sqrt((ahead + behind - lead**2) / deals))
