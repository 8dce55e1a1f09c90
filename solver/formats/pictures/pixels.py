"""Cutting and scaling a picture, with NumPy alone."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver.formats.pictures.products import product

Floats: TypeAlias = NDArray[np.float32]
Pixels: TypeAlias = NDArray[np.uint8]  # rows, columns, and red, green and blue

_ROWS_AT_ONCE = 48  # of a result; the matrix that makes them is then small and mostly not zero


class Box(NamedTuple):
    """A part of a picture, in pixels that need not be whole."""

    left: float
    top: float
    width: float
    height: float


def resampled(pixels: Pixels, box: Box, width: int, height: int) -> Pixels:
    """A box of the picture at another size. It is black beyond the picture's edges."""
    reach = 2 * max(1, box.width / width)
    first = max(0, math.floor(box.left - reach))
    part = pixels[:, first : max(first, math.ceil(box.left + box.width + reach))]
    rows = _with_rows(part, box.top, box.height, height)
    both = _with_rows(rows.swapaxes(0, 1), box.left - first, box.width, width)
    return np.ascontiguousarray((both.swapaxes(0, 1) + 0.5).clip(0, 255), np.uint8)


def shrunk(pixels: Pixels, scale: float) -> Pixels:
    height, width = (max(1, round(side * scale)) for side in pixels.shape[:2])
    return resampled(pixels, Box(0, 0, width / scale, height / scale), width, height)


def _with_rows(values: Pixels | Floats, start: float, length: float, rows: int) -> Floats:
    """So many new rows for a stretch of the old, each a weighted mean of those near it."""
    step, result = length / rows, np.zeros((rows, *values.shape[1:]), np.float32)
    spread = max(1, step)
    for first in range(0, rows, _ROWS_AT_ONCE):
        middles = start + step * (np.arange(first, min(rows, first + _ROWS_AT_ONCE)) + 0.5)
        near = np.arange(math.floor(middles[0] - 2 * spread), middles[-1] + 2 * spread, dtype=int)
        weights = _cubic(np.abs(near + 0.5 - middles[:, None]).astype(np.float32) / spread)
        weights /= weights.sum(1, keepdims=True)
        is_inside = (near >= 0) & (near < len(values))
        if is_inside.any() and values.size:
            old = values[near[is_inside][0] : near[is_inside][-1] + 1].astype(np.float32, order="C")
            new = product(weights[:, is_inside], old.reshape(len(old), -1))
            result[first : first + len(new)] = new.reshape(-1, *values.shape[1:])
    return result


def _cubic(far: Floats) -> Floats:
    """Catmull and Rom's weight for a pixel so far away."""
    inner, outer = (1.5 * far - 2.5) * far**2 + 1, ((2.5 - 0.5 * far) * far - 4) * far + 2
    return np.where(far < 1, inner, outer * (far < 2)).astype(np.float32)
