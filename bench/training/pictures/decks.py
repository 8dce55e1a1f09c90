"""Decks at the size of one table: real ones, and new ones drawn from fonts. Lengths are in widths
of a card."""

from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bench.training.pictures.art import Art, Pack, Pips, glyph
from bench.training.pictures.paint import (
    Colour,
    Size,
    clouds,
    colour,
    grey,
    near,
    pattern,
    recoloured,
    rounded,
)
from solver.game.cards import RANK, RANKS, SUITS, UNKNOWN, Card

# The ace, jack, queen and king in English, Russian, German and French, and how often each is used.
_ALPHABETS = {"AJQK": 40, "\u0422\u0412\u0414\u041a": 6, "ABDK": 2, "1VDR": 2}
_SCALERS = Image.Resampling.BILINEAR, Image.Resampling.LANCZOS, Image.Resampling.HAMMING
_BLUE, _GREEN, _ORANGE = (20, 80, 210), (15, 130, 50), (230, 130, 10)
# Where the index has its suit, and how high its rank may be.
_LAYOUTS = {
    "beneath": (0.075, 0.25),
    "beside": (0.1, 0.34),
    "across": (0.11, 0.44),
    "nowhere": (0.13, 0.35),
}
# By rank: the heights of the pairs of pips, and of the single ones, from 0 to 1.
_PIP_ROWS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (0, 1)),
    3: ((), (0, 0.5, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (0.5,)),
    6: ((0, 0.5, 1), ()),
    7: ((0, 0.5, 1), (0.25,)),
    8: ((0, 0.5, 1), (0.25, 0.75)),
    9: ((0, 0.33, 0.67, 1), (0.5,)),
    10: ((0, 0.33, 0.67, 1), (0.17, 0.83)),
}


class Deck(NamedTuple):
    image: Callable[[Card], Image.Image]  # "??" is the back
    size: Size
    index_depth: float  # how much of a covered card must show for its rank to be whole
    needs_shadow: bool  # its back has no outline


def any_deck(chance: Random, art: Art, width: int) -> Deck:
    drawn = _Drawn(chance, art, width)
    if chance.random() < 0.62 or not art.packs:
        face, size, depth = drawn.face, drawn.size, drawn.margin[1] + drawn.index_height
    else:
        pack, depth = chance.choice(art.packs), 0.2
        shape = pack["AS"].height / pack["AS"].width * chance.triangular(0.88, 1.15, 1)
        size = width, round(width * shape)
        face = partial(_scaled, pack, size, chance.choice(_SCALERS), _any_paper(chance, size))
    needs_shadow = chance.random() < 0.08
    if needs_shadow:
        back = pattern(chance, art, size) if chance.random() < 0.4 else _flat(chance, size)
        back.putalpha(rounded(size, width * chance.uniform(0, 0.15)))
    elif art.backs and chance.random() < 0.42:
        back = chance.choice(art.backs)
        back = recoloured(chance, back) if chance.random() < 0.4 else back
    else:
        back = drawn.back()
    back = back.resize(size, Image.Resampling.BILINEAR)
    image = cache(lambda card: back if card == UNKNOWN else face(card))
    return Deck(image, size, depth, needs_shadow)


def _flat(chance: Random, size: Size) -> Image.Image:
    return Image.new("RGB", size, colour(chance, 0.45))


def _any_paper(chance: Random, size: Size) -> Image.Image | None:
    """Some apps lay a deck's pictures over white, in a frame of their own."""
    if chance.random() < 0.6:
        return None
    radius, frame = size[0] * chance.uniform(0, 0.1), Image.new("RGBA", size)
    frame.paste((*grey(chance.choice([0, 90, 170, 215, 255])), 255), rounded(size, radius))
    frame.paste("white", rounded(size, radius, max(0.7, size[0] * chance.uniform(0.005, 0.02))))
    return frame


def _scaled(
    pack: Pack, size: Size, scaler: Image.Resampling, paper: Image.Image | None, card: Card
) -> Image.Image:
    if paper is None:
        return pack[card].resize(size, scaler)
    rim, framed = 1 + size[0] // 60, paper.copy()
    face = pack[card].resize((size[0] + 2, size[1] + 2), scaler)
    face = face.crop((rim + 1, rim + 1, size[0] + 1 - rim, size[1] + 1 - rim))
    framed.alpha_composite(face, (rim, rim))
    return framed


