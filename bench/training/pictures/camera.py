"""What befalls a picture on its way to Cobweb: scaling, compression, a night light, a camera."""

import io
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from solver.formats.pictures.pixels import Floats, Pixels

_SCALERS = Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS


def stored(chance: Random, image: Image.Image, card_width: int) -> Image.Image:
    """As by scaling and compression. A card stays at least 30 pixels wide."""
    if chance.random() < 0.3 and card_width > 34:
        share = chance.uniform(max(0.45, 30 / card_width), 0.95)
        size = round(image.width * share), round(image.height * share)
        small = image.resize(size, chance.choice(_SCALERS[share < 0.7 :]))
        image = small.resize(image.size, Image.Resampling.BICUBIC)
    if (kind := chance.random()) < 0.3:
        image.save(stream := io.BytesIO(), "JPEG", quality=chance.randint(35, 92))
        return Image.open(stream).convert("RGB")
    if kind < 0.36:
        return image.convert("P", dither=chance.choice(list(Image.Dither)[::3])).convert("RGB")
    return image


def seen(chance: Random, pixels: Pixels, slants: bool) -> Pixels:
    """In another light. Nothing moves, except that one which `slants` leans about its middle."""
    if chance.random() < 0.45:
        return pixels
    image, is_photograph = Image.fromarray(pixels), chance.random() < 0.35
    if slants and chance.random() < 0.6:
        image = _slanted(chance, image)
    if is_photograph:
        image = image.filter(ImageFilter.GaussianBlur(chance.uniform(0.2, 0.9)))
    elif chance.random() < 0.15:
        image = image.filter(ImageFilter.UnsharpMask(1.5, chance.randint(40, 150), 0))
    values = _lit(chance, np.asarray(image, np.float32) / np.float32(255))
    values = _with_flaws(chance, values) if is_photograph else values
    return (255 * values).clip(0, 255).astype(np.uint8)


def _slanted(chance: Random, image: Image.Image) -> Image.Image:
    across, down = chance.triangular(-7, 7) / image.height, chance.triangular(-0.045, 0.045)
    terms = 1, across, -across * image.height / 2, down, 1, -down * image.width / 2
    return image.transform(image.size, Image.Transform.AFFINE, terms, Image.Resampling.BICUBIC)


def _lit(chance: Random, values: Floats) -> Floats:
    warmth = chance.choice([0, chance.uniform(0, 0.55), chance.uniform(-0.2, 0.2)])
    tint = np.array([1, 1 - 0.45 * warmth, 1 - warmth]) * [chance.uniform(0.92, 1) for _ in "rgb"]
    grey = values @ np.full((3, 1), 1 / 3, np.float32)
    colour = chance.uniform(0.65, 1.15) * (chance.random() > 0.03)
    values = (grey + colour * (values - grey)).clip(0, 1)
    floor, ceiling = chance.triangular(0, 0.25, 0), chance.triangular(0.5, 1.05, 1)
    gain = (tint / tint.max() * (ceiling - floor)).astype(np.float32)
    lit: Floats = floor + gain * values ** np.float32(2 ** chance.triangular(-0.6, 0.6))
    return lit


def _with_flaws(chance: Random, values: Floats) -> Floats:
    """Glare, the ripples of a screen's grid, and a sensor's noise."""
    down, across = np.ogrid[: len(values), : values.shape[1]]

    def wave(shortest: float, longest: float) -> Floats:
        rates = [chance.uniform(-1, 1) * 6 / chance.uniform(shortest, longest) for _ in "xy"]
        angles = rates[0] * down + rates[1] * across + chance.uniform(0, 7)
        return np.sin(angles.astype(np.float32))[..., None]

    values = values + (1 - values) * chance.uniform(0, 0.2) * (1 + wave(150, 600))
    values = values * (1 + chance.choice([0, chance.uniform(0, 0.09)]) * wave(2.5, 14))
    noise = np.random.default_rng(chance.getrandbits(32)).standard_normal(values.shape, np.float32)
    return values + chance.uniform(0, 0.03) * noise
