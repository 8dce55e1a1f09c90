"""Parsing users' JSON, and checking the type of what is in it."""

import json
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, TypeVar

from solver.formats.card_names import card_named
from solver.game.errors import InputError, quoted

FORMAT = 1
DEEPEST = 20

# Keys that bear on a verdict, whatever they hold: ours, and those that other programs may use.
_OWN_RULES = (
    "game", "rules", "suits", "removal", "dealing", "columns", "hidden", "stock", "removed",
    "moves", "verdict",
)  # fmt: skip
_OTHER_RULES = (
    "ruleset", "variant", "mode", "options", "settings", "wrap", "wraparound", "build", "building",
    "decks", "faceup", "facedown", "tableau", "talon", "waste", "reserve", "cells", "foundation",
    "foundations", "count", "cards",
)  # fmt: skip
_SLIP = 0.75  # how alike a key must be to be taken for a slip, as "gmae" is to "game"
_IF_A_NOTE = 'it may be a rule; if it is only a note, write it as text under "note"'

_T = TypeVar("_T")
_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_NEXT_BRACKET = re.compile(r'(?:[^][{}"]++|"(?:[^"\\]++|\\.)*+"?)*+([][{}]|\Z)', re.DOTALL)


def parse_json(text: str) -> Any:
    depth = 0
    for bracket in _NEXT_BRACKET.finditer(text):  # outside any string
        depth += (bracket[1] in "[{") - (bracket[1] in "]}")
        if depth > DEEPEST:
            raise InputError(f"the JSON is nested more than {DEEPEST} deep")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, character {error.colno}: not valid JSON: {error.msg}"
        ) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON holds a number with thousands of digits") from None


def expect(value: object, kind: type[_T], what: str) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise InputError(f"{what} must be {_NAMES[kind]}, not {quoted(value)}")
    return value


def check_format(data: dict[str, Any]) -> None:
    version = expect(data.get("format", FORMAT), int, '"format"')
    if version != FORMAT:
        raise InputError(f"this is format {quoted(version)}; this release reads format {FORMAT}")


def check_keys(data: dict[str, Any], known: Collection[str], what: str) -> None:
    """Text under a key of the user's own is a note, and is passed over. Any other key that we do
    not know may be a rule that we do not play, or a slip for one that we do."""
    for key, value in ((key, value) for key, value in data.items() if key not in known):
        words = re.findall("[A-Z]?[a-z]+|[A-Z]+", str(key))  # "game_id" is no slip for "game"
        word, likeness = "".join(words).lower(), _SLIP if len(words) == 1 else 1
        may_matter = word in _OTHER_RULES or get_close_matches(word, _OWN_RULES, 1, likeness)
        if may_matter or not _is_text(value):
            close = get_close_matches(word, known, 1, _SLIP)
            advice = f'is "{close[0]}" meant?' if close else _IF_A_NOTE
            raise InputError(f"{what} has the unknown key {quoted(key)}: {advice}")


def _is_text(value: object) -> bool:
    """Lists and objects of text count too, unless they hold cards."""
    if isinstance(value, dict):
        return all(map(_is_text, value.values()))
    if isinstance(value, list):
        names = (card_named(item) or "" for item in value if isinstance(item, str))
        return all(map(_is_text, value)) and all(len(name) < 2 for name in names)
    return value is None or isinstance(value, str)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) is not value and data[key] != value:
            raise InputError(f"{quoted(key)} is given twice, with different values")
    return data
