"""The many ways in which people write a card."""

import re
import unicodedata

from solver.game.cards import UNKNOWN, Card
from solver.game.errors import InputError, quoted

_SUITS = dict(zip("SHDC♠♥♦♣♤♡♢♧", "SHDC" * 3, strict=True))
_SUIT_WORDS = {"SPADES": "S", "HEARTS": "H", "DIAMONDS": "D", "CLUBS": "C"}
_SUIT, _RANK = f"[{''.join(_SUITS)}]", "10|[2-9ATJQK]"
_RANK_FIRST = re.compile(f"(?P<rank>{_RANK}|1(?={_SUIT}))(?P<suit>{_SUIT})?")  # "1S" is an ace
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT})(?P<rank>{_RANK})")
RUSSIAN = "\u0422\u0412\u0414\u041a"  # the ace, which looks like our ten; jack, queen and king
_FROM_RUSSIAN = str.maketrans(RUSSIAN, "AJQK")
_UNKNOWNS = ("??", "?", "XX", "X", "##")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]|\x1b\\[[0-9;]*m")
FORMS = "write a card like 10S, TS or 10♠, with A J Q K and S H D C; ?? is one not seen"


def normalised(text: str) -> str:
    """Without colour codes, emoji selectors and zero-width marks; with plain spaces and digits."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def card_named(name: str) -> str | None:
    """A card, a bare rank if the name has no suit, or None if it is no card."""
    name = normalised(name).strip().upper().translate(_FROM_RUSSIAN)
    if name in _UNKNOWNS:
        return UNKNOWN
    if not (match := _RANK_FIRST.fullmatch(name) or _SUIT_FIRST.fullmatch(name)):
        return None
    return match["rank"].replace("10", "T").replace("1", "A") + _SUITS.get(match["suit"], "")


def suit_named(name: object, where: str) -> str:
    word = normalised(name).strip().upper() if isinstance(name, str) else ""
    if suit := _SUITS.get(word) or _SUIT_WORDS.get(word):
        return suit
    raise InputError(f"{where}: {quoted(name)} is not a suit")


def check_alphabet(written: list[tuple[str, str]]) -> None:
    """Of pairs of a card as it was written, and its place. T is a ten, but its Russian double an
    ace, so among letters of the other alphabet it could be either. So could a 1 beside an A."""
    letters = {c: where for text, where in written for c in text.upper().replace("10", "")}
    for double, others in (("T", RUSSIAN[1:3]), (RUSSIAN[0], "AJQ"), ("1", "A")):
        if double in letters and letters.keys() & set(others):
            cause = f"beside the other cards, {double} could be a ten or an ace"
            raise InputError(f"{letters[double]}: {cause}: write 10 or A")


def with_suit(named: list[tuple[str, str]]) -> list[Card]:
    """Cards from pairs of `card_named` and a place. One-suit games need no suits."""
    bare = [(name, where) for name, where in named if len(name) == 1]
    if bare and any(name[1:] not in ("", "S", "?") for name, _ in named):
        name, where = bare[0]
        raise InputError(f"{where}: {name.replace('T', '10')} has no suit, though other cards do")
    return [name.ljust(2, "S") for name, _ in named]
