"""Random colours, textures and clutter."""

import colorsys
from random import Random
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bench.training.pictures.art import Art
from solver.game.cards import SUITS

Colour: TypeAlias = tuple[int, int, int]
Size: TypeAlias = tuple[int, int]

_SLANTS: list[list[float]] = [[1, -1], [1, -1], [1], [0.5, -0.5], [0]]
_WORDS = "Score: 500|Time 03:28|Moves 43|Hint|Undo|New|Game Help|Spider|Stock: 50|K|A|10|Menu|27%"


def colour(chance: Random, least: float = 0.1, most: float = 1.0) -> Colour:
    """Between two brightnesses."""
    return _rgb(chance.random(), chance.random() ** 0.6, chance.uniform(least, most))


def near(chance: Random, base: Colour, by: int) -> Colour:
    red, green, blue = (min(255, max(0, part + chance.randint(-by, by))) for part in base)
    return red, green, blue


def grey(value: int) -> Colour:
    return value, value, value


def rounded(size: Size, radius: float, inset: float = 0) -> Image.Image:
    """The smooth mask of a card."""
    mask = Image.new("L", (size[0] * 3, size[1] * 3))
    box = 3 * inset, 3 * inset, mask.width - 1 - 3 * inset, mask.height - 1 - 3 * inset
    ImageDraw.Draw(mask).rounded_rectangle(box, max(0, 3 * (radius - inset)), 255)
    return mask.reduce(3)


