"""Counts of outcomes, and the interval that they give for the win rate."""

from collections import Counter

from solver.analysis.wilson import wilson
from solver.formats.json.batch_file import WON, Outcome
from solver.game.result import UNDECIDED, WINNABLE


class Tally(Counter[Outcome]):
    """How many deals had each outcome."""

    @property
    def wins(self) -> int:
        return self[WINNABLE] + self[WON]

    @property
    def interval(self) -> tuple[float, float]:
        """The lower end counts every unknown deal as lost, and the upper end as won."""
        wins, deals = self.wins, self.total()
        return wilson(wins, deals)[0], wilson(wins + self[UNDECIDED], deals)[1]

    @property
    def half_width(self) -> float:
        low, high = self.interval
        return (high - low) / 2

    def is_enough_for(self, precision: float) -> bool:
        """Whether the interval is that narrow, or kept wider mostly by the unknown deals, in
        which case larger limits are needed rather than more deals."""
        if self.half_width <= precision:
            return True
        unknown = self[UNDECIDED] / max(1, self.total())
        return self.half_width - unknown / 2 <= precision / 2
