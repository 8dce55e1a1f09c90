"""The sizes of picture that are read."""

from solver.formats.pictures.places import LEAST_WIDTH, TOO_SMALL
from solver.game.errors import InputError
from solver.game.games import WIDTHS

MOST_PIXELS = 52_000_000  # which takes under 500 MiB to decode
USEFUL_PIXELS = 9_000_000  # a larger picture is shrunk; a 4K screen has fewer
TOO_LARGE = f"the picture has more than {MOST_PIXELS // 10**6} million pixels"
FELT = 20, 100, 50  # behind a picture that has none
_LONGEST_SIDE = 20_000


def check_sides(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise InputError(TOO_LARGE)
    if max(width, height) > _LONGEST_SIDE:
        raise InputError(f"the picture is more than {_LONGEST_SIDE:,} pixels long")
    if min(width, height) < LEAST_WIDTH or max(width, height) < LEAST_WIDTH * min(WIDTHS):
        raise InputError(TOO_SMALL)
