"""A screenshot becomes a position. Nothing else knows of pixels. `docs/pictures.md` has the steps.

The modules beneath need Pillow and NumPy, so they are imported only once a picture has been met.
"""

import re
from typing import TYPE_CHECKING

from solver.game.errors import InputError

if TYPE_CHECKING:
    from solver.formats.pictures.sight import Sight

LARGEST_FILE = 32 << 20
_STARTS = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.S)


def matches(content: bytes) -> bool:
    return _STARTS.match(content) is not None


def sight_of(content: bytes) -> "Sight":
    try:
        from solver.formats.pictures.looking import look_at
    except ModuleNotFoundError as error:
        if error.name != "PIL":
            raise
        raise InputError('a picture needs Pillow: install the "page" extra') from None
    return look_at(content)
