"""Parsing users' JSON, and checking the type of what is in it."""

import json
import re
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


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) != value:
            raise InputError(f"{quoted(key)} is given twice, with different values")
    return data
