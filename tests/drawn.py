"""Screenshots that are drawn here, with none of Debian's art."""

import io
from random import Random

from PIL import ImageDraw

from bench.training.pictures.scenes import plain_scene
from solver.formats.pictures import sight_of
from solver.formats.pictures.strips import CARD_WIDTH, HEADROOM
from solver.game.deck import removed_runs
from solver.game.position import as_shown, deals_left, has_unknown

DEPTH = 0.33  # of the style's index, in widths of a card
STYLE = 1416  # a seed whose index has the rank at the left and the suit at the right


def drawn(position, width=64, style=STYLE):
    """With its stock and its finished runs in a row above the columns."""
    shown = as_shown(position)
    pairs = zip(shown.columns, position.hidden, strict=True)
    columns = [["??"] * hidden + list(column[hidden:]) for column, hidden in pairs]
    runs = [] if has_unknown(position) else removed_runs(position)
    return laid_out(columns, deals_left(position), ["K" + suit for suit in runs], width, style)


def laid_out(columns, deals=0, apart=(), width=64, style=STYLE):
    """Any table. The cards `apart` lie face up beside the stock."""
    return plain_scene(Random(style), width, columns, deals, apart).image


def encoded(image, kind="PNG", **options):
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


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
