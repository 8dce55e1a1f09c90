"""The icon as pixels, which a phone's home screen needs."""

import io
import math
from itertools import pairwise

from PIL import Image, ImageDraw

GREEN = "#17613a"
_SPOKES, _RINGS = 6, (0.14, 0.27)  # radii, in sides of the icon; a round mask leaves 0.4
_SAG = 0.82  # of a ring, between two spokes
_FINER = 4


def icon(side: int) -> bytes:
    size = _FINER * side
    pen = ImageDraw.Draw(image := Image.new("RGB", (size, size), GREEN))

    def point(spoke: float, radius: float) -> tuple[float, float]:
        angle = math.tau * spoke / _SPOKES
        return size * (0.5 + radius * math.sin(angle)), size * (0.5 - radius * math.cos(angle))

    threads = [(point(0, 0), point(spoke, 0.34)) for spoke in range(_SPOKES)]
    for ring in _RINGS:
        shares = [step / 12 for step in range(12 * _SPOKES + 1)]
        sags = (1 - 4 * (1 - _SAG) * (share % 1) * (1 - share % 1) for share in shares)
        threads += pairwise(
            point(share, ring * sag) for share, sag in zip(shares, sags, strict=True)
        )
    for thread in threads:
        pen.line(thread, "white", size // 36)
        for end in thread:
            pen.circle(end, size / 72 - 1, "white")
    image.reduce(_FINER).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()
