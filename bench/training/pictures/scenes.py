"""A table as some app might show it, with the place of every card."""

import io
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bench.training.pictures.art import Art, glyph
from bench.training.pictures.decks import any_deck
from bench.training.pictures.paint import clutter, colour, felt, grey, pointer, rounded
from solver.formats.pictures.strips import Place
from solver.game.cards import UNKNOWN, Card

_MARGINS = 0.03, 0.2, 1.5  # in widths of a card


class Pile(NamedTuple):
    """With no cards, it is the mark of an empty place. "??" is a back."""

    place: Place
    cards: Sequence[Card]
    tops: Sequence[float]
    bottom: float


class Scene(NamedTuple):
    image: Image.Image
    columns: list[Pile]
    others: list[Pile]  # the stock and the finished runs
    shows_places: bool


def scene(
    chance: Random, art: Art, width: int, columns: Sequence[Sequence[Card]], is_plain: bool = False
) -> Scene:
    """With cards `width` pixels wide. A plain one has nothing but the columns."""
    return _Painter(chance, art, width, is_plain).painted(columns)


def spoiled(chance: Random, image: Image.Image) -> Image.Image:
    """As by scaling and compression."""
    if chance.random() < 0.25:
        share = chance.uniform(0.65, 0.95)
        small = image.resize((round(image.width * share), round(image.height * share)))
        image = small.resize(image.size, Image.Resampling.BILINEAR)
    if chance.random() < 0.35:
        image.save(stream := io.BytesIO(), "JPEG", quality=chance.randint(35, 92))
        image = Image.open(stream).convert("RGB")
    return image