def shaped_pips(chance: Random) -> Pips:
    """Made of circles and polygons."""
    masks = {suit: Image.new("L", (100, 100)) for suit in SUITS}
    spade, heart, diamond, club = (ImageDraw.Draw(masks[suit]) for suit in SUITS)
    waist, leaf, foot = chance.uniform(21, 25), chance.uniform(20, 26), chance.uniform(8, 22)
    for side in (-1, 1):
        heart.circle((50 + 24 * side, 26), 26, 255)
        spade.circle((50 + 25 * side, 60), 24, 255)
        club.circle((50 + (50 - leaf) * side, 58), leaf, 255)
    heart.polygon([(4, 40), (50, 25), (96, 40), (50, 100)], 255)
    spade.polygon([(6, 45), (50, 0), (94, 45), (50, 70)], 255)
    club.circle((50, leaf), leaf, 255)
    club.circle((50, 50), 11, 255)
    for pen in (spade, club):
        pen.polygon([(50, 50), (54, 85), (50 + foot, 100), (50 - foot, 100), (46, 85)], 255)
    corners = (0, -50), (waist, -waist), (50, 0), (waist, waist)
    diamond.polygon([(50 + 0.8 * s * x, 50 + s * y) for s in (1, -1) for x, y in corners], 255)
    return {suit: mask.crop(mask.getbbox()) for suit, mask in masks.items()}


def _hollow(pips: Pips) -> Pips:
    """The red suits as outlines, as in a font."""

    def outline(mask: Image.Image) -> Image.Image:
        mask = ImageOps.expand(mask.resize((40, 40)), 3)
        return ImageChops.subtract(mask, mask.filter(ImageFilter.MinFilter(7))).crop((3, 3, 43, 43))

    return {suit: outline(mask) if suit in "HD" else mask for suit, mask in pips.items()}


