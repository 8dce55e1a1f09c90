"""From a picture's bytes to the piles in it."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import replace

from PIL import Image, ImageOps

from solver.formats.pictures.places import LEAST_WIDTH, Mark, Row, marks_in, rows_among
from solver.formats.pictures.sight import Sight, Slot, sighted
from solver.formats.pictures.strips import Pile, Place, looked_again, read_pile
from solver.game.errors import InputError
from solver.game.games import WIDTHS

MOST_PIXELS = 36_000_000
_FELT = 20, 100, 50  # behind a picture that has none
_SEARCH_WIDTHS = 352, 704, 1280  # to which a picture is shrunk, for ever smaller cards
_MOST_SEARCHED = 1_400_000  # pixels
_MOST_ROWS = 3
_MOST_OTHERS = 10
_MOSTLY = 0.7
_GOOD_ENOUGH = 0.5  # a reading's cost for each card, below which no other is sought


def look_at(content: bytes) -> Sight:
    image, widest = _opened(content), 0.0
    for turned in _turns(image):
        sights: list[Sight] = []
        for marks in _searches(turned):
            rows = rows_among(marks)[:_MOST_ROWS]
            widest = max([widest, *(row.width for row in rows if row.is_clear)])
            rows = [row for row in rows if row.width >= LEAST_WIDTH]
            sights += filter(None, (_sight_along(turned, row, marks) for row in rows))
            if any(map(_is_good_enough, sights)):
                break
        if sights:
            best = _refined(turned, max(sights, key=lambda sight: sight.worth))
            return best if turned is image else replace(best, whole=(0, 0, *image.size))
    if 0 < widest < LEAST_WIDTH or max(image.size) < LEAST_WIDTH * max(WIDTHS):
        raise InputError(
            f"the picture is too small to read: a card must be {LEAST_WIDTH} pixels wide"
        )
    raise InputError(
        "found no table in the picture: it must show all 7, 10 or 13 columns, with no card moving"
    )


def _is_good_enough(sight: Sight) -> bool:
    """Where the finder missed many piles, the row may have every other column."""
    piles = [slot for slot in sight.columns if slot.pile.faces]
    is_marked = sum(slot.is_marked for slot in piles) > _MOSTLY * len(piles)
    return is_marked and sight.cost < _GOOD_ENOUGH * sight.cards


def _refined(image: Image.Image, sight: Sight) -> Sight:
    slots = [own._replace(pile=looked_again(image, own.place, own.pile)) for own in sight.slots]
    return sighted(slots, sight.others, image.width / 2) or sight


def _opened(content: bytes) -> Image.Image:
    too_large = InputError(f"the picture has more than {MOST_PIXELS // 10**6} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP"))
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            if not image.has_transparency_data:
                return image if image.mode == "RGB" else image.convert("RGB")
            image, felt = image.convert("RGBA"), Image.new("RGB", image.size, _FELT)
    except Image.DecompressionBombError:
        raise too_large from None
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError):
        raise InputError("this is no PNG, JPEG or WebP picture, or one that is damaged") from None
    felt.paste(image, mask=image)
    return felt


def _turns(image: Image.Image) -> Iterator[Image.Image]:
    """A phone may store its screen on its side."""
    yield image
    yield from (image.rotate(angle, expand=True) for angle in (90, 270, 180))


def _searches(image: Image.Image) -> Iterator[list[Mark]]:
    for width in _SEARCH_WIDTHS:
        scale = width / image.width
        if width * scale * image.height > _MOST_SEARCHED or scale > 2 or scale * image.height < 1:
            return
        yield marks_in(image, scale)


def _sight_along(image: Image.Image, row: Row, marks: list[Mark]) -> Sight | None:
    """Every place of the row is read, and beyond its ends too, in case the finder missed a pile."""
    slots: dict[int, Slot] = {}
    for way in (1, -1):
        index, misses = min(0, way), 0
        while abs(index) < 2 * max(WIDTHS) and _is_within(image, place := row.place(index)):
            misses = 0 if 0 <= index <= max(row.marks) else misses + 1
            pile = read_pile(image, place) if misses <= 1 else Pile()
            misses *= not pile.faces
            slots[index] = Slot(place, pile, index in row.marks)
            index += way
    apart = [mark for mark in marks if mark.has_cards and mark not in row.marks.values()]
    apart = [mark for mark in apart if abs(mark.place.width / row.width - 1) < 0.25]
    others = [read_pile(image, mark.place, is_single=True) for mark in apart[:_MOST_OTHERS]]
    return sighted([slots[index] for index in sorted(slots)], others, image.width / 2)


def _is_within(image: Image.Image, place: Place) -> bool:
    return 0.4 * place.width < place.middle < image.width - 0.3 * place.width
