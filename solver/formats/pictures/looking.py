"""From a picture's pixels to the row of piles that is its table."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solver.formats.pictures.fans import fan_size
from solver.formats.pictures.piles import Pile, looked_again, read_pile
from solver.formats.pictures.pixels import Pixels
from solver.formats.pictures.places import LEAST_WIDTH, TOO_SMALL, Mark, Row, marks_in, rows_among
from solver.formats.pictures.shapes import Slot, Surroundings
from solver.formats.pictures.sight import Sight, sighted
from solver.formats.pictures.straightening import straightened
from solver.formats.pictures.strips import Place
from solver.game.errors import InputError
from solver.game.games import WIDTHS

_SEARCH_WIDTHS = 400, 760, 1280  # to which a picture is shrunk, for ever smaller cards
_MOST_SEARCHED = 1_400_000  # pixels
_MOST_ROWS = 3
_MOST_OTHERS, _MOST_FANS = 12, 3
_MOSTLY = 0.7
_GOOD_ENOUGH = 0.5  # a reading's cost for each card, below which no other is sought
_CLEAR = 0.2  # the blurriness below which cards are surely the right way up


def look_at(pixels: Pixels) -> Sight:
    sights, rows = list[Sight](), list[Row]()
    for number, own in enumerate(_ways_up(pixels)):
        sight, met = _table_in(own)
        rows = rows if number else met
        if sight:
            sights.append(replace(sight, pixels=own))
            if sight.blurriness < _CLEAR and sight.worth > 0:
                break
    if sights:
        return max(sights, key=lambda sight: sight.worth)
    widest = max((row.width for row in rows if row.is_clear), default=0)
    if 0 < widest < LEAST_WIDTH or max(pixels.shape) < LEAST_WIDTH * max(WIDTHS):
        raise InputError(TOO_SMALL)
    raise InputError(
        "found no table in the picture: it must show all 7, 10 or 13 columns, with no card moving"
    )


def _ways_up(pixels: Pixels) -> Iterator[Pixels]:
    """A phone may store its screen on its side. A picture may only seem crooked."""
    straight = straightened(pixels)
    first = pixels if straight is None else straight
    yield first
    yield from [] if straight is None else [pixels]
    yield from (np.ascontiguousarray(np.rot90(first, turns)) for turns in (1, 3, 2))


def _table_in(pixels: Pixels) -> tuple[Sight | None, list[Row]]:
    """With all the rows that it met."""
    found, met = list[Sight](), list[Row]()
    for marks in _searches(pixels):
        rows = rows_among(marks)[:_MOST_ROWS]
        rows = [row for row in rows if not any(row.is_worse_than(other) for other in met)]
        met += rows
        for row in (row for row in rows if row.width >= LEAST_WIDTH):
            apart = _piles_apart(pixels, row, marks)
            if sight := _first_sight(pixels, row, Surroundings([*apart.values()])):
                found.append(replace(sight, apart=(*apart,)))
                if _is_good_enough(sight) and sight.shapes[0].cards > 2 * len(sight.columns):
                    break
        if any(map(_is_good_enough, found)):
            break
    best = max(found, key=lambda sight: sight.worth, default=None)
    return best and _second_sight(pixels, best), met


def _searches(pixels: Pixels) -> Iterator[list[Mark]]:
    for width in _SEARCH_WIDTHS:
        scale = width / pixels.shape[1]
        if width * scale * len(pixels) > _MOST_SEARCHED or scale > 2:
            return
        yield marks_in(pixels, scale)


def _is_good_enough(sight: Sight) -> bool:
    """Where the finder missed many piles, the row may have every other column."""
    piles = [slot for slot in sight.columns if slot.pile.faces]
    is_marked = sum(slot.is_marked for slot in piles) > _MOSTLY * len(piles)
    return is_marked and sight.adds_up and sight.cost < 3 + _GOOD_ENOUGH * sight.cards


def _piles_apart(pixels: Pixels, row: Row, marks: list[Mark]) -> dict[Place, Pile]:
    """The reader may take a lone plain back for an empty place, so a sure mark is enough."""
    apart = [mark for mark in marks if mark.has_cards and mark not in row.marks.values()]
    apart = [mark for mark in apart if 0.55 < mark.place.width / row.width < 1.3][:_MOST_OTHERS]
    read = ((mark, read_pile(pixels, mark.place, is_single=True)) for mark in apart)
    piles = {mark.place: pile for mark, pile in read if pile.shows_cards or mark.is_sure}
    faces = [place for place, pile in piles.items() if pile.is_face_up]
    # The far end of a fan of finished runs is no stock.
    return {
        place: pile
        for place, pile in piles.items()
        if pile.is_face_up or all(math.dist(place[:2], own[:2]) > place.width for own in faces)
    }


def _first_sight(pixels: Pixels, row: Row, around: Surroundings) -> Sight | None:
    """Every place of the row is read, and beyond its ends too, in case the finder missed a pile."""
    slots: dict[int, Slot] = {}
    for way in (1, -1):
        index, misses = min(0, way), 0
        while abs(index) < 2 * max(WIDTHS) and _is_within(pixels, place := row.place(index)):
            misses = 0 if 0 <= index <= max(row.marks) else misses + 1
            pile, mark = read_pile(pixels, place) if misses <= 1 else Pile(), row.marks.get(index)
            misses *= not pile.faces
            slots[index] = Slot(place, pile, bool(mark), bool(mark and mark.has_cards))
            index += way
    in_order = [slots[index] for index in sorted(slots)]
    return sighted(in_order, around, pixels.shape[1] / 2)


def _second_sight(pixels: Pixels, sight: Sight) -> Sight:
    """With all views of each column, and with the fans of the other piles counted."""
    slots = [
        slot._replace(pile=looked_again(pixels, slot.place, slot.pile)) if slot.pile.looks else slot
        for slot in sight.slots
    ]
    others = list(zip(sight.apart, sight.around.piles, strict=True))
    places = [slot.place for slot in sight.columns]
    beside = (slot for slot in slots if slot.place not in places and not slot.pile.sure_faces)
    others += [(slot.place, slot.pile) for slot in beside if slot.pile.shows_cards]
    stock = [pair for pair in others if not pair[1].is_face_up]
    cards = [pair for pair in others if pair[1].is_face_up]
    piles = [
        pile._replace(fan=fan_size(pixels, place)) if n < _MOST_FANS else pile
        for kind in (stock, cards)
        for n, (place, pile) in enumerate(kind)
    ]
    second = sighted(slots, Surroundings(piles), pixels.shape[1] / 2) or sight
    return replace(second, apart=tuple(place for place, _ in others))


def _is_within(pixels: Pixels, place: Place) -> bool:
    return bool(0.4 * place.width < place.middle < pixels.shape[1] - 0.3 * place.width)
