"""Cutting a pile out of a picture as a *strip*, scaled so that its cards have a fixed width."""

from typing import NamedTuple

from solver.formats.pictures.pixels import Box, Pixels, resampled

CARD_WIDTH = 64  # pixels, in a strip
STRIP_WIDTH = 72
HEADROOM = 16  # rows of a strip above its pile
FAN_ROWS = 224
FAN_REACH = 2.6  # the widths of a card that a fan's strip covers before its last card


class Place(NamedTuple):
    """Where a pile begins in the picture."""

    middle: float
    top: float
    width: float


def strip(pixels: Pixels, place: Place, rows: int) -> Pixels:
    scale = place.width / CARD_WIDTH
    left, top = place.middle - scale * STRIP_WIDTH / 2, place.top - scale * HEADROOM
    box = Box(left, top, scale * STRIP_WIDTH, scale * rows)
    return resampled(pixels, box, STRIP_WIDTH, rows)


def fan_strip(pixels: Pixels, place: Place, side: int) -> Pixels:
    """A pile may be spread sideways, as the stock often is, with its whole card at `place`. This is
    the picture to one `side` of that, -1 for left and 1 for right, turned to run down to the card.
    """
    scale = place.width / CARD_WIDTH
    far = place.middle + side * (0.5 + FAN_REACH) * place.width
    left = min(far, far - side * scale * FAN_ROWS)
    box = Box(left, place.top - scale * HEADROOM / 2, scale * FAN_ROWS, scale * STRIP_WIDTH)
    return resampled(pixels, box, FAN_ROWS, STRIP_WIDTH).swapaxes(0, 1)[::-side]
