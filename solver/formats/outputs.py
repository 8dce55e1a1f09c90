"""The one rule for every file that Cobweb writes whole: it replaces only an earlier output of its
kind."""

import os
import re
from pathlib import Path
from typing import Literal, TypeAlias

from solver.formats.files import LARGEST_FILE, FileName, as_path
from solver.formats.json.proof_file import PROOF_MARK
from solver.formats.writing import writing
from solver.game.errors import InputError

Kind: TypeAlias = Literal["page", "spreadsheet", "plot", "certificate"]

PLOT_MARK = "Cobweb plot"
_MARKS: dict[Kind, re.Pattern[bytes]] = {
    "page": re.compile(rb'(?s)\A<!doctype html>.*id="peek-label".*<script id="game"'),
    "spreadsheet": re.compile(rb"\Aseed,verdict,nodes,seconds,length,name,"),
    "certificate": re.compile(rb"\A\x1f\x8b.{8}" + PROOF_MARK, re.S),
    "plot": re.compile(PLOT_MARK.encode()),
}


def check_output(name: FileName, kind: Kind) -> Path:
    """Raises unless this output may be written there."""
    path = as_path(name)
    with writing(path):
        if kind != "plot" and not os.path.lexists(path):  # fail now, not after a long search
            path.touch()
            path.unlink()
        elif path.is_dir():
            raise InputError(f"{path} is a folder: choose another name for the {kind}")
        if not path.is_file():
            return path
        with open(path, "r+b") as stream:
            content = stream.read(LARGEST_FILE)
    if content and not _MARKS[kind].search(content):
        raise InputError(f"{path} is not an earlier {kind} of Cobweb's: move it, or name another")
    return path


def write_text(path: Path, text: str) -> None:
    """To a path that `check_output` has passed."""
    with writing(path):
        path.write_text(text, encoding="utf-8", errors="replace", newline="")
