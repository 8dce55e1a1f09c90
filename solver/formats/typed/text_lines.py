"""Splitting the lines of a typed table into labels and cells."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from solver.formats.card_names import FORMS, card_named, normalised
from solver.game.cards import UNKNOWN
from solver.game.errors import InputError, quoted
from solver.game.games import WIDTHS

_COMMENT = re.compile(r"^\s*#.*|(?<![^\s,;])#(?!#).*|//.*")
_PILE = r"(?:stock|talon|deck|draw(?=:|[ _]?pile))(?:[ _]?pile)?"
_STOCK = rf"(?:cards )?(?:left |remaining )?(?:in (?:the )?)?{_PILE}|deals|deal ?[0-5]"
_KEYWORD_KINDS = {
    "stock": _STOCK,
    "removed": "removed|finished|off|foundations?",
    "rules": r"rules|suits(?=\s*[:=])",
    "cells": r"free ?cells(?=:\s*$)",  # none, as Freecell Solver prints
    "title": "title",
    "game": r"game(?=\s*[:=,;\t])",
}
_KEYWORDS = "|".join(f"(?P<{kind}>{words})" for kind, words in _KEYWORD_KINDS.items())
_COLUMN_WORD = r"(?:column|col\.?|pile|stack|tableau)[ _#]*"
_KEYWORD = re.compile(rf"\W*(?:{_KEYWORDS})\b(?: ?\([^)]*\))?\s*(?:[:=,;\t|]|(?=\s)|$)", re.I)
_LABEL = re.compile(
    rf"[\s|]*(?:{_COLUMN_WORD}\[?(\d\d?|[a-m])\b\]?\s*[:.)=]?"
    r"|(?:(?:c|t|play)?(\d\d?)|([a-m]))\s*[:)=]|(\d\d?)\.)",
    re.I,
)
_HEADING = re.compile(rf"(?:{_COLUMN_WORD}|[c#])?(\d\d?)[:.]?", re.I)
_TOKEN = re.compile(r"[][(){}<>|]|[^][(){}<>|\s]+")
# "|8H |6S KS": a bar before each face-down card.
_BAR_BEFORE_EACH = re.compile(r"\s*(\|[^\s|]+\s+)+[^\s|][^|]*")
_INNER_BAR = re.compile(r"(?<=[^\s|])\s*\|(?=\s*[^\s|])")
DASHES = "--"  # a gap, or in some programs a face-down card
_BLANKS = re.compile(r"[-–—_.·]+|empty", re.I)
_NOTES = f'{FORMS}; only brackets or a star may mark one, and a note goes after "#"'
# Words of forms that are not read, and what to write instead.
_OTHER_FORMS = (
    ("move", "put the moves in a file of their own, with columns from 1: `--file TABLE MOVES`"),
    (r"-\w+|0[shdc]", "write a face-down card as [7c], not -7c, and a ten as 10, not 0"),
    (r"\w+\.\.\w+", "write out every card of a run, as in KH QH JH"),
    (r"[shdc]1[1-3]?|1[1-3][shdc]", "write A, J, Q and K for the ranks 1, 11, 12 and 13"),
    ("0|::", 'number the columns from 1 and the rows not at all, and write "??" face down'),
    ("tableau", "Solvitaire's printed table is not read: give the JSON of its --deal-only"),
)
_UNNUMBERED = -1  # the label of a line that begins with a bare colon
_COUNTS = ("one", "two", "three", "four", "five", "six")  # "(five)" is five unseen cards
_RULER = re.compile(r"[-=_─━+|:\s]*[-=_─━]{3}[-=_─━+|:\s]*")


class Cell(NamedTuple):
    """A card, or with `name` None a mark for no card, or with `name` "" a word that is neither."""

    text: str
    name: str | None
    face_down: bool
    span: tuple[int, int]  # in characters, or in fields where the line has separators
    line: int


@dataclass
class TextLine:
    number: int
    text: str
    keyword: str | None  # one of `_KEYWORD_KINDS`
    label: int | None  # of a column
    cells: list[Cell]
    fields: bool  # whether separators, not spaces, place the cells

    @property
    def cards(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.name is not None]

    @property
    def is_prose(self) -> bool:
        """A title, a note, or the headings of a spreadsheet."""
        words = [cell for cell in self.cards if not cell.name]
        lengthy = any(len(cell.text) > 3 for cell in words) or len(words) == len(self.cards) > 0
        return lengthy and 2 * len(words) >= len(self.cards) and self.label is None

    def headings(self) -> list[Cell]:
        """The cells that number the columns of a table in rows, if this line does that."""
        for cells in (self.cards, self.cards[1:]):
            numbered = sorted(map(heading_number, cells)) == list(range(1, len(cells) + 1))
            letters = "".join(cell.text for cell in cells).upper()
            counted = numbered or "ABCDEFGHIJKLM".startswith(letters)
            if counted and len(cells) in WIDTHS and not re.search("card", self.text, re.I):
                return cells
        return []


def heading_number(cell: Cell) -> int:
    """The column that a heading names by number, or else 0."""
    match = _HEADING.fullmatch(cell.text)
    return int(match[1]) if match else 0


def check_cards(lines: list[TextLine]) -> None:
    for cell in (cell for line in lines for cell in line.cards):
        if not cell.name:
            known = (advice for form, advice in _OTHER_FORMS if re.fullmatch(form, cell.text, re.I))
            advice = next(known, _NOTES if len(cell.text) > 3 else FORMS)
            raise InputError(f"line {cell.line}: {quoted(cell.text)} is not a card: {advice}")


def split_lines(text: str) -> list[TextLine]:
    """The lines that hold something."""
    contents = {}
    for number, raw in enumerate(normalised(text).splitlines(), 1):
        raw = re.sub("[\"'“”‘’`]", " ", raw)  # noqa: RUF001
        content = raw if _is_row_of_backs(raw) else _COMMENT.sub("", raw)
        if content.strip(" \t,;|") and not _RULER.fullmatch(content) and content[:4] != "sep=":
            contents[number] = content
    begun = [_begun(number, content) for number, content in contents.items()]
    for label, line in enumerate((line for line, _ in begun if line.label == _UNNUMBERED), 1):
        line.label = label
    # A bar cannot end the face-down cards in one line, and part the cards in another.
    parting = any(len(_INNER_BAR.findall(rest)) > 1 for line, rest in begun if not line.keyword)
    for line, rest in begun:
        rest = rest.replace("|", ",") if parting or rest.count("|") > 2 else rest
        line.fields = re.search("[,;\t]", rest) is not None
        line.cells = _cells(rest, line.number, line.fields)
    return [line for line, _ in begun]


def _is_row_of_backs(text: str) -> bool:
    """Solvitaire prints a face-down card as "##", which would otherwise begin a comment."""
    words = re.findall(r"[^\s,;|]+", text)
    return words[:1] == ["##"] and len(words) > 1 and all(map(card_named, words))


def _begun(number: int, text: str) -> tuple[TextLine, str]:
    """A line with its keyword or label, and the text of its cells."""
    keyword = label = None
    rest = text
    if match := _KEYWORD.match(text):
        keyword, rest = match.lastgroup, text[match.end() :]
    elif (match := _LABEL.match(text)) and not _names_more_columns(text, match.end()):
        name = next(group for group in match.groups() if group).lower()
        label = int(name) if name.isdigit() else ord(name) - ord("a") + 1
        rest = text[match.end() :]
    elif match := re.match(r"\s*:(?!:)", text):
        label, rest = _UNNUMBERED, text[match.end() :]
    # "Column 3" as a heading is one cell, of unchanged width.
    rest = re.sub(rf"(?i){_COLUMN_WORD}(?=\d)", lambda m: m[0].replace(" ", "_"), rest)
    rest = rest.replace("|", "*") if _BAR_BEFORE_EACH.fullmatch(rest) else rest
    return TextLine(number, text, keyword, label, [], False), rest


def _names_more_columns(text: str, start: int) -> bool:
    return re.search(rf"(?i){_COLUMN_WORD}\d|\d:", text[start:]) is not None


def _cells(text: str, number: int, fields: bool) -> list[Cell]:
    """Brackets or a star mark face-down cards, and so does a "|" after them."""
    cells: list[Cell] = []
    bracketed, field, scanned = False, 0, 0
    for token in _TOKEN.finditer(re.sub("[,;]", " ", text)):
        field += len(re.findall("[,;\t]", text[scanned : token.start()]))
        scanned, word = token.start(), token[0]
        if word == "|":
            cells = [cell._replace(face_down=True) for cell in cells]
        elif word in "[({<>})]":
            bracketed = word in "[({<"
        else:
            span = (field, field + 1) if fields else token.span()
            for part in _parts(word, bracketed):
                bare = part.strip("*")
                name = None if _BLANKS.fullmatch(bare) else card_named(bare) or ""
                cells.append(Cell(part, name, bracketed or bare != part, span, number))
    return cells


def _parts(word: str, bracketed: bool) -> list[str]:
    """A word may stand for several cards: "As-6c", or "five" in brackets."""
    if bracketed and word.lower() in _COUNTS:
        return [UNKNOWN] * (_COUNTS.index(word.lower()) + 1)
    parts = word.split("-")
    return parts if all(map(card_named, parts)) and not "".join(parts).isdigit() else [word]
