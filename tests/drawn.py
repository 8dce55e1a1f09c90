"""Drawn screenshots that are spoilt."""

from PIL import ImageDraw

from bench.drawn import drawn, encoded
from solver.formats.pictures import sight_of
from solver.formats.pictures.strips import CARD_WIDTH, HEADROOM

DEPTH = 0.33  # of the style's index, in widths of a card


def painted_over(position, spots, left, right):
    """With a part of the index of some cards gone, from `left` to `right` of a card's width. A spot
    is a column and a face-up card of it, both from 0."""
    image = drawn(position, 80)
    columns = sight_of(encoded(image)).columns
    for column, card in spots:
        (middle, top, width), pile, *_ = columns[column]
        top += (pile.sure_faces[card].row - HEADROOM) * width / CARD_WIDTH
        box = (
            middle + width * (left - 0.5),
            top + 3,
            middle + width * (right - 0.5),
            top + DEPTH * width,
        )
        ImageDraw.Draw(image).rectangle(box, image.getpixel((middle, top + 3)))
    return image


def smudged(position, column):
    """With the rank of a column's first card painted over."""
    return painted_over(position, [(column, 0)], 0.04, 0.5)
