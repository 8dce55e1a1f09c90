"""Others' art, from the folder that the trainer is given. `docs/pictures.md` says what it holds."""

import io
import re
import subprocess
from pathlib import Path

from PIL import Image

from solver.game.cards import RANK, RANKS, Card

WIDTH = 160  # of a card as it is kept
_LIST = Path(__file__).with_name("decks.txt")
# The backs of the decks that `bench.pictures` measures on give nothing to the training either.
_HELD_OUT = re.compile("standard|spider|tksol|rangoon|jacoby|oxymoron|z-minimal|dondorf")
_NO_CARDS = re.compile("mahjongg|ishido|ganjifa|dikapala|avatar|matrix|round|ovale|\\dx\\d")
_RANK_WORDS = {"ace": 1, "jack": 11, "queen": 12, "king": 13, "a": 1, "t": 10}
_RANK_WORDS |= {"j": 11, "q": 12, "k": 13}
_RANK = r"(?P<rank>\d\d?|ace|jack|queen|king|[atjqk])"
_SUIT = r"(?P<suit>spade|heart|diamond|club|[shdc])s?"
_NAMES = f"{_RANK}(?:_of_)?{_SUIT}", f"{_SUIT}[-_]?{_RANK}"


def deck_folders(art: Path) -> list[Path]:
    return [art / line for line in _LIST.read_text().splitlines() if not line.startswith("#")]


def faces_in(folder: Path) -> dict[Card, Image.Image]:
    files = {card: file for file in sorted(folder.glob("*.*")) if (card := _card_of(file))}
    if len(files) < len(RANK):
        raise SystemExit(f"{folder} does not hold a deck: docs/pictures.md lists what --art needs.")
    return {card: _card_image(file) for card, file in files.items()}


def backs_in(art: Path) -> list[Image.Image]:
    sets = (art / "PySolFC-Cardsets").glob("cardset-*")
    folders = [f for f in sets if not _HELD_OUT.search(f.name) and not _NO_CARDS.search(f.name)]
    files = [file for folder in folders for file in folder.glob("back*")]
    backs = (_card_image(file) for file in sorted(files))
    return [back for back in backs if 1.2 < back.height / back.width < 1.7]


def felts_in(art: Path) -> list[Image.Image]:
    files = sorted((art / "PySolFC/data/tiles").rglob("*.[pj][np]g"))
    felts = [Image.open(file).convert("RGB") for file in files]
    for felt in felts:
        felt.thumbnail((640, 640))
    return felts


def _card_of(file: Path) -> Card | None:
    """From a name such as 01s.gif, 10_of_clubs.svg or heartKing.png."""
    for name in _NAMES:
        if match := re.fullmatch(name, file.stem.lower()):
            rank = _RANK_WORDS.get(match["rank"]) or int(match["rank"])
            return RANKS[rank - 1] + match["suit"][0].upper() if 0 < rank <= len(RANKS) else None
    return None


def _card_image(file: Path) -> Image.Image:
    """Cut to the card, and at most `WIDTH` wide."""
    source: Path | io.BytesIO = file
    if file.suffix == ".svg":
        command = ["rsvg-convert", "--width", str(WIDTH), str(file)]
        source = io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout)
    image = Image.open(source).convert("RGBA")
    image = image.crop(image.getchannel("A").point(lambda alpha: alpha > 200).getbbox())
    image.thumbnail((WIDTH, 3 * WIDTH), Image.Resampling.LANCZOS)
    return image
