"""A browser has no Pillow, and decodes pictures itself. Python cannot wait for that.

So a call that meets a picture is given up, and made again once its pixels have been left here.
"""

from typing import NamedTuple

import numpy as np

from solver.formats.pictures import Undecoded
from solver.formats.pictures.limits import FELT, MOST_PIXELS, USEFUL_PIXELS, check_sides
from solver.formats.pictures.pixels import Pixels
from solver.game.errors import InputError

_WISHES = {"most": MOST_PIXELS, "useful": USEFUL_PIXELS, "felt": FELT}


class _Decoded(NamedTuple):
    size: tuple[int, int]  # of the file; 0 if the browser cannot decode it
    pixels: Pixels


_waiting: list[_Decoded] = []


def make_room(width: int, height: int, columns: int, rows: int) -> Pixels:
    """For the browser to fill, with a picture of this size shrunk to so many columns and rows."""
    _waiting[:] = [_Decoded((width, height), np.empty((rows, columns, 3), np.uint8))]
    return _waiting[0].pixels.reshape(-1)


def decoded(content: bytes) -> Pixels:
    if not _waiting:
        raise Undecoded(content, _WISHES)
    size, pixels = _waiting.pop()
    if not all(size):
        raise InputError("this browser cannot open that picture: save it as PNG or JPEG")
    check_sides(*size)
    return pixels
