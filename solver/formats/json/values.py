"""Parsing users' JSON, and checking the type of what is in it."""

import json
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, TypeVar

from solver.game.errors import InputError, quoted

FORMAT = 1
DEEPEST = 20

_T = TypeVar("_T")
_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


def parse_json(text: str) -> Any:
    depth = 0
    for token in _STRINGS_AND_BRACKETS.findall(text):
        depth += (token in "[{") - (token in "]}")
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
    """A key that we do not know may be a rule that we do not play, or a slip for one that we do."""
    for key in (key for key in data if key not in known):
        close = get_close_matches(str(key).lower(), known, 1)
        advice = f'is "{close[0]}" meant?' if close else "delete it, if it is only a note"
        raise InputError(f"{what} has the unknown key {quoted(key)}: {advice}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) != value:
            raise InputError(f"{quoted(key)} is given twice, with different values")
    return data
