"""Screenshots that are drawn here, with none of Debian's art."""

import io
from random import Random

from bench.training.pictures.art import Art
from bench.training.pictures.scenes import scene
from solver.game.position import as_shown

STYLE = 1  # a seed whose deck shows the suit of a covered card, and greys some cards


def drawn(position, width=64, style=STYLE):
    pairs = zip(as_shown(position).columns, position.hidden, strict=True)
    columns = [["??"] * hidden + list(column[hidden:]) for column, hidden in pairs]
    return scene(Random(style), Art([], [], []), width, columns, is_plain=True).image


def encoded(image, kind="PNG", **options):
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()
