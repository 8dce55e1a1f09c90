"""From a file's bytes to its pixels, upright and of a useful size. Only this uses Pillow."""

import io
import math
import warnings
from contextlib import suppress

import numpy as np
import pillow_heif
from PIL import ExifTags, Image

from solver.formats.pictures import KINDS
from solver.formats.pictures.limits import FELT, TOO_LARGE, USEFUL_PIXELS, check_sides
from solver.formats.pictures.pixels import Pixels
from solver.game.errors import InputError

_MOST_IF_HEAVY = 24_000_000  # pixels, which take under 500 MiB to decode
_FORMATS = "PNG", "JPEG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF"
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
            factor = math.ceil(math.sqrt(width * height / USEFUL_PIXELS))
            image.draft(None, (width // factor, height // factor))
            return _upright(_reduced(image), image)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except Exception:  # each decoder has its own ways to fail
        raise InputError(f"this is no {KINDS} picture, or one that is damaged") from None


def _check_size(image: Image.Image) -> None:
    width, height = image.size
    check_sides(width, height)
    if width * height > _MOST_IF_HEAVY and _is_heavy(image):
        raise InputError(
            f"a picture of this kind may have {_MOST_IF_HEAVY // 10**6} million pixels: "
            "save it smaller, or as an ordinary JPEG"
        )


def _is_heavy(image: Image.Image) -> bool:
    """Whether its decoder takes more memory for a pixel than a phone's photograph needs."""
    if image.format == "HEIF":
        return (image.mode, image.info["bit_depth"], image.info.get("chroma")) != ("RGB", 8, 420)
    return image.format not in ("PNG", "JPEG", "MPO") or image.mode == "CMYK"


def _reduced(image: Image.Image) -> Pixels:
    factor = math.ceil(math.sqrt(image.width * image.height / USEFUL_PIXELS))
    tops = range(0, image.height, rows := factor * _ROWS_AT_ONCE)
    bands = (image.crop((0, top, image.width, min(top + rows, image.height))) for top in tops)
    return np.concatenate([np.asarray(_in_colour(band).reduce(factor)) for band in bands])


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image, felt = image.convert("RGBA"), Image.new("RGB", image.size, FELT)
    felt.paste(image, mask=image)
    return felt


def _upright(pixels: Pixels, image: Image.Image) -> Pixels:
    """Damaged Exif data are passed over: every way up is tried in any case."""
    mirrors = turns = 0
    with suppress(Exception):
        mirrors, turns = _UPRIGHT[image.getexif()[ExifTags.Base.Orientation]]
    return np.ascontiguousarray(np.rot90(pixels[:, ::-1] if mirrors else pixels, turns))
