"""Equal cards look alike, so two that look alike share what the reader thinks of them."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver.formats.pictures.network import Floats
from solver.formats.pictures.strips import Face

_PLAUSIBLE = 9.0  # the cost of a shared name, beyond which two cards are not compared
_ALIKE = 20.0  # the difference, in levels of 255, at which a card counts a third as much


def pooled_costs(columns: Sequence[Sequence[Face]]) -> Floats:
    """Of each name for each card: its own, averaged with those of the cards like it."""
    faces = [face for column in columns for face in column]
    costs = np.array([face.costs for face in faces])
    looks = [
        _look(face, len(face.pixels) if over is None else int(over.row - face.row) - 1)
        for column in columns
        for face, over in zip(column, [*column[1:], None], strict=False)
    ]
    weights, shared = np.eye(len(faces), dtype=np.float32), (costs[:, None] + costs).min(2)
    for one, other in combinations(range(len(faces)), 2):
        if shared[one, other] < _PLAUSIBLE:
            weight = np.exp(-((_difference(looks[one], looks[other]) / _ALIKE) ** 2))
            weights[one, other] = weights[other, one] = weight
    pooled: Floats = weights @ costs / weights.sum(1, keepdims=True)
    return pooled


def _look(face: Face, rows: int) -> tuple[Floats, Floats, Floats]:
    """What shows of a card, ungreyed; and the least and most that lie within half a pixel."""
    pixels = face.pixels[1 : max(4, rows)].astype(np.float32)
    pixels *= 255 / max(60, float(np.percentile(pixels, 90)))
    padded = np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge")
    around = sliding_window_view(padded, (3, 3), (0, 1))
    return pixels, (around.min((3, 4)) + pixels) / 2, (around.max((3, 4)) + pixels) / 2


def _difference(one: tuple[Floats, ...], other: tuple[Floats, ...]) -> float:
    """Of the few pixels that differ most."""
    rows = min(len(one[0]), len(other[0]))
    (_, least, most), (_, other_least, other_most) = (
        [a[:rows] for a in look] for look in (one, other)
    )
    gaps = np.maximum(least - other_most, other_least - most).max(2).ravel()
    return max(0.0, float(np.partition(gaps, -4)[-4:].mean()))
