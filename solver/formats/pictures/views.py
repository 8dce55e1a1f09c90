"""What the reader makes of one *view* of a pile, which is one way to cut it out.

The reader's slips differ from view to view, and what it sees rightly does not. A *cost* is minus
the logarithm of a chance, so costs add up and the least is the likeliest.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.formats.pictures.network import (
    BACK_EDGES,
    FACE_EDGES,
    RANK_ODDS,
    READER,
    READER_CELL,
    chances,
    run,
)
from solver.formats.pictures.pixels import Floats, Pixels
from solver.formats.pictures.strips import CARD_WIDTH, HEADROOM, Place, strip

SAME_EDGE = 3.5  # rows, between two views of one edge
_TWIN = 1.5  # rows, between a back and a face that are one edge
_TOP_ROWS = HEADROOM + 10, HEADROOM + 36  # a pile's first edge is above these, or else its second
_WIDEST_STEP = 56  # rows; a card further beneath the last belongs to another pile
_FAINT = 0.02  # the chance in a row that is no part of an edge
_NONE, _WHOLE = 0.08, 0.7  # sums of those chances that are no edge, and surely one
_POSSIBLE = 0.3  # the chance of an edge that a pile may begin or end with
_BLUR = np.array([0.25, 0.5, 0.25], np.float32)  # faces are far apart, and some have no outline
_DEAREST = 10.0  # no reading is trusted beyond this cost


class View(NamedTuple):
    zoom: float = 1
    across: float = 0  # in widths of a card
    down: int = 0  # rows


class Edge(NamedTuple):
    row: float  # as in the plain view
    chance: float
    is_face: bool


class Look(NamedTuple):
    view: View
    outputs: Floats
    edges: list[Edge]

    @property
    def backs(self) -> float:
        return sum(edge.chance for edge in self.edges if not edge.is_face)

    @property
    def rows(self) -> list[float]:
        return [edge.row for edge in self.edges if edge.chance > _POSSIBLE]

    @property
    def end(self) -> float:
        """The row beyond which it has no more cards."""
        return _WIDEST_STEP + max(self.rows, default=0)

    def faces_from(self, row: float) -> int:
        return sum(e.is_face and e.chance > 0.5 and e.row > row - SAME_EDGE for e in self.edges)

    def odds_at(self, row: float) -> Floats:
        """From the two cells that share an edge."""
        own = HEADROOM + (row - HEADROOM) * self.view.zoom + self.view.down
        cell = min(max((own - 1.5) / READER_CELL, 0), len(self.outputs) - 1)
        pair, share = self.outputs[int(cell) :][:2], cell % 1
        odds: Floats = (1 - share) * pair[0] + share * pair[-1]
        return odds


def look_from(view: View, pixels: Pixels, place: Place, rows: float) -> Look:
    width = place.width / view.zoom
    top = place.top - view.down * width / CARD_WIDTH
    own = Place(place.middle + view.across * width, top, width)
    cells = max(1, int(rows * view.zoom) // READER_CELL)
    outputs = run(READER, strip(pixels, own, cells * READER_CELL))[:, 0]
    backs, fronts = chances(outputs[:, BACK_EDGES]), chances(outputs[:, FACE_EDGES])
    legible = np.exp(-costs_of(outputs[:, RANK_ODDS]).min(1))
    found = [Edge(*peak, False) for peak in peaks(backs)]
    found += [Edge(*peak, True) for peak in peaks(np.convolve(fronts.ravel(), _BLUR, "same"))]
    edges = (
        edge._replace(row=HEADROOM + (edge.row - HEADROOM - view.down) / view.zoom)
        for edge in _backs_then_faces(list(_of_one_pile(sorted(found))), legible)
    )
    return Look(view, outputs, _from_the_top(list(edges)))


def costs_of(odds: Floats) -> Floats:
    costs: Floats = (np.logaddexp.reduce(odds, -1, keepdims=True) - odds).clip(0, _DEAREST)
    return costs


def peaks(shares: Floats) -> Iterator[tuple[float, float]]:
    """The row and the chance of each edge. Its chance is spread over a few rows, and edges that
    run together are parted by their sum."""
    lit = np.flatnonzero((shares := shares.ravel()) > _FAINT)
    for rows in np.split(lit, np.flatnonzero(np.diff(lit) > 1) + 1):
        if (total := float(shares[rows].sum())) < _NONE:
            continue
        count, sums = max(1, round(total)), np.cumsum(shares[rows])
        for n in range(count):
            middle = np.interp((n + 0.5) * total / count, [0, *sums], [rows[0] - 1, *rows]) + 0.5
            yield float(middle), min(1.0, max(0.02, (total / count - _NONE) / (_WHOLE - _NONE)))


def _of_one_pile(edges: list[Edge]) -> Iterator[Edge]:
    """Up to the first wide gap."""
    reach: float = _TOP_ROWS[1]
    for edge in edges:
        if edge.row > reach:
            return
        yield edge
        reach = edge.row + _WIDEST_STEP if edge.chance > _POSSIBLE else reach


def _backs_then_faces(edges: list[Edge], legible: Floats) -> list[Edge]:
    """A back with a pale picture may pass for a face. But no back lies on a face, so the pile is
    parted where most agrees with that. A face counts as far as its cell's rank is `legible`."""

    def for_back(edge: Edge) -> float:
        cell = min(int(edge.row / READER_CELL), len(legible) - 1)
        return edge.chance * (-float(legible[cell]) if edge.is_face else 1)

    part = int(np.argmax(np.cumsum([0, *map(for_back, edges)])))
    backs: list[Edge] = []
    for before, edge in zip([None, *edges], edges[:part], strict=False):
        is_twin = before and before.is_face != edge.is_face and edge.row < before.row + _TWIN
        chance = edge.chance + (backs.pop().chance if is_twin else 0)
        backs.append(Edge(edge.row, min(1, chance), False))
    lowest = backs[-1].row + _TWIN if backs and backs[-1].chance > 0.5 else 0
    return backs + [edge for edge in edges[part:] if edge.is_face and edge.row > lowest]


def _from_the_top(edges: list[Edge]) -> list[Edge]:
    """Backs that begin too low have probably lost their first edge, as under a status bar."""
    seen = [edge for edge in edges if edge.chance > _POSSIBLE]
    if len(seen) < 2 or seen[0].is_face or seen[0].row < _TOP_ROWS[0]:
        return edges
    return [Edge(HEADROOM, _WHOLE, False), *edges[edges.index(seen[0]) :]]
