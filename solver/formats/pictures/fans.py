"""Counting a *fan*: a pile spread sideways, as the stock and the finished runs often are."""

import numpy as np

from solver.formats.pictures.network import FAN_EDGES, READER, chances, run
from solver.formats.pictures.pixels import Pixels
from solver.formats.pictures.strips import CARD_WIDTH, FAN_REACH, Place, fan_strip
from solver.formats.pictures.views import peaks

# In rows of its strip:
_WHOLE_CARD = FAN_REACH * CARD_WIDTH  # where the card begins that nothing covers
_NEAR = 8  # by which the finder may miss that
_STEPS = 3.5, 54  # less is only the thickness of a pile, and more is piles side by side
_EVEN = 0.6  # the least step, against the greatest


def fan_size(pixels: Pixels, place: Place) -> int:
    return 1 + max(_peeping(pixels, place, side) for side in (-1, 1))


def _peeping(pixels: Pixels, place: Place, side: int) -> int:
    """The cards that peep out on one side."""
    outputs = run(READER, fan_strip(pixels, place, side))[:, 0]
    rows = [row for row, chance in peaks(chances(outputs[:, FAN_EDGES])) if chance > 0.5]
    rows = [row for row in rows if row < _WHOLE_CARD + _NEAR]
    if rows and rows[-1] < _WHOLE_CARD - _NEAR:
        rows.append(_WHOLE_CARD)
    steps = np.diff(rows)
    is_even = len(steps) > 0 and steps.min() > _EVEN * steps.max()
    return len(steps) if is_even and _STEPS[0] < steps.min() < _STEPS[1] else 0
