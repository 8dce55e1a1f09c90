"""A table as some app might show it, with the place of every card."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bench.training.pictures.art import Art, glyph
from bench.training.pictures.decks import any_deck, shaped_pips
from bench.training.pictures.paint import (
    caption,
    clouds,
    clutter,
    colour,
    felt,
    grey,
    pointer,
    rounded,
)
from solver.formats.pictures.strips import Place
from solver.game.cards import UNKNOWN, Card

_MARGINS = 0.03, 0.2, 1.5  # in widths of a card


class Pile(NamedTuple):
    """With no cards, it is the mark of an empty place. "??" is a back."""

    place: Place
    cards: Sequence[Card]
    tops: Sequence[float]
    bottom: float
    fan: Sequence[float] = ()  # the middles of the cards that peep out at its side


class Scene(NamedTuple):
    image: Image.Image
    columns: list[Pile]
    others: list[Pile]  # the stock and the finished runs
    shows_places: bool


def scene(chance: Random, art: Art, width: int, columns: Sequence[Sequence[Card]]) -> Scene:
    """With cards `width` pixels wide."""
    return _Painter(chance, art, width).painted(columns)


def plain_scene(
    chance: Random, width: int, columns: Sequence[Sequence[Card]], deals: int, apart: Sequence[Card]
) -> Scene:
    """With nothing but the columns and, above them, a fan of so many `deals` and some cards."""
    return _Painter(chance, Art(), width).plainly(columns, deals, apart)


class _Painter:
    def __init__(self, chance: Random, art: Art, width: int) -> None:
        between, self._lit_share = chance.uniform, 0.08
        self._chance, self._art, self._width = chance, art, width
        self._deck = deck = any_deck(chance, art, width)
        self._pitch = width * (1 + chance.choice([between(0, 0.12), between(0.03, 0.55)]))
        self._pitch += width * between(0, 1.2) * (chance.random() < 0.1)
        self._step = width * min(0.7, deck.index_depth * between(0.85, 1.5) + between(0, 0.14))
        thin = width * 2 ** between(-4.5, -2.3)
        self._back_step = chance.choice(
            [self._step, width * between(0.12, 0.55), max(2.5, thin), max(2.5, thin)]
        )
        self._wobble = width * 0.025 * (chance.random() < 0.06)
        self._room = width * between(3, 9)  # a longer column is squeezed
        self._shade = chance.choice([None, None, None, grey(chance.randint(100, 225))])
        self._shadow = self._any_shadow() if deck.needs_shadow or chance.random() < 0.4 else None
        self._mark = self._any_mark() if chance.random() < 0.85 else None

    def painted(self, columns: Sequence[Sequence[Card]]) -> Scene:
        chance, width, height = self._chance, self._width, self._deck.size[1]
        left, right, top = (round(width * chance.choice(_MARGINS) * chance.random()) for _ in "lrt")
        above = round(height + width * chance.uniform(0.06, 0.7)) * (chance.random() < 0.6)
        tops = [self._tops(column, top + above) for column in columns]
        foot = max(own[-1] if own else top + above for own in tops) + height
        below = 0 if above else round(height + width * chance.uniform(0.1, 0.7))
        size = round(left + self._pitch * (len(columns) - 1) + width + right), foot + below + width
        self._image = felt(chance, self._art, size, width)
        if chance.random() < 0.6:
            band = chance.choice([(0, 0, size[0], top + above + 1), (0, foot, *size)])
            clutter(chance, part := self._image.crop(band), width, chance.randint(1, 9))
            self._image.paste(part, band[:2])
        lefts = [round(left + self._pitch * index) for index in range(len(columns))]
        faces = [card for column in columns for card in column if card != UNKNOWN] or ["KS"]
        level = top if above else foot + below - height
        others = self._beside(lefts, level, faces)
        piles = [
            self._pile(x, top + above, c, ys) for x, c, ys in zip(lefts, columns, tops, strict=True)
        ]
        self._scribble(piles)
        return Scene(self._image, piles, others, self._mark is not None)

    def plainly(
        self, columns: Sequence[Sequence[Card]], deals: int, apart: Sequence[Card]
    ) -> Scene:
        width, height = self._width, self._deck.size[1]
        self._lit_share, self._back_step, self._pitch = 0, width / 7, 1.15 * width
        lefts = [round(width / 4 + self._pitch * index) for index in range(len(columns))]
        tops = [self._tops(column, top := height + width // 2) for column in columns]
        foot = max(own[-1] for own in tops if own) + height + width // 2
        self._image = Image.new("RGB", (lefts[-1] + width + lefts[0], foot), (20, 120, 60))
        stock = [(lefts[0] + deal * width // 5, UNKNOWN) for deal in range(deals)]
        beside = (*stock, *zip(lefts[:1:-1], apart, strict=False))
        others = [self._pile(left, width // 6, [card], [width // 6]) for left, card in beside]
        piles = [self._pile(x, top, c, ys) for x, c, ys in zip(lefts, columns, tops, strict=True)]
        return Scene(self._image, piles, others, self._mark is not None)

    def _scribble(self, columns: list[Pile]) -> None:
        """Pointers anywhere, and perhaps a status bar over the face-down cards."""
        chance, image, width = self._chance, self._image, self._width
        for _ in range(chance.choice([0, 0, 1, 2])):
            x, y = chance.uniform(0, image.width), chance.uniform(0, image.height)
            pointer(chance, image, x, y, width * chance.uniform(0.15, 0.4))
        if chance.random() > 0.09:
            return
        size, veil = width * chance.uniform(0.12, 0.35), chance.choice([0, chance.randint(50, 150)])
        bar = Image.new("L", (image.width, round(size * 1.2)), veil)
        image.paste(0, (0, round(columns[0].place.top - size * chance.uniform(0, 0.7))), bar)
        for (middle, top, _), cards, tops, *_ in chance.sample(columns, 4):
            if UNKNOWN in cards and tops[cards.count(UNKNOWN)] > top + 1.2 * size:
                caption(chance, image, middle - width * chance.uniform(-0.2, 0.9), top, size)

    def _tops(self, cards: Sequence[Card], top: int) -> list[int]:
        steps = [self._back_step if card == UNKNOWN else self._step for card in cards[:-1]]
        least = self._width * self._deck.index_depth * 0.75 / self._step
        share = min(1, max(least, self._room / (sum(steps) + 1)))
        steps = [max(2.2, step * share) for step in steps]
        return [top + round(sum(steps[:count])) for count in range(len(cards))]

    def _beside(self, lefts: list[int], top: int, faces: list[Card]) -> list[Pile]:
        """The stock, and the finished runs in places of their own or in one fan."""
        chance = self._chance
        lefts = lefts[:: chance.choice([1, -1])]
        inward, deals = 1 if lefts[0] < lefts[-1] else -1, chance.choice([0, 1, 2, 3, 4, 5, 5, 6])
        piles = [self._fan(lefts[0], top, [UNKNOWN] * deals, inward)] if deals else []
        if chance.random() < 0.25:
            runs = chance.choices(faces, k=chance.randint(1, 7))
            return [*piles, self._fan(lefts[-1], top, runs, -inward)]
        filled, shows_all = chance.choice([0, 0, 0.3, 0.8]), chance.random() < 0.7
        for left in lefts[3:]:
            if chance.random() < filled:
                piles.append(self._pile(left, top, [chance.choice(faces)], [top]))
            elif self._mark and shows_all:
                piles.append(self._pile(left, top, [], []))
        return piles

    def _fan(self, left: int, top: int, cards: list[Card], inward: int) -> Pile:
        """Spread sideways from `left`, or stacked."""
        chance, width = self._chance, self._width
        step = inward * width * min(chance.triangular(0.07, 0.5, 0.15), 2.2 / len(cards))
        if chance.random() < 0.2:
            step, cards = 0, cards[:1]
        lefts = [left + round(step * n) for n in range(len(cards))][:: chance.choice([1, -1])]
        *under, whole = (self._pile(x, top, [c], [top]) for x, c in zip(lefts, cards, strict=True))
        if cards[0] == UNKNOWN and chance.random() < 0.2:
            caption(chance, self._image, lefts[-1] + width * 0.3, top + width * 0.5, width * 0.3)
        return whole._replace(fan=[pile.place.middle for pile in under])

    def _pile(self, left: int, top: int, cards: Sequence[Card], tops: Sequence[int]) -> Pile:
        chance, image = self._chance, self._image
        if self._mark and not cards:
            image.paste(self._mark, (left, top), self._mark)
        blocked = chance.randrange(len(cards) or 1)
        is_lit = chance.random() < self._lit_share
        lit, light = chance.randrange(len(cards) or 1) if is_lit else len(cards), self._any_light()
        for index, (card, y) in enumerate(zip(cards, tops, strict=True)):
            x = left + round(chance.uniform(-self._wobble, self._wobble))
            if self._shadow:
                shadow, dx, dy = self._shadow
                image.paste(0, (x + dx, y + dy), shadow)
            shown = face = self._deck.image(card)
            if card != UNKNOWN and index >= lit:
                shown = light(face.convert("RGB"))
            elif card != UNKNOWN and self._shade and index < blocked:
                shown = ImageChops.multiply(face, Image.new("RGBA", face.size, self._shade))
            image.paste(shown, (x, y), face)
        bottom = (tops[-1] if tops else top) + self._deck.size[1]
        return Pile(Place(left + self._width / 2, top, self._width), cards, tops, bottom)

    def _any_light(self) -> Callable[[Image.Image], Image.Image]:
        """How a card that is chosen or hinted at is shown."""
        glow, thick = colour(self._chance, 0.6), 1 + self._width // self._chance.randint(16, 40)

        def tinted(face: Image.Image) -> Image.Image:
            tint = Image.blend(Image.new("RGB", face.size, glow), face, 0.6)
            return ImageChops.darker(tint, face)

        def framed(face: Image.Image) -> Image.Image:
            box = 0, 0, face.width - 1, face.height - 1
            ImageDraw.Draw(face).rounded_rectangle(box, face.width / 14, None, glow, thick)
            return face

        return self._chance.choice([tinted, tinted, framed, framed, ImageOps.invert])

    def _any_shadow(self) -> tuple[Image.Image, int, int]:
        chance, (width, height) = self._chance, self._deck.size
        rim, depth = 2 + width // 12, chance.uniform(0.12, 0.6)
        mask = rounded((width, height), width / 14).crop((-rim, -rim, width + rim, height + rim))
        mask = mask.filter(ImageFilter.GaussianBlur(width * chance.uniform(0.005, 0.035)))
        dx, dy = (round(width * chance.uniform(-0.015, 0.025)) - rim for _ in range(2))
        if self._deck.needs_shadow:  # on every side
            mask, dx, dy = mask.filter(ImageFilter.MaxFilter(3)), -rim, -rim
        return mask.point(lambda value: round(value * depth)), dx, dy

    def _any_mark(self) -> Image.Image:
        """Of an empty place."""
        chance, (width, height) = self._chance, self._deck.size
        ink = chance.choice([grey(0), grey(255), colour(chance)])
        mark = Image.new("RGBA", (width, height), (*ink, 0))
        fill = chance.choice([0, 0, chance.randint(15, 110), chance.randint(15, 110), 255])
        line = chance.randint(50, 255)
        thick = chance.randint(0 if fill else 1, 1 + width // 22)
        box, radius = (0, 0, width - 1, height - 1), width * chance.uniform(0, 0.13)
        ImageDraw.Draw(mark).rounded_rectangle(box, radius, (*ink, fill), (*ink, line), thick)
        if fill and chance.random() < 0.3:
            shaded = clouds(chance, mark.size, ink)
            mark = Image.merge("RGBA", [*shaded.split(), mark.getchannel("A")])
        signs = [glyph(None, letter) for letter in "AKOX"] + list(shaped_pips(chance).values())
        if chance.random() < 0.25 and (sign := chance.choice(signs)):
            sign = sign.resize((width // 2, width // 2))
            mark.paste((*ink, min(line, 150)), (width // 4, height // 2 - width // 4), sign)
        return mark