def felt(chance: Random, art: Art, size: Size, card_width: int) -> Image.Image:
    green = _rgb(chance.uniform(0.27, 0.45), chance.uniform(0.5, 1), chance.uniform(0.25, 0.8))
    plain = grey(chance.randint(215, 255)), near(chance, grey(chance.randint(0, 45)), 10)
    base = chance.choices([green, colour(chance), *plain], [5, 5, 1.5, 1.5])[0]
    kind = chance.random()
    if kind < 0.06 and art.packs:
        return picture(chance, art, size)
    if kind < 0.22 and art.felts:
        return chance.choice(art.felts).resize(size, Image.Resampling.BILINEAR)
    image = Image.new("RGB", size, base) if kind < 0.6 else clouds(chance, size, base)
    if chance.random() < 0.2:
        pen, ink = ImageDraw.Draw(image), near(chance, base, 70)
        for _ in range(chance.randint(5, 40)):
            ends = [(chance.randrange(size[0]), chance.randrange(size[1])) for _ in range(2)]
            pen.line(ends, ink, chance.randint(1, 1 + card_width // 16))
    return image


def clouds(chance: Random, size: Size, base: Colour) -> Image.Image:
    """From a gradient to a grain."""
    shape = [max(2, side // chance.choice([2, 3, 8, 30, 200, 999, 999])) for side in size[::-1]]
    noise = np.random.default_rng(chance.getrandbits(32)).normal(size=(*shape, 1))
    pixels = np.clip(base + noise * chance.uniform(3, 24), 0, 255).astype(np.uint8)
    return Image.fromarray(pixels).resize(size, Image.Resampling.BILINEAR)


def picture(chance: Random, art: Art, size: Size) -> Image.Image:
    """A detail of a court card stands for a photograph."""
    court = chance.choice(art.packs)[chance.choice("JQK") + chance.choice(SUITS)]
    left, top = (side * chance.uniform(0.25, 0.4) for side in court.size)
    share = chance.uniform(0.12, 0.4)
    box = left, top, left + court.width * share, top + court.height * share
    detail = recoloured(chance, court).convert("RGB").resize(size, Image.Resampling.BILINEAR, box)
    return Image.blend(detail, Image.new("RGB", size, colour(chance)), chance.uniform(0.1, 0.7))


def recoloured(chance: Random, image: Image.Image) -> Image.Image:
    *bands, alpha = image.split()
    return Image.merge("RGBA", [*chance.choices(bands, k=3), alpha])


def pattern(chance: Random, art: Art, size: Size) -> Image.Image:
    """For the back of a card."""
    base, kind = colour(chance, 0.25), chance.random()
    if kind < 0.2 and art.packs:
        return picture(chance, art, size)
    image = clouds(chance, size, base) if chance.random() < 0.4 else Image.new("RGB", size, base)
    pen, (width, height) = ImageDraw.Draw(image), size
    ink = chance.choice([grey(255), colour(chance), near(chance, base, 60)])
    if kind > 0.8 and chance.random() < 0.4:
        return _hatched(chance, size, base)
    if kind > 0.88:
        return Image.new("RGB", size, base)
    step, thick = (
        max(3, int(width * 2 ** chance.uniform(-5, -1.7))),
        1 + width // chance.randint(25, 99),
    )
    if kind < 0.5:
        for slant in chance.choice(_SLANTS):
            for x in range(-height, width + height, step):
                pen.line((x, 0, x + slant * height, height), ink, thick)
    elif kind < 0.75:
        shape, side = chance.choice([pen.ellipse, pen.rectangle]), step * chance.uniform(0.3, 1.4)
        for x, y in np.ndindex(width // step + 1, height // step + 1):
            shape((x * step, y * step, x * step + side, y * step + side), None, ink, thick)
    if chance.random() < 0.2:  # frames within frames, each of which could be an edge
        gap, ink = (
            max(2, round(width * chance.uniform(0.04, 0.14))),
            chance.choice([ink, grey(255)]),
        )
        for inset in range(gap, width // 2, gap)[: chance.randint(1, 4)]:
            pen.rectangle(
                (inset, inset, width - inset, height - inset), base, ink, max(1, gap // 2)
            )
    for _ in range(chance.randint(0, 3)):
        dx, dy = width * chance.uniform(0.04, 0.4), width * chance.uniform(0.04, 0.4)
        shape = chance.choice([pen.ellipse, pen.ellipse, pen.rectangle])
        shape((dx, dy, width - dx, height - dy), chance.choice([None, None, base]), ink, thick)
    return image


def _hatched(chance: Random, size: Size, base: Colour) -> Image.Image:
    """With fine lines, dots or checks."""
    down, across = np.indices(size[::-1]) * 6.28 / max(2.2, size[0] * chance.uniform(0.03, 0.09))
    waves = [np.sin(down + across), np.sin(down - across), np.sin(down) * np.sin(across)]
    mask = (128 + 200 * chance.choice(waves)).clip(0, 255).astype(np.uint8)
    ink = Image.new("RGB", size, chance.choice([grey(255), grey(0), colour(chance)]))
    return Image.composite(ink, Image.new("RGB", size, base), Image.fromarray(mask))


def clutter(chance: Random, image: Image.Image, card_width: int, count: int) -> None:
    """Windows, bars, buttons and words."""
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(max(5, round(card_width * chance.uniform(0.12, 0.45))))
    for _ in range(count):
        x, y = chance.randrange(image.width), chance.randrange(image.height)
        width, height = (card_width * 2 ** chance.uniform(-2, most) for most in (3.5, 1))
        fill = chance.choice([colour(chance), grey(chance.randint(200, 255)), grey(30), None])
        for _ in range(chance.choice([1, 1, 3, 8])):
            if fill:
                pen.rounded_rectangle((x, y, x + width, y + height), min(width, height) // 9, fill)
            words = chance.choice(_WORDS.split("|"))
            pen.text((x + 2, y + 2), words, grey(chance.choice([0, 255])), font)
            x += round(width * 1.15)


def caption(chance: Random, image: Image.Image, x: float, y: float, size: float) -> None:
    """Words with nothing behind them, as in a phone's status bar or on a stock."""
    words = chance.choice([*_WORDS.split("|"), "9:51", "5", "40"])
    font = ImageFont.load_default(max(5, round(size)))
    ImageDraw.Draw(image).text((x, y), words, grey(chance.choice([255, 255, 0])), font)


def pointer(chance: Random, image: Image.Image, x: float, y: float, size: float) -> None:
    corners = (0, 0), (0, 0.85), (0.2, 0.67), (0.35, 1), (0.48, 0.94), (0.34, 0.62), (0.6, 0.62)
    if chance.random() < 0.2:  # as a recorder shows a tap
        ImageDraw.Draw(image, "RGBA").circle((x, y), size * 0.6, (*colour(chance, 0.6), 130))
    fill, outline = chance.sample([grey(0), grey(255)], 2)
    ImageDraw.Draw(image).polygon([(x + a * size, y + b * size) for a, b in corners], fill, outline)


def _rgb(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    return red, green, blue
