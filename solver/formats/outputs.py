"""The one rule for every file that Cobweb writes whole.

An output never replaces a file that holds a game or results, as every input does, unless that is
an earlier output of the same kind. Under a name that the user did not give, it replaces only that.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

from solver.formats import pictures
from solver.formats.files import LARGEST_FILE, FileName, as_path, decoded
from solver.formats.json.proof_file import PROOF_MARK
from solver.formats.load import load_bytes
from solver.formats.loaded import Settings
from solver.formats.typed import move_list
from solver.formats.writing import writing
from solver.game.errors import InputError

Kind: TypeAlias = Literal["page", "spreadsheet", "plot", "certificate"]

PLOT_MARK = "Cobweb plot"
_MARKS: dict[Kind, re.Pattern[bytes]] = {
    "page": re.compile(rb'(?s)\A<!doctype html>.*id="peek-label".*<script id="game"'),
    "spreadsheet": re.compile(rb"\Aseed,verdict,nodes,seconds,length,name,"),
    "certificate": re.compile(rb"\A\x1f\x8b.{8}" + PROOF_MARK, re.S),
    # The first release did not sign its plots, but its PNG files are all 910 by 572 pixels.
    "plot": re.compile(PLOT_MARK.encode() + rb"|\A.{12}IHDR\0\0\x03\x8e\0\0\x02\x3c", re.S),
}
# A game with a slip in it does not load, but it is as much work to type again.
_CARD_OR_MOVE = re.compile(
    r"(?im)(?<![^\s,;|\[(*:\"-])((10|[2-9atjqk])[shdc♠♥♦♣]|[♠♥♦♣](10|[2-9atjqk])|\?\?)(?!\w)"
    r"|^\W*(move\W+)?\d\d?\W+(to )?\d\d?\b"
)
_STORED = re.compile(r'"(format|columns|verdict|tableau piles)"\s*:|<kpat-game|<dealer|<CardStack')
_SAVE_STARTS = re.compile(rb"RGMH|.{0,18}PySol", re.S)
_CARDS_OF_A_GAME = 8


def check_output(name: FileName, kind: Kind, chosen: bool = True) -> Path:
    """Raises unless this output may be written there. `chosen`: the user gave the name."""
    path = as_path(name)
    try:
        if kind != "plot" and not os.path.lexists(path):  # fail now, not after a long search
            path.touch()
            path.unlink()
        elif path.is_dir():
            raise InputError(f"{path} is a folder: choose another name for the {kind}")
        if not path.is_file():
            return path
        with open(path, "r+b") as stream:
            content = stream.read(LARGEST_FILE)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from None
    if not content or _MARKS[kind].search(content):
        return path
    if _holds_game_or_results(content):
        raise InputError(f"{path} holds a game or results: choose another name for the {kind}")
    if not chosen:
        raise InputError(f"{path} is not Cobweb's {kind}: move it away, or name another place")
    return path


def write_text(path: Path, text: str) -> None:
    """To a path that `check_output` has passed."""
    with writing(path):
        path.write_text(text, encoding="utf-8", errors="replace", newline="")


def _holds_game_or_results(content: bytes) -> bool:
    if pictures.matches(content) or _SAVE_STARTS.match(content):
        return True
    if any(mark.search(content) for mark in _MARKS.values()):
        return True
    with suppress(InputError):
        return bool(load_bytes(content, Settings()))
    text = decoded(content)
    if _STORED.search(text) or move_list.is_one(text):
        return True
    return len(_CARD_OR_MOVE.findall(text)) >= _CARDS_OF_A_GAME
