"""Straightening a tilted picture, or a photograph of a screen that was taken from one side.

On a screen, the cards' edges are level or upright. In a photograph, the level ones all point at one
vanishing point and the upright ones at another. Each point is found as the one from which the edges
line up best, and the picture is redrawn with both at infinity.

Lengths are measured from the picture's middle, in halves of its longer side.
"""

from typing import NamedTuple

import numpy as np

from solver.formats.pictures.pixels import Floats, Pixels, shrunk
from solver.formats.pictures.products import product

_SEARCHED_SIDE = 960  # pixels
_LEAST_CONTRAST = 24  # of an edge, in levels of grey
_MOST_POINTS = 5000
_STEEPEST = 0.27  # of a slope or a taper
_FIRST_STEP = 0.018
_FINEST_BIN = 0.003
_BETTER = 1.2  # how much better edges must line up for a picture to count as crooked
_SIDES = 1700, 2400  # the longer side of the result is between these
_ROWS_AT_ONCE = 32


class _Lines(NamedTuple):
    """Those through a vanishing point. The one that meets x = 0 at y has the slope
    `slope + taper * y`, so with no taper they are parallel."""

    slope: float = 0
    taper: float = 0


def straightened(pixels: Pixels) -> Pixels | None:
    """None if it is straight already."""
    side = max(pixels.shape)
    grey = shrunk(pixels, min(1, _SEARCHED_SIDE / side)).mean(2, dtype=np.float32)
    level, upright = _best_lines(_edge_points(grey)), _best_lines(_edge_points(grey.T))
    if level == upright == _Lines():
        return None
    # It takes a point of the screen to where the picture shows it.
    to_picture = [[1, upright.slope, 0], [level.slope, 1, 0], [-level.taper, -upright.taper, 1]]
    scale = min(max(side, _SIDES[0]), _SIDES[1]) / side
    return _redrawn(pixels if scale == 1 else shrunk(pixels, scale), np.array(to_picture))


def _edge_points(grey: Floats) -> Floats:
    """The x and the y of points on edges that are roughly level."""
    down = np.abs(grey[2:, 1:-1] - grey[:-2, 1:-1])
    across = np.abs(grey[1:-1, 2:] - grey[1:-1, :-2])[1:-1]
    above, own, below = down[:-2], down[1:-1], down[2:]
    is_edge = (own > above) & (own >= below) & (own > np.maximum(_LEAST_CONTRAST, 2.5 * across))
    rows, columns = np.nonzero(is_edge)
    chosen = np.random.default_rng(0).permutation(len(rows))[:_MOST_POINTS]
    at = rows[chosen], columns[chosen]
    nudge = (below[at] - above[at]) / (2 * (2 * own[at] - above[at] - below[at]))
    points = at[1] + 1.5 - grey.shape[1] / 2, at[0] + 2.5 + nudge - grey.shape[0] / 2
    return np.array(points, np.float32) / np.float32(max(grey.shape) / 2)


def _best_lines(points: Floats) -> _Lines:
    straight, near = _alignment(points, _Lines(), _FINEST_BIN), _around(_Lines(), 0.012, 1)
    sloping = (lines for lines in near if lines.slope)
    if all(straight > _BETTER * _alignment(points, lines, _FINEST_BIN) for lines in sloping):
        return _Lines()
    best, step, reach = _Lines(), _FIRST_STEP, round(_STEEPEST / _FIRST_STEP)
    while step > _FINEST_BIN / 4:
        bin_ = max(0.6 * step, _FINEST_BIN)
        best = max(_around(best, step, reach), key=lambda lines: _alignment(points, lines, bin_))
        step, reach = step / 2.5, 3
    return best if _alignment(points, best, _FINEST_BIN) > _BETTER * straight else _Lines()


def _around(lines: _Lines, step: float, reach: int) -> list[_Lines]:
    steps = [step * n for n in range(-reach, reach + 1)]
    return [_Lines(lines.slope + a, lines.taper + b) for a in steps for b in steps]


def _alignment(points: Floats, lines: _Lines, bin_: float) -> float:
    """About the number of pairs of points that lie on one line, give or take a `bin_`."""
    x, y = points
    heights = (y - lines.slope * x) / (1 + lines.taper * x)
    counts = np.bincount(((heights + 4) * (2 / bin_)).astype(np.int32), minlength=2)
    pairs = counts[1:] + counts[:-1]
    return float(np.square(pairs).sum())


def _redrawn(pixels: Pixels, to_picture: np.ndarray) -> Pixels:
    """The whole picture, as long as before."""
    side, middle = max(pixels.shape), np.array(pixels.shape[1::-1]) / 2
    signs = np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]])
    corners = np.linalg.solve(to_picture, np.c_[signs * middle / (side / 2), np.ones(4)].T)
    corners = (corners[:2] / corners[2]).clip(-1.4, 1.4)
    across, down = (np.arange(min(own), max(own), 2 / side, dtype=np.float32) for own in corners)
    framed, matrix = np.pad(pixels, ((1, 2), (1, 2), (0, 0))), to_picture.astype(np.float32)
    bands = []
    for top in range(0, len(down), _ROWS_AT_ONCE):
        x, y = np.meshgrid(across, down[top : top + _ROWS_AT_ONCE])
        shown = product(matrix, np.stack([x.ravel(), y.ravel(), np.ones_like(x).ravel()]))
        places = shown[:2] / shown[2] * (side / 2) + (middle[:, None] + 0.5).astype(np.float32)
        bands.append(_between_pixels(framed, *places).reshape(*x.shape, 3))
    return np.concatenate(bands)


def _between_pixels(pixels: Pixels, x: Floats, y: Floats) -> Pixels:
    """The colours at these points, each from the four pixels around it."""
    (height, width, _), flat = pixels.shape, pixels.reshape(-1, 3)
    (right, left), (low, top) = np.modf(x.clip(0, width - 2)), np.modf(y.clip(0, height - 2))
    first = top.astype(np.intp) * width + left.astype(np.intp)
    colours = np.full((len(x), 3), 0.5, np.float32)
    for below, share in ((0, 1 - low), (width, low)):
        for beside, part in ((0, 1 - right), (1, right)):
            colours += flat.take(first + below + beside, 0) * (share * part)[:, None]
    return colours.astype(np.uint8)
