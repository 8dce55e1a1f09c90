"""Multiplying matrices, which is all of the reader's heavy arithmetic.

NumPy for a browser does it with no vector instructions, and is fifty times too slow. So a site
brings a side module for it, which `solver.site.product` builds.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solver.game.platform import IN_BROWSER

SIDE_MODULE = Path(__file__).with_name("product.wasm")
TILE_ROWS, TILE_COLUMNS = 4, 8


def product(left: NDArray[np.float32], right: NDArray[np.float32]) -> NDArray[np.float32]:
    if not IN_BROWSER or not left.size or not right.size:
        return left @ right
    (rows, depth), columns = left.shape, right.shape[1]
    if columns < TILE_COLUMNS:
        return product(left, np.pad(right, ((0, 0), (0, TILE_COLUMNS - columns))))[:, :columns]
    left, right = np.ascontiguousarray(left, np.float32), np.ascontiguousarray(right, np.float32)
    result = np.empty((rows, columns), np.float32)
    addresses = (matrix.__array_interface__["data"][0] for matrix in (left, right, result))
    _in_tiles()(*addresses, rows, depth, columns)
    return result


@cache
def _in_tiles() -> Callable[..., None]:
    shape = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 3, *[ctypes.c_int32] * 3)
    return shape(("product", ctypes.CDLL(str(SIDE_MODULE))))
