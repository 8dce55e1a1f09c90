"""Reads every screenshot in a folder, and compares it with the JSON of the same name.

`bench.screenshots` makes such a folder. The JSON is a position, which need not be legal. A picture
that is refused counts as wrong, and so do all of its cards. In a game of one suit, any one suit is
right. With --spoil each picture is first changed as a camera or a night light would change it.
"""

import io
import json
import math
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median
from typing import Any

import click
from PIL import Image, ImageChops

import solver
from bench.tables import duration, heading, row
from solver.formats.loaded import Settings
from solver.formats.pictures import sight_of
from solver.game.cards import RANKS, Card
from solver.game.doubts import WHOLE_TABLE, Spot, to_check

# The ranks whose suit cannot be seen on a covered card, by deck. Model-labelled.
_HIDDEN_SUITS = dict.fromkeys(("dondorf", "neoclassical", "tigullio", "rangoon-e"), "A")
_HIDDEN_SUITS |= dict.fromkeys(("plastic", "standard", "oxymoron", "spider"), "AJQK")
_HIDDEN_SUITS |= dict.fromkeys(("jacoby", "tksol"), RANKS)


def shows_suits(name: str, truth: dict[str, Any]) -> bool:
    """Whether a person can tell every suit. With two suits, the colour does."""
    piles = _face_up(truth["columns"], truth["hidden"])
    hidden = "".join(own for deck, own in _HIDDEN_SUITS.items() if re.search(rf"-{deck}-\d", name))
    suits = {card[1] for pile in piles for card in pile}
    return len(suits) <= 2 or not any(card[0] in hidden for pile in piles for card in pile[:-1])


def _turned(image: Image.Image) -> Image.Image:
    return image.rotate(3, Image.Resampling.BICUBIC, expand=True, fillcolor=(30, 30, 30))


def _tinted(image: Image.Image) -> Image.Image:
    return ImageChops.multiply(image, Image.new("RGB", image.size, (255, 205, 140)))


def _slanted(image: Image.Image) -> Image.Image:
    """Seen from 10° to one side, and from as far away as it is wide."""
    (width, height), angle = image.size, math.radians(10)
    lean, room = math.tan(angle) / width, 1.15
    x, y = width * room / 2, height * room / 2  # the middle of the result
    depth, wide = 1 - lean * x, 1 / math.cos(angle)
    across = wide + lean * width / 2, 0, depth * width / 2 - wide * x
    down = lean * height / 2, 1, depth * height / 2 - y
    terms = [term / depth for term in (*across, *down, lean, 0)]
    size = round(2 * x), round(2 * y)
    return image.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC)


SPOILERS: dict[str, Callable[[Image.Image], Image.Image]] = {
    "turned": _turned,
    "tinted": _tinted,
    "slanted": _slanted,
}


def spoiled(picture: Path, how: str | None) -> bytes:
    if how is None:
        return picture.read_bytes()
    image = SPOILERS[how](Image.open(picture).convert("RGB"))
    image.save(stream := io.BytesIO(), "JPEG", quality=92)
    return stream.getvalue()


def judged(content: bytes, truth: dict[str, Any]) -> tuple[Counter[str], list[str]]:
    """The counts, and what was wrong."""
    true = _face_up(truth["columns"], truth["hidden"])
    counts = Counter(tables=1, cards=sum(map(len, true)))
    try:
        draft, _, fault, _ = sight_of(content).read(Settings())
    except solver.InputError as error:
        return counts + Counter(refused=1), [str(error)]
    read, faults = draft.position, dict[Spot, str]()
    own = _face_up([list(column) for column in read.columns], list(read.hidden))
    if (len(own), len(read.stock)) != (len(true), len(truth["stock"])):
        faults[WHOLE_TABLE] = f"{len(own)} columns and a stock of {len(read.stock)}"
    columns = zip(own, true, read.hidden, truth["hidden"], strict=False)
    for number, (seen, real, down, real_down) in enumerate(columns, 1):
        blocks = SequenceMatcher(None, seen, real).get_matching_blocks()
        pairs = list(zip(seen, real, strict=False)) if len(seen) == len(real) else []
        right = sum(a == b for a, b in pairs) if pairs else sum(block.size for block in blocks)
        counts["right cards"] += right * (not fault)
        wrong = ((height, a, b) for height, (a, b) in enumerate(pairs, down + 1) if a != b)
        faults |= {(number, height): f"{b} as {a}" for height, a, b in wrong}
        if (down, len(seen)) != (real_down, len(real)):
            faults[number, 0] = f"column {number}: {real_down}+{len(real)} as {down}+{len(seen)}"
    is_right, is_unmarked = not faults and not fault, not fault and faults.keys() - draft.doubtful
    counts.update(right=is_right, refused=bool(fault), unmarked=bool(is_unmarked))
    counts.update(doubts=len(draft.doubtful) * is_right, asked=len(to_check(draft)) * is_right)
    notes = [fault] if fault else ["unmarked"] * bool(is_unmarked)
    return counts, [*faults.values(), *notes]


def _face_up(columns: list[list[Card]], hidden: list[int]) -> list[list[Card]]:
    """If all are of one suit, only their ranks."""
    piles = [column[down:] for column, down in zip(columns, hidden, strict=True)]
    is_one_suit = len({card[1] for pile in piles for card in pile}) == 1
    return [[card[0] + "S" for card in pile] for pile in piles] if is_one_suit else piles


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--spoil", type=click.Choice(list(SPOILERS)))
@click.option("--faults", is_flag=True, help="List what was read wrongly.")
def main(folder: Path, spoil: str | None, faults: bool) -> None:
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    times = defaultdict(list)
    for picture in sorted(folder.glob("*.png")):
        content, start = spoiled(picture, spoil), time.process_time()
        counts, wrong = judged(
            content, truth := json.loads(picture.with_suffix(".json").read_text())
        )
        seen = "all whose suits show" if shows_suits(picture.name, truth) else "all that hide one"
        for name in (picture.name.partition("-")[0], seen, "all"):
            sums[name].update(counts)
            times[name].append(time.process_time() - start)
        if faults and wrong:
            click.echo(f"{picture.name}: {'; '.join(wrong)}")
    heading(
        "app", "cards read rightly", "tables wholly right", "refused", "wrong and not marked",
        "doubts on a right table", "of which to check", "median time", "longest",
    )  # fmt: skip
    for name in sorted(sums, key=lambda name: (name == "all", name.startswith("all "), name)):
        own = sums[name]
        row(
            name,
            f"{own['right cards']:,} of {own['cards']:,} ({own['right cards'] / own['cards']:.2%})",
            f"{own['right']} of {own['tables']}",
            *(own[key] for key in ("refused", "unmarked")),
            *(f"{own[key] / max(1, own['right']):.1f}" for key in ("doubts", "asked")),
            *map(duration, (median(times[name]), max(times[name]))),
        )


if __name__ == "__main__":
    main()
