"""From a file's bytes to its pixels, upright and of a useful size. Only this uses Pillow."""

import io
import math
import warnings
from contextlib import suppress

import numpy as np
import pillow_heif
from PIL import ExifTags, Image

from solver.formats.pictures import KINDS
from solver.formats.pictures.pixels import Pixels
from solver.formats.pictures.places import LEAST_WIDTH, TOO_SMALL
from solver.game.errors import InputError
from solver.game.games import WIDTHS

_MOST_PIXELS, _MOST_IF_HEAVY = 52_000_000, 24_000_000  # either takes under 500 MiB to decode
_USEFUL_PIXELS = 9_000_000  # a 4K screen has fewer
_LONGEST_SIDE = 20_000
_FORMATS = "PNG", "JPEG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF"
_FELT = 20, 100, 50  # behind a picture that has none
_ROWS_AT_ONCE = 64  # of the result, so that there is never a second copy of a large picture
# By Exif orientation: whether to mirror left and right, and then the quarter turns anticlockwise.
_UPRIGHT = {2: (1, 0), 3: (0, 2), 4: (1, 2), 5: (1, 1), 6: (0, 3), 7: (1, 3), 8: (0, 1)}

pillow_heif.register_heif_opener(thumbnails=False, decode_threads=1)


def decoded(content: bytes) -> Pixels:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
            width, height = image.size
            _check_size(image)
            factor = math.ceil(math.sqrt(width * height / _USEFUL_PIXELS))
            image.draft(None, (width // factor, height // factor))
            return _upright(_reduced(image), image)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except Exception:  # each decoder has its own ways to fail
        raise InputError(f"this is no {KINDS} picture, or one that is damaged") from None


def _check_size(image: Image.Image) -> None:
    width, height = image.size
    if width * height > _MOST_PIXELS:
        raise _too_large()
    if width * height > _MOST_IF_HEAVY and _is_heavy(image):
        raise InputError(
            f"a picture of this kind may have {_MOST_IF_HEAVY // 10**6} million pixels: "
            "save it smaller, or as an ordinary JPEG"
        )
    if max(width, height) > _LONGEST_SIDE:
        raise InputError(f"the picture is more than {_LONGEST_SIDE:,} pixels long")
    if min(width, height) < LEAST_WIDTH or max(width, height) < LEAST_WIDTH * min(WIDTHS):
        raise InputError(TOO_SMALL)


def _is_heavy(image: Image.Image) -> bool:
    """Whether its decoder takes more memory for a pixel than a phone's photograph needs."""
    if image.format == "HEIF":
        return (image.mode, image.info["bit_depth"], image.info.get("chroma")) != ("RGB", 8, 420)
    return image.format not in ("PNG", "JPEG", "MPO") or image.mode == "CMYK"


def _too_large() -> InputError:
    return InputError(f"the picture has more than {_MOST_PIXELS // 10**6} million pixels")


def _reduced(image: Image.Image) -> Pixels:
    factor = math.ceil(math.sqrt(image.width * image.height / _USEFUL_PIXELS))
    tops = range(0, image.height, rows := factor * _ROWS_AT_ONCE)
    bands = (image.crop((0, top, image.width, min(top + rows, image.height))) for top in tops)
    return np.concatenate([np.asarray(_in_colour(band).reduce(factor)) for band in bands])


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image, felt = image.convert("RGBA"), Image.new("RGB", image.size, _FELT)
    felt.paste(image, mask=image)
    return felt


def _upright(pixels: Pixels, image: Image.Image) -> Pixels:
    """Damaged Exif data are passed over: every way up is tried in any case."""
    mirrors = turns = 0
    with suppress(Exception):
        mirrors, turns = _UPRIGHT[image.getexif()[ExifTags.Base.Orientation]]
    return np.ascontiguousarray(np.rot90(pixels[:, ::-1] if mirrors else pixels, turns))
