"""The part of a picture that a player is shown beside its table, and where each card is in that."""

import base64
import hashlib
import struct
import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from solver.formats.loaded import Settings
from solver.formats.pictures import pixels
from solver.formats.pictures.counts import Count
from solver.formats.pictures.sight import Sight
from solver.formats.pictures.strips import CARD_WIDTH, HEADROOM, Place
from solver.game.doubts import WHOLE_TABLE, Box, Cutout, Draft, Spot

_WIDEST_CARD, _LONGEST_SIDE = 84, 1500  # pixels of a cutout, which is saved with every step
_COLOUR_BITS = np.uint8(0b11111000)  # the rest are noise, which does not compress
# In widths of a card:
_CARD_HEIGHT, _MARGIN = 1.4, 0.2
_INDEX_HEIGHTS = 0.25, 0.6


def illustrated(sight: Sight, flags: Settings) -> tuple[Draft, Cutout]:
    draft, _, _, shape = sight.read(flags)
    places, boxes = [slot.place for slot in sight.slots[shape.first :]], dict[Spot, Box]()
    for number, (place, count) in enumerate(zip(places, shape.columns, strict=False), 1):
        boxes |= {(number, card): box for card, box in _boxes_of(place, count)}
    boxes[WHOLE_TABLE] = _around(boxes.values(), _MARGIN * places[0].width)
    apart = (_box(place, 0, _CARD_HEIGHT) for place in sight.apart)
    region = _around([boxes[WHOLE_TABLE], *apart], _MARGIN * places[0].width)
    scale = min(1, _WIDEST_CARD / places[0].width, _LONGEST_SIDE / max(region[2:]))
    assert sight.pixels is not None
    size = (max(1, round(scale * side)) for side in region[2:])
    png = _png_of(pixels.resampled(sight.pixels, pixels.Box(*region), *size) & _COLOUR_BITS)
    cutout = Cutout(hashlib.sha256(png).hexdigest()[:16], base64.b64encode(png).decode(), region)
    return draft._replace(picture=cutout.name, boxes=boxes), cutout


def _boxes_of(place: Place, count: Count) -> Iterator[tuple[int, Box]]:
    """Of a column as card 0, and of the part that shows of each face-up card."""
    tops = [(face.row - HEADROOM) / CARD_WIDTH for face in count.faces]
    yield 0, _box(place, 0, max([0, *tops]) + _CARD_HEIGHT)
    for n, (top, beneath) in enumerate(zip(tops, [*tops[1:], np.inf], strict=False)):
        yield count.hidden + n + 1, _box(place, top, float(np.clip(beneath - top, *_INDEX_HEIGHTS)))


def _box(place: Place, down: float, height: float) -> Box:
    middle, top, width = place
    return round(middle - width / 2), round(top + down * width), round(width), round(height * width)


def _around(boxes: Iterable[Box], margin: float) -> Box:
    sides = np.array(list(boxes))
    left, top = (sides[:, :2].min(0) - round(margin)).tolist()
    right, bottom = ((sides[:, :2] + sides[:, 2:]).max(0) + round(margin)).tolist()
    return left, top, right - left, bottom - top


def _png_of(picture: pixels.Pixels) -> bytes:
    """Without Pillow, which a browser lacks. Each row begins with a 0, for no filter."""

    def chunk(content: bytes) -> bytes:
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    height, width, _ = picture.shape
    rows = np.pad(picture.reshape(height, -1), ((0, 0), (1, 0)))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8 bits of RGB
    chunks = header, b"IDAT" + zlib.compress(rows.tobytes(), 4), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