def _bent(chance: Random, mask: Image.Image, bold: tuple[int, int]) -> Image.Image:
    """A letter as another hand might cut it: bolder across or down, and with its waist moved."""
    mask = mask.crop((-4, -4, mask.width + 4, mask.height + 4))
    if any(bold):
        mask = mask.filter(ImageFilter.BoxBlur(bold)).point(lambda value: value * 3)
    (width, height), sway = mask.size, chance.uniform(0, 0.1)
    grid = [
        [
            (
                width * (x / 2 + chance.gauss(0, sway) * (0.3, 1, 0.3)[x]),
                height * (y / 2 + chance.gauss(0, sway) * (y == 1)),
            )
            for x in range(3)
        ]
        for y in range(3)
    ]
    mesh = [
        (
            (width * x // 2, height * y // 2, width * (x + 1) // 2, height * (y + 1) // 2),
            (*grid[y][x], *grid[y + 1][x], *grid[y + 1][x + 1], *grid[y][x + 1]),
        )
        for x in range(2)
        for y in range(2)
    ]
    mask = mask.transform(mask.size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)
    return mask.crop(mask.getbbox())


class _Drawn:
    """One random design."""

    def __init__(self, chance: Random, art: Art, width: int) -> None:
        between, self._chance, self._art = chance.uniform, chance, art
        self.size = width, round(width * chance.triangular(1.1, 1.8, 1.4))
        self._layout = chance.choices(list(_LAYOUTS), [5, 2.2, 3.2, 0.3])[0]
        self.index_height = max(6 / width, between(*_LAYOUTS[self._layout]))
        self.margin = chance.triangular(0.015, 0.15, 0.04), chance.triangular(0.015, 0.17, 0.04)
        self._index_pip = max(5 / width, self.index_height * between(0.55, 1.2))
        self._narrow, self._ten = 2 ** chance.triangular(-1.1, 0.4, -0.15), between(0.55, 1)
        self._bold = chance.choice([0, 0, 1, 2, 3]), chance.choice([0, 0, 0, 1])
        self._is_jagged = chance.random() < 0.12
        self._font = chance.choice(chance.choice(art.fonts)) if art.fonts else None
        letters = chance.choices(list(_ALPHABETS), list(_ALPHABETS.values()))[0]
        letters = letters if all(glyph(self._font, letter) for letter in letters) else "AJQK"
        self._names = dict(zip("AJQKT", (*letters, "10"), strict=True))
        own = not art.pips or chance.random() < 0.25
        self._pips = shaped_pips(chance) if own else chance.choice(art.pips)
        self._pips = _hollow(self._pips) if chance.random() < 0.02 else self._pips
        self._pip_width = between(0.7, 1.25)
        self._has_rows = chance.random() < (0.85 if self._layout == "beneath" else 0.25)
        self._row_pip, self._row_inset = between(0.17, 0.27), between(0.26, 0.35)
        self._body_top, self._large = between(0.05, 0.24), between(0.28, 0.78)
        if self._layout != "beneath" or self.index_height * self._narrow > 0.215:
            self._body_top = self.margin[1] + self.index_height + between(0.03, 0.2)
        self._four_corners, self._turned = chance.random() < 0.15, chance.random() < 0.7
        self._courts = chance.choice(art.packs) if art.packs and chance.random() < 0.8 else None
        self._framed = chance.random() < 0.5
        self._paper, self._inks = self._colours()
        self._radius = width * between(0.01, 0.13)
        self._edge = chance.choice(
            [grey(0), grey(chance.randint(60, 225)), near(chance, self._paper, 45), self._paper]
        )
        self._edge_width = max(0.7, width * chance.triangular(0.004, 0.045, 0.008))
        self._outline = rounded(self.size, self._radius)
        self._inside = rounded(self.size, self._radius, self._edge_width)
        self._blank = Image.composite(
            self._surface(), Image.new("RGB", self.size, self._edge), self._inside
        )
        self._is_mirrored = chance.random() < 0.08
        self._rank_ink = chance.choice([1, 1, 1, between(0.55, 1)])
        self._mask = cache(self._sized)

    def face(self, card: Card) -> Image.Image:
        image = self._blank.copy()
        self._draw_body(image, card)
        self._draw_index(image, card)
        if self._turned:
            image = image.rotate(180)
            self._draw_index(image, card)
            image = image.rotate(180)
        image.putalpha(self._outline)
        return image

    def _colours(self) -> tuple[Colour, dict[str, Colour]]:
        chance = self._chance
        cream = near(chance, (245, 238, 215), 10)
        paper = chance.choices([grey(255), grey(chance.randint(220, 252)), cream], [5, 3, 2])[0]
        black = near(chance, grey(chance.choice([0, 0, 25, 60])), 16)
        red = chance.randint(150, 255), round(90 * chance.random() ** 2), chance.randint(0, 70)
        if chance.random() < 0.1:
            paper, black = near(chance, grey(chance.randint(10, 60)), 20), colour(chance, 0.8)
            black = chance.choice([black, near(chance, grey(230), 20)])
            red = near(chance, (240, 100, 100), 40)
        elif chance.random() < 0.06:
            paper = near(chance, grey(220), 35)
        blue, green, orange = (near(chance, ink, 30) for ink in (_BLUE, _GREEN, _ORANGE))
        others = [(red, black), (blue, green), (orange, blue), (orange, green), (green, blue)]
        diamonds, clubs = chance.choices(others, [40, 5, 1.5, 1.5, 0.5])[0]
        if chance.random() < 0.04:
            red = diamonds = clubs = black
        elif chance.random() < 0.1:  # so that only a pip's shape tells its suit
            inks = [black, blue, green, colour(chance, 0.4, 0.9)]
            black, clubs, diamonds = chance.sample(inks, 3)
        return paper, dict(zip(SUITS, (black, red, diamonds, clubs), strict=True))

    def _surface(self) -> Image.Image:
        face = Image.new("RGB", self.size, self._paper)
        if self._chance.random() < 0.25:
            face = Image.blend(face, clouds(self._chance, self.size, self._paper), 0.5)
        if self._chance.random() < 0.15:
            inset = self.size[0] * self._chance.uniform(0.03, 0.14)
            box = inset, inset, self.size[0] - inset, self.size[1] - inset
            ImageDraw.Draw(face).rectangle(box, None, near(self._chance, grey(190), 50))
        return face

    def back(self) -> Image.Image:
        chance, back = self._chance, pattern(self._chance, self._art, self.size)
        if is_pale := chance.random() < 0.2:  # in a coloured frame, and so rather like a face
            wash = Image.new("RGB", self.size, near(chance, grey(225), 30))
            back = Image.blend(back, wash, chance.uniform(0.4, 0.8))
        if is_pale or chance.random() < 0.5:
            rim = self._edge_width + max(1, self.size[0] * 0.14 * chance.triangular(0.07, 1, 0.2))
            radius = chance.choice([self._radius, rim + self.size[0] * chance.uniform(0, 0.15)])
            frame = colour(chance, 0.4) if is_pale or chance.random() < 0.2 else self._paper
            back = Image.composite(
                back, Image.new("RGB", self.size, frame), rounded(self.size, radius, rim)
            )
        edge = grey(chance.randint(120, 220)) if self._edge == self._paper else self._edge
        usual = back.resize((1, 1), Image.Resampling.BOX).tobytes()
        faint = (part + 35 if max(usual) < 110 else part * 4 // 5 for part in usual)
        edge = chance.choice([edge, edge, colour(chance), (next(faint), next(faint), next(faint))])
        back = Image.composite(back, Image.new("RGB", self.size, edge), self._inside)
        back.putalpha(self._outline)
        return back

    def _sized(self, name: str, height: float) -> Image.Image:
        """The mask of a suit or a rank."""
        if name in SUITS:
            mask, stretch = self._pips[name], self._pip_width
        else:
            mask = glyph(self._font, self._names.get(name, name)) or Image.new("L", (1, 1))
            stretch = self._narrow * (self._ten if name == "T" else 1)
            height *= max(1, mask.height / (glyph(self._font, "K") or mask).height)
            mask = _bent(self._chance, mask, self._bold)
            mask = mask.point(lambda value: round(value * self._rank_ink))
        pixels = height * self.size[0]
        size = max(1, round(pixels * stretch * mask.width / mask.height)), max(1, round(pixels))
        if self._is_jagged and pixels > 7:  # as on a small deck that has been enlarged
            small = [max(3, round(side * max(7, 0.7 * pixels) / pixels)) for side in size]
            mask = mask.resize((small[0], small[1])).point(lambda value: 255 * (value > 90))
        return mask.resize(size, Image.Resampling.BICUBIC)

    def _draw_index(self, image: Image.Image, card: Card) -> None:
        width, ink = self.size[0], self._inks[card[1]]
        rank, pip = self._mask(card[0], self.index_height), self._mask(card[1], self._index_pip)
        left, top = (round(share * width) for share in self.margin)
        gap, level = 1 + width // 40, top + max(0, (rank.height - pip.height) // 2)
        if self._layout == "nowhere":
            image.paste(ink, (left, top), rank)
            return
        if self._layout != "beneath":
            right = (
                left + rank.width + gap if self._layout == "beside" else width - left - pip.width
            )
            if self._is_mirrored:
                left, right = width - left - rank.width, width - right - pip.width
                if self._layout == "beside":
                    left, right = right, right + rank.width + gap
            image.paste(ink, (left, top), rank)
            image.paste(ink, (right, level), pip)
            if self._four_corners:
                small = self._mask(card[1], self._index_pip * 0.6)
                image.paste(ink, (left, top + rank.height + gap), small)
            return
        middle = left + max(rank.width, pip.width) // 2
        for x in (middle, width - middle)[:: -1 if self._is_mirrored else 1][
            : 1 + self._four_corners
        ]:
            image.paste(ink, (x - rank.width // 2, top), rank)
            image.paste(ink, (x - pip.width // 2, top + rank.height + gap), pip)

    def _draw_body(self, image: Image.Image, card: Card) -> None:
        (width, height), ink, rank = self.size, self._inks[card[1]], RANK[card]
        top = round(self._body_top * width)
        foot = height - (top if self._turned else width // 12)
        if card[0] in RANKS[10:] and self._courts:
            left = round(width * (self._row_inset - 0.1))
            court = self._courts[self._chance.choice("JQK") + card[1]]  # so only the index tells
            box = court.width * 0.2, court.height * 0.07, court.width * 0.8, court.height * 0.93
            size = width - 2 * left, max(4, foot - top)
            image.paste(court.resize(size, Image.Resampling.BILINEAR, box), (left, top))
            if self._framed:
                ImageDraw.Draw(image).rectangle((left, top, width - left, top + size[1]), None, ink)
        elif self._has_rows and rank in _PIP_ROWS:
            pip, (pairs, singles) = self._mask(card[1], self._row_pip), _PIP_ROWS[rank]
            inset = max(self._row_inset, min(0.36, self.margin[0] + self.index_height + 0.08))
            spots = [(x, y) for y in pairs for x in (inset, 1 - inset)]
            for x, y in [*spots, *((0.5, y) for y in singles)]:
                corner = (
                    round(x * width - pip.width / 2),
                    round(top + y * (foot - top - pip.height)),
                )
                image.paste(ink, corner, pip.rotate(180) if y > 0.5 else pip)
        else:
            is_lettered = self._framed and rank > 10 and self._layout != "nowhere"
            large = self._mask(card[0] if is_lettered else card[1], self._large)
            corner = (width - large.width) // 2, max(top, (top + foot - large.height) // 2)
            image.paste(ink, corner, large)
