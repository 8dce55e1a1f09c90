"""What tables are drawn from: Debian's decks and fonts, and others' art. None of it is shipped."""

import io
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from bench.training.pictures.folders import WIDTH, backs_in, deck_folders, faces_in, felts_in
from solver.game.cards import RANKS, SUITS, SYMBOLS, UNKNOWN, Card

Pack: TypeAlias = dict[Card, Image.Image]  # "??" is the back, if it has one
Pips: TypeAlias = dict[str, Image.Image]  # a mask for each suit

GNOME, KDE = Path("/usr/share/aisleriot/cards"), Path("/usr/share/carddecks")
# These give nothing to the training, so that `bench.pictures` can measure on them.
HELD_OUT = ("dondorf", "plastic", "tigullio", "neoclassical", "svg-standard", "egyptians")
_OTHER_SUITS = ("swiss", "future", "german")
# Those with serifs stand twice, since most cards have them.
_FONT_FOLDERS = (
    "adf b612 bebas-neue cabin cantarell clear-sans comfortaa comic-neue crosextra dejavu dosis "
    "fonts-go freefont inter jura karla lato league-mono league-spartan liberation2 manrope ocr-b "
    "open-sans oxygen paratype play quicksand roboto sora tiresias tuffy yanone-kaffeesatz "
    + 2 * "averia-gwf charis cmu fonts-century-catalogue fonts-oldstandard fonts-yrsa-rasa gentium "
    + 2 * "linux-libertine slab urw-base35 vollkorn "
)
_UNFIT_FONTS = re.compile(
    "(?i)thin|hair|extralight|math|d05|symbols|z003|italic|obli|key|initials|ocrb.*[ie]|_[IK]\\."
)
_PIP_FONTS = ("DejaVuSans", "DejaVuSerif", "FreeSerif", "FreeMono", "FreeSans", "Symbola_hint",
              "LiberationSans-Regular", "DejaVuSansMono", "NimbusSans-Regular")  # fmt: skip
_KDE_RANKS = [*map(str, range(1, 11)), "jack", "queen", "king"]
_KDE_SUITS = dict(zip(SUITS, ("spade", "heart", "diamond", "club"), strict=True))


class Art(NamedTuple):
    packs: Sequence[Pack] = ()
    fonts: Sequence[list[Path]] = ()  # by family
    pips: Sequence[Pips] = ()
    backs: Sequence[Image.Image] = ()
    felts: Sequence[Image.Image] = ()


def gathered(folder: Path, kept: Path) -> Art:
    """With the art in a `folder`. Debian's decks are rendered once, into the folder `kept`."""
    files = sorted([*GNOME.glob("*.svgz"), *KDE.glob("*/*.svg*")])
    files = [f for f in files if not any(word in str(f) for word in HELD_OUT + _OTHER_SUITS)]
    packs = [pack_of(file, kept) for file in files]
    backs = [*(pack[UNKNOWN] for pack in packs), *backs_in(folder)]
    packs += map(cache(faces_in), deck_folders(folder))
    fonts = sorted(Path("/usr/share/fonts").rglob("*.[ot]tf"))
    pips = [_pips_of_font(font) for font in fonts if font.stem in _PIP_FONTS]
    pips += filter(None, map(_pips_of_pack, packs))
    fonts = [font for font in fonts if not _UNFIT_FONTS.search(font.name)]
    families = [[font for font in fonts if name in font.parts] for name in _FONT_FOLDERS.split()]
    if not packs or not all(families):
        raise SystemExit("Install the decks and fonts that docs/pictures.md lists.")
    return Art(packs, families, pips, backs, felts_in(folder))


def pack_of(file: Path, kept: Path) -> Pack:
    sheet = kept / f"{file.parent.name}-{file.stem}.png"
    if not sheet.exists():
        kept.mkdir(parents=True, exist_ok=True)
        (_gnome_sheet if file.parent == GNOME else _kde_sheet)(file).save(sheet)
    image = Image.open(sheet).convert("RGBA")
    height = image.height / 5
    return {
        card: image.crop((x * WIDTH, round(y * height), (x + 1) * WIDTH, round((y + 1) * height)))
        for card, x, y in _places()
    }


@cache
def glyph(font: Path | None, text: str) -> Image.Image | None:
    """A mask, cut close. None if the font lacks the text. With no font, Pillow's own is used."""
    face = ImageFont.truetype(font, 64) if font else ImageFont.load_default(64)

    def drawn(letters: str) -> Image.Image:
        mask = Image.new("L", (200, 130))
        ImageDraw.Draw(mask).text((20, 10), letters, 255, face)
        return mask.crop(mask.getbbox())

    return None if (mask := drawn(text)) == drawn("\U0010fffd") else mask


def _places() -> Iterator[tuple[Card, int, int]]:
    """As on Aisleriot's sheets."""
    yield from ((r + s, x, y) for y, s in enumerate("CDHS") for x, r in enumerate(RANKS))
    yield UNKNOWN, 2, 4


def _gnome_sheet(file: Path) -> Image.Image:
    command = ["rsvg-convert", "--width", str(13 * WIDTH), str(file)]
    return Image.open(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))


def _kde_sheet(file: Path) -> Image.Image:
    """With Qt, as in KPatience: other renderers misplace these cards."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6 import QtCore, QtGui, QtSvg

    _ = QtGui.QGuiApplication.instance() or QtGui.QGuiApplication([])
    svg = QtSvg.QSvgRenderer(str(file))
    shape = svg.boundsOnElement("back")
    height = round(WIDTH * shape.height() / shape.width())
    sheet = QtGui.QImage(13 * WIDTH, 5 * height, QtGui.QImage.Format.Format_RGBA8888)
    sheet.fill(0)
    with QtGui.QPainter(sheet) as painter:
        for card, x, y in _places():
            name = "back" if card == UNKNOWN else f"{_KDE_RANKS[x]}_{_KDE_SUITS[card[1]]}"
            svg.render(painter, name, QtCore.QRectF(x * WIDTH, y * height, WIDTH, height))
    return Image.frombytes("RGBA", (sheet.width(), sheet.height()), bytes(sheet.constBits()))


def _pips_of_font(font: Path) -> Pips:
    return {suit: mask for suit in SUITS if (mask := glyph(font, SYMBOLS[suit]))}


def _pips_of_pack(pack: Pack) -> Pips | None:
    """From the middle of each three, if that holds a pip and nothing else."""
    pips = {}
    for suit in SUITS:
        width, height = (card := pack["3" + suit]).size
        middle = card.crop((width * 0.3, height * 0.385, width * 0.7, height * 0.615))
        ink = ImageOps.invert(ImageChops.darker(*middle.split()[1:3]))
        mask = ImageOps.autocontrast(ink).point(lambda value: min(255, max(0, 2 * value - 100)))
        box = mask.getbbox()
        if not box or min(box[:2]) == 0 or box[2] == mask.width or box[3] == mask.height:
            return None
        pips[suit] = mask.crop(box)
    return pips
