"""All that figures and plots need of a run, in a few kilobytes however long it was."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from solver.formats.json.batch_file import GAVE_UP, WON
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE
from solver.rates.entries import Entry
from solver.rates.interval import Tally

STEPS_PER_DECADE = 10


@dataclass
class Digest:
    """Deals are numbered from 0 in the order in which they were added."""

    blind: bool = False
    deals: int = 0
    not_won: list[int] = field(default_factory=list)  # proved lost or, if `blind`, given up
    unknown: list[int] = field(default_factory=list)
    times: Counter[int] = field(default_factory=Counter)  # of decided deals, by `time_step`
    lengths: Counter[int] = field(default_factory=Counter)
    seconds: float = 0.0

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.note(self.deals, entry)
            self.deals += 1

    def note(self, number: int, entry: Entry) -> None:
        self.seconds += (seconds := entry.seconds or 0)
        if entry.outcome == UNDECIDED:
            self.unknown.append(number)
            return
        self.times[time_step(seconds)] += 1
        if entry.outcome in (UNWINNABLE, GAVE_UP):
            self.not_won.append(number)
        elif entry.length is not None:
            self.lengths[entry.length] += 1

    def tally(self, deals: int | None = None) -> Tally:
        """Of the first so many deals."""
        deals = self.deals if deals is None else deals
        not_won, unknown = (sum(n < deals for n in ns) for ns in (self.not_won, self.unknown))
        won = deals - not_won - unknown
        if self.blind:
            return Tally({WON: won, GAVE_UP: not_won, UNDECIDED: unknown})
        return Tally({WINNABLE: won, UNWINNABLE: not_won, UNDECIDED: unknown})


def time_step(seconds: float) -> int:
    return math.ceil(STEPS_PER_DECADE * math.log10(max(seconds, 1e-6)))
