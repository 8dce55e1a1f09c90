"""Screenshots that are drawn here, with none of Debian's art."""

import io
from collections.abc import Sequence
from random import Random
from typing import Any

from PIL.Image import Image

from bench.training.pictures.scenes import plain_scene
from solver.game.cards import UNKNOWN, Card
from solver.game.deck import removed_runs
from solver.game.position import Position, as_shown, deals_left, has_unknown

STYLE = 1416  # a seed whose index has the rank at the left and the suit at the right


def drawn(position: Position, width: int = 64, style: int = STYLE) -> Image:
    """With its stock and its finished runs in a row above the columns."""
    pairs = zip(as_shown(position).columns, position.hidden, strict=True)
    columns = [[UNKNOWN] * hidden + list(column[hidden:]) for column, hidden in pairs]
    runs = [] if has_unknown(position) else removed_runs(position)
    return laid_out(columns, deals_left(position), ["K" + suit for suit in runs], width, style)


def laid_out(
    columns: Sequence[Sequence[Card]],
    deals: int = 0,
    apart: Sequence[Card] = (),
    width: int = 64,
    style: int = STYLE,
) -> Image:
    """Any table. The cards `apart` lie face up beside the stock."""
    return plain_scene(Random(style), width, columns, deals, apart).image


def encoded(image: Image, kind: str = "PNG", **options: Any) -> bytes:
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()
