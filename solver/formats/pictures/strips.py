"""Reading one pile: a strip of the picture, scaled so that its cards have a fixed width.

A *cost* is minus the logarithm of a chance, so costs add up and the least is the likeliest.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from solver.formats.pictures.network import READER, READER_CELL, Floats, Pixels, chances, run

CARD_WIDTH = 64  # pixels, in a strip
STRIP_WIDTH = 72
HEADROOM = 16  # rows of a strip above its pile
_FIRST_ROWS = 256
_WIDEST_STEP = 56  # rows; a card further beneath the last belongs to another pile
_FAINT = 0.02  # the chance in a row that is no part of an edge
_NONE, _WHOLE = 0.08, 0.7  # sums of those chances that are no edge, and surely one
_BLUR = np.array([0.25, 0.5, 0.25], np.float32)  # faces are far apart, and some have no outline
_OTHER_VIEWS = (0.93, 0, 2), (1, -0.02, 3)  # a width, a shift, and rows down
_SURE = 6.0  # the cost of a card's second name, beyond which it needs no other view
_DEAREST = 10.0  # no reading is trusted beyond this cost


class Place(NamedTuple):
    """Where a pile begins in the picture."""

    middle: float
    top: float
    width: float


class Face(NamedTuple):
    """What may be a face-up card."""

    row: float
    chance: float
    ranks: Floats  # costs, from the ace
    suits: Floats

    @property
    def costs(self) -> Floats:
        """Of each name: by suit, and then by rank."""
        return (self.suits[:, None] + self.ranks).ravel()


class Pile(NamedTuple):
    top: float = 0  # the row of its first edge
    backs: float = 0  # the number of face-down cards, as far as the reader can tell
    faces: tuple[Face, ...] = ()


def strip(image: Image.Image, place: Place, rows: int) -> Pixels:
    """Black beyond the picture's edges."""
    scale = place.width / CARD_WIDTH
    left, top = place.middle - scale * STRIP_WIDTH / 2, place.top - scale * HEADROOM
    right, bottom = left + scale * STRIP_WIDTH, top + scale * rows
    x, y = int(left) - 1, int(top) - 1
    part = image.crop((x, y, int(right) + 2, int(bottom) + 2))
    box = left - x, top - y, right - x, bottom - y
    return np.asarray(part.resize((STRIP_WIDTH, rows), Image.Resampling.BICUBIC, box))


def read_pile(image: Image.Image, place: Place, is_single: bool = False) -> Pile:
    """The strip is lengthened until it holds the whole pile."""
    most = int(HEADROOM + (image.height - place.top) * CARD_WIDTH / place.width)
    rows = CARD_WIDTH + HEADROOM if is_single else _FIRST_ROWS
    while True:
        rows = max(READER_CELL, min(rows, most) // READER_CELL * READER_CELL)
        pile, last = _pile(strip(image, place, rows))
        if is_single or last + _WIDEST_STEP < rows or rows + READER_CELL > most or rows > 2000:
            return pile
        rows *= 2


def looked_again(image: Image.Image, place: Place, pile: Pile) -> Pile:
    """Where a card is in doubt, the mean of several views, each cut a little differently."""
    views = [pile.faces]
    for grown, across, down in _OTHER_VIEWS:
        if all(np.partition(face.costs, 1)[1] > _SURE for face in pile.faces):
            break
        top = place.top - down * place.width / CARD_WIDTH
        other = Place(place.middle + across * place.width, top, grown * place.width)
        rows = [HEADROOM + (face.row - HEADROOM + down) / grown for face in pile.faces]
        height = int(rows[-1] + _WIDEST_STEP) // READER_CELL * READER_CELL
        outputs = run(READER, strip(image, other, height))[:, 0]
        views.append(tuple(_face(outputs, row, 1) for row in rows))
        pile = pile._replace(faces=tuple(map(_mean, zip(*views, strict=True))))
    return pile


def _mean(views: tuple[Face, ...]) -> Face:
    ranks, suits = np.mean([v.ranks for v in views], 0), np.mean([v.suits for v in views], 0)
    return views[0]._replace(ranks=_costs(-ranks), suits=_costs(-suits))


def _costs(odds: Floats) -> Floats:
    costs: Floats = (np.logaddexp.reduce(odds) - odds).clip(0, _DEAREST)
    return costs


def _pile(pixels: Pixels) -> tuple[Pile, float]:
    """Also gives the row of its last edge."""
    outputs = run(READER, pixels)[:, 0]
    backs, fronts = (chances(outputs[:, n : n + READER_CELL]).ravel() for n in (0, READER_CELL))
    edges = [(*edge, False) for edge in _edges(backs)]
    edges += [(*edge, True) for edge in _edges(np.convolve(fronts, _BLUR, "same"))]
    top, last, count, faces = None, 0.0, 0.0, list[Face]()
    for row, chance, is_face in sorted(edges):
        if row - last > (2 * HEADROOM if top is None else _WIDEST_STEP):
            break
        if is_face:
            faces.append(_face(outputs, row, chance))
        elif all(face.chance < 0.5 for face in faces):
            count += chance
        else:
            continue
        if chance > 0.3:
            top, last = row if top is None else top, row
    return (Pile() if top is None else Pile(top, count, tuple(faces))), last


def _edges(shares: Floats) -> Iterator[tuple[float, float]]:
    """The row and the chance of each. An edge's chance is spread over a few rows, and edges that
    run together are parted by their sum."""
    lit = np.flatnonzero(shares > _FAINT)
    for rows in np.split(lit, np.flatnonzero(np.diff(lit) > 1) + 1):
        if (total := float(shares[rows].sum())) < _NONE:
            continue
        count, sums = max(1, round(total)), np.cumsum(shares[rows])
        for n in range(count):
            middle = np.interp((n + 0.5) * total / count, [0, *sums], [rows[0] - 1, *rows]) + 0.5
            yield float(middle), min(1.0, max(0.02, (total / count - _NONE) / (_WHOLE - _NONE)))


def _face(outputs: Floats, row: float, chance: float) -> Face:
    """From the two cells that share its edge."""
    cell = min(max((row - 1.5) / READER_CELL, 0), len(outputs) - 1)
    first, share = int(cell), cell % 1
    names = outputs[first : first + 2, 2 * READER_CELL :]
    odds = (1 - share) * names[0] + share * names[-1]
    return Face(row, chance, _costs(odds[:13]), _costs(odds[13:]))
