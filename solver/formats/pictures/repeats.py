"""Counting face-down cards with no network: each shows the same sliver of the same back.

If five backs lie between two rows, that part of a strip looks like itself moved down by a fifth.
"""

import numpy as np

from solver.formats.pictures.pixels import Floats, Pixels
from solver.formats.pictures.strips import CARD_WIDTH, HEADROOM, Place, strip

_MOST_BACKS = 8
_THINNEST = 2.6  # rows of one back
_MOST_ZOOM = 2  # backs may be too thin for the usual strip, though the picture shows them
_SLACK = -0.4, 0, 0.4  # rows, since the two ends are not known exactly
_ALIKE, SAME = 0.6, 0.85  # correlations of what probably is a repeat, and of what surely is
_NEARLY = 0.65  # of the best correlation
_RIM = 10  # columns on each side of a strip, where the felt and the corners are


def repeats_in(
    pixels: Pixels, place: Place, top: float, foot: float, least: float = _ALIKE
) -> int | None:
    """Between two rows of the place's strip. None unless there plainly are two or more. Six backs
    also repeat as three pairs, so the greatest multiple that nearly fits is taken."""
    zoom = min(max(place.width / CARD_WIDTH, 1), _MOST_ZOOM)
    top, foot = (HEADROOM + (row - HEADROOM) * zoom for row in (top, foot))
    if top < 0 or foot < top + 2 * _THINNEST:
        return None
    own = strip(pixels, place._replace(width=place.width / zoom), int(foot))[
        round(top) :, _RIM:-_RIM
    ]
    changes = (own[2:].astype(np.float32) - own[:-2]).reshape(len(own) - 2, -1)
    likeness = {
        count: max(_likeness(changes, step + slack) for slack in _SLACK)
        for count in range(2, _MOST_BACKS + 1)
        if (step := (foot - top) / count) >= _THINNEST and len(changes) > step + 3
    }
    best = max(likeness, key=likeness.__getitem__, default=0)
    if not best or likeness[best] < least:
        return None
    return max(n for n, own in likeness.items() if n % best == 0 and own > _NEARLY * likeness[best])


def _likeness(rows: Floats, shift: float) -> float:
    """Pixel by pixel, and by the sums of whole rows. In those a fine pattern cancels out."""
    whole, part = int(shift), shift % 1
    moved = (1 - part) * rows[whole:-1] + part * rows[whole + 1 :]
    own = rows[: len(moved)]
    return min(_correlation(own, moved), _correlation(own.sum(1), moved.sum(1)))


def _correlation(one: Floats, other: Floats) -> float:
    return float(2 * (one * other).sum() / (np.square(one).sum() + np.square(other).sum() + 1))