class _Painter:
    def __init__(self, chance: Random, art: Art, width: int, is_plain: bool) -> None:
        between, self._is_plain = chance.uniform, is_plain
        self._chance, self._art, self._width = chance, art, width
        self._deck = deck = any_deck(chance, art, width)
        self._pitch = width * (1 + chance.choice([between(0, 0.12), between(0.03, 0.55)]))
        self._step = width * min(0.62, deck.index_depth * between(0.9, 1.5) + between(0, 0.12))
        thin = width * 2 ** between(-4.5, -2.3)
        self._back_step = chance.choice(
            [self._step, width * between(0.15, 0.5), *[max(2.5, thin)] * 2]
        )
        self._room = width * between(3, 9)  # a longer column is squeezed
        self._shade = chance.choice([None, None, None, grey(chance.randint(125, 220))])
        self._shadow = self._any_shadow() if chance.random() < 0.45 else None
        self._mark = self._any_mark() if chance.random() < 0.85 else None

    def painted(self, columns: Sequence[Sequence[Card]]) -> Scene:
        chance, width, height = self._chance, self._width, self._deck.size[1]
        left, right, top = (round(width * chance.choice(_MARGINS) * chance.random()) for _ in "lrt")
        above = round(height + width * chance.uniform(0.06, 0.7)) * (chance.random() < 0.65)
        tops = [self._tops(column, top + above) for column in columns]
        foot = max(own[-1] if own else top + above for own in tops) + height
        below = 0 if above else round(height + width * chance.uniform(0.1, 0.7))
        size = round(left + self._pitch * (len(columns) - 1) + width + right), foot + below + width
        self._image = felt(chance, self._art, size, width)
        if chance.random() < 0.6 and not self._is_plain:
            band = chance.choice([(0, 0, size[0], top + above + 1), (0, foot, *size)])
            clutter(chance, part := self._image.crop(band), width, chance.randint(1, 9))
            self._image.paste(part, band[:2])
        lefts = [round(left + self._pitch * index) for index in range(len(columns))]
        faces = [card for column in columns for card in column if card != UNKNOWN] or ["KS"]
        level = top if above else foot + below - height
        others = [] if self._is_plain else self._beside(lefts, level, faces)
        piles = [
            self._pile(x, top + above, c, ys) for x, c, ys in zip(lefts, columns, tops, strict=True)
        ]
        for _ in range(0 if self._is_plain else chance.choice([0, 0, 1, 2])):
            x, y = chance.uniform(0, size[0]), chance.uniform(top, foot)
            pointer(chance, self._image, x, y, width * chance.uniform(0.15, 0.4))
        return Scene(self._image, piles, others, self._mark is not None)

    def _tops(self, cards: Sequence[Card], top: int) -> list[int]:
        steps = [self._back_step if card == UNKNOWN else self._step for card in cards[:-1]]
        least = self._width * self._deck.index_depth * 0.75 / self._step
        share = min(1, max(least, self._room / (sum(steps) + 1)))
        steps = [max(2.2, step * share) for step in steps]
        return [top + round(sum(steps[:count])) for count in range(len(cards))]

    def _beside(self, lefts: list[int], top: int, faces: list[Card]) -> list[Pile]:
        """The stock, fanned or not, and places for finished runs."""
        chance, piles = self._chance, []
        lefts = lefts[:: chance.choice([1, -1])]
        fan = round(self._width * chance.choice([0, chance.uniform(0.08, 0.3)]))
        fan *= 1 if lefts[0] < lefts[-1] else -1
        for deal in range(chance.randint(0, 5)):
            piles = [self._pile(lefts[0] + deal * fan, top, [UNKNOWN], [top])]
        filled, shows_all = chance.choice([0, 0, 0.3, 0.8]), chance.random() < 0.7
        for left in lefts[3:]:
            if chance.random() < filled:
                piles.append(self._pile(left, top, [chance.choice(faces)], [top]))
            elif self._mark and shows_all:
                piles.append(self._pile(left, top, [], []))
        return piles

    def _pile(self, left: int, top: int, cards: Sequence[Card], tops: Sequence[int]) -> Pile:
        chance, image = self._chance, self._image
        if self._mark and not cards:
            image.paste(self._mark, (left, top), self._mark)
        blocked = chance.randrange(len(cards) or 1)
        lit = chance.randrange(len(cards) or 1) if chance.random() < 0.05 else len(cards)
        glow, is_inverted = colour(chance, 0.8), chance.random() < 0.15
        lit = len(cards) if self._is_plain else lit
        for index, (card, y) in enumerate(zip(cards, tops, strict=True)):
            if self._shadow:
                shadow, dx, dy = self._shadow
                image.paste(0, (left + dx, y + dy), shadow)
            shown = face = self._deck.image(card)
            if card != UNKNOWN and index >= lit:
                tint = Image.blend(Image.new("RGB", face.size, glow), face.convert("RGB"), 0.6)
                shown = ImageChops.darker(tint, face.convert("RGB"))
                shown = ImageOps.invert(face.convert("RGB")) if is_inverted else shown
            elif card != UNKNOWN and self._shade and index < blocked:
                shown = ImageChops.multiply(face, Image.new("RGBA", face.size, self._shade))
            image.paste(shown, (left, y), face)
        bottom = (tops[-1] if tops else top) + self._deck.size[1]
        return Pile(Place(left + self._width / 2, top, self._width), cards, tops, bottom)

    def _any_shadow(self) -> tuple[Image.Image, int, int]:
        chance, (width, height) = self._chance, self._deck.size
        rim, depth = 2 + width // 12, chance.uniform(0.1, 0.6)
        mask = rounded((width, height), width / 14).crop((-rim, -rim, width + rim, height + rim))
        mask = mask.filter(ImageFilter.GaussianBlur(width * chance.uniform(0.005, 0.035)))
        dx, dy = (round(width * chance.uniform(-0.015, 0.025)) - rim for _ in range(2))
        return mask.point(lambda value: round(value * depth)), dx, dy

    def _any_mark(self) -> Image.Image:
        """Of an empty place."""
        chance, (width, height) = self._chance, self._deck.size
        ink = chance.choice([grey(0), grey(255), colour(chance)])
        mark = Image.new("RGBA", (width, height), (*ink, 0))
        fill, line = chance.choice([0, chance.randint(25, 110)]), chance.randint(60, 255)
        thick = chance.randint(0 if fill else 1, 1 + width // 22)
        box, radius = (0, 0, width - 1, height - 1), width * chance.uniform(0, 0.13)
        ImageDraw.Draw(mark).rounded_rectangle(box, radius, (*ink, fill), (*ink, line), thick)
        if chance.random() < 0.25 and (sign := glyph(None, chance.choice("AKOX"))):
            sign = sign.resize((width // 2, width // 2))
            mark.paste((*ink, min(line, 150)), (width // 4, height // 2 - width // 4), sign)
        return mark
