"""Where piles begin, and which of them stand in an evenly spaced row."""

from itertools import pairwise
from statistics import linear_regression, median
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver.formats.pictures.network import FINDER, FINDER_CELL, chances, run
from solver.formats.pictures.pixels import Pixels, shrunk
from solver.formats.pictures.strips import Place
from solver.game.games import WIDTHS

LEAST_WIDTH = 32  # of a card, in pixels of the picture
TOO_SMALL = f"the picture is too small to read: a card must be {LEAST_WIDTH} pixels wide"
_USUAL_WIDTH = 32  # to which the finder relates a card's
_SEEN_WIDTHS = 15, 62  # that it has learned
_LEAST_CHANCE = 0.35
_MOST_MARKS = 80
_PITCHES = 0.92, 3.0  # from one column to the next, in widths of a card


class Mark(NamedTuple):
    place: Place
    has_cards: bool  # or else it is an empty place
    chance: float

    @property
    def is_sure(self) -> bool:
        return self.chance > 0.7


class Row(NamedTuple):
    """Its places are numbered from the first that has a mark."""

    first: float
    pitch: float
    top: float
    width: float
    marks: dict[int, Mark]

    @property
    def is_clear(self) -> bool:
        """Whether it is surely a table's, even if it cannot be read."""
        return sum(mark.has_cards and mark.is_sure for mark in self.marks.values()) >= min(WIDTHS)

    def is_worse_than(self, other: "Row") -> bool:
        """Whether it is the same piles, less surely seen, as at a scale that does not suit them."""
        return other.is_clear and not self.is_clear and abs(self.top - other.top) < other.width / 3

    def place(self, index: int) -> Place:
        mark = self.marks.get(index)
        top = (
            mark.place.top if mark and abs(mark.place.top - self.top) > self.width / 8 else self.top
        )
        return Place(self.first + index * self.pitch, top, self.width)


def marks_in(pixels: Pixels, scale: float) -> list[Mark]:
    framed = np.pad(shrunk(pixels, scale), ((FINDER_CELL,) * 2, (FINDER_CELL,) * 2, (0, 0)))
    outputs = run(FINDER, framed)
    kinds = chances(outputs[..., :2])
    shares = np.pad(kinds.sum(2), 1)
    around = sliding_window_view(shares, (3, 3))
    is_peak = (around[..., 1, 1] == around.max((2, 3))) & (around.sum((2, 3)) > _LEAST_CHANCE)
    rows, columns = np.indices(is_peak.shape)
    middles, tops = (
        (cells - 1 + outputs[..., n]) * FINDER_CELL for cells, n in ((columns, 2), (rows, 3))
    )
    guesses = np.stack([middles, tops, _USUAL_WIDTH * np.exp(outputs[..., 4].clip(-2, 2))], 2)
    marks = []
    for row, column in np.argwhere(is_peak):
        near = slice(max(0, row - 1), row + 2), slice(max(0, column - 1), column + 2)
        weights, (cards, empty) = kinds[near].sum(2) ** 2, kinds[near].sum((0, 1))
        middle, top, width = np.tensordot(weights, guesses[near]) / weights.sum()
        if _SEEN_WIDTHS[0] < width < _SEEN_WIDTHS[1]:
            place = Place(*(float(length / scale) for length in (middle, top, width)))
            marks.append(Mark(place, bool(cards > empty), float(cards + empty)))
    return sorted(marks, key=lambda mark: -mark.chance)[:_MOST_MARKS]


def rows_among(marks: list[Mark]) -> list[Row]:
    """Those with most piles first."""
    rows, left = [], list(marks)
    while left:
        _, top, width = left[0].place
        level = [
            mark
            for mark in left
            if abs(mark.place.top - top) < 0.3 * width and abs(mark.place.width / width - 1) < 0.25
        ]
        left = [mark for mark in left if mark not in level]
        if (row := _spaced(sorted(level))) and any(mark.has_cards for mark in row.marks.values()):
            rows.append(row)
    return sorted(rows, key=lambda row: -sum(mark.has_cards for mark in row.marks.values()))


def _spaced(marks: list[Mark]) -> Row | None:
    """The spacing that most marks fit, and of those the widest."""
    width = median(mark.place.width for mark in marks)
    tries = [
        (one.place.middle, pitch)
        for one, other in pairwise(marks)
        for parts in (1, 2, 3)
        if _PITCHES[0]
        < (pitch := (other.place.middle - one.place.middle) / parts) / width
        < _PITCHES[1]
    ]
    rows = [_fitted(marks, start, pitch) for start, pitch in tries]
    best = max(rows, key=lambda row: (len(row.marks), row.pitch), default=None)
    return best if best and len(best.marks) > 2 else None


def _fitted(marks: list[Mark], start: float, pitch: float) -> Row:
    """The line is refitted as it reaches further, since the first pitch is rough."""
    on_line: dict[int, Mark] = {}
    for reach in (3.5, 7.5, 15.5):
        steps = (((mark.place.middle - start) / pitch, mark) for mark in marks)
        on_line = {round(n): m for n, m in steps if abs(n) < reach and abs(n - round(n)) < 0.15}
        if len(on_line) > 1:
            pitch, start = linear_regression(
                list(on_line), [m.place.middle for m in on_line.values()]
            )
    piles = [mark.place for mark in on_line.values() if mark.has_cards] or [marks[0].place]
    first, width = min(on_line, default=0), median(place.width for place in piles)
    numbered = {index - first: mark for index, mark in on_line.items()}
    top = median(place.top for place in piles)
    return Row(start + first * pitch, pitch, top, min(width, pitch), numbered)
