"""A screenshot becomes a position. Nothing else knows of pixels. `docs/pictures.md` has the steps.

The modules beneath are slow to import, so that waits until a picture has been met.
"""

import re
from typing import TYPE_CHECKING

from solver.game.errors import InputError
from solver.game.platform import IN_BROWSER

if TYPE_CHECKING:
    from solver.formats.pictures.sight import Sight

LARGEST_FILE = 32 << 20
KINDS = "PNG, JPEG, WebP, HEIC, AVIF, GIF, BMP or TIFF"
_STARTS = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|\0...ftyp|GIF8[79]a|BM....\0{4}|II\*\0|MM\0\*", re.S
)


class Undecoded(BaseException):
    """A picture that the browser must decode, and how. Nothing is to catch it as an error."""

    def __init__(self, content: bytes, wishes: object) -> None:
        self.content, self.wishes = content, wishes


def matches(content: bytes) -> bool:
    return _STARTS.match(content) is not None


def sight_of(content: bytes) -> "Sight":
    if IN_BROWSER:
        from solver.formats.pictures import browser_decoding, looking

        return looking.look_at(browser_decoding.decoded(content))
    try:
        from threadpoolctl import threadpool_limits

        from solver.formats.pictures.decoding import decoded
    except ModuleNotFoundError as error:
        raise InputError(f'a picture needs {error.name}: install the "page" extra') from None
    from solver.formats.pictures.looking import look_at

    # The matrices are small, and on a busy machine the library's threads wait for each other.
    with threadpool_limits(1, user_api="blas"):
        return look_at(decoded(content))
