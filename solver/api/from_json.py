"""Answers from their JSON."""

import operator
from dataclasses import MISSING, is_dataclass
from functools import reduce
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from solver.analysis.count import Count
from solver.analysis.hint import Hint
from solver.analysis.review import Review
from solver.checker.verify import Verification
from solver.formats.files import decoded
from solver.formats.json import cobweb
from solver.formats.json.cobweb import read_move
from solver.formats.json.values import check_format, expect, parse_json
from solver.formats.loaded import Settings
from solver.game.answers import Answer, printed_fields
from solver.game.blind_game import BlindGame
from solver.game.errors import InputError, quoted
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.result import Result
from solver.game.sitting import Advice
from solver.rates.comparison import Comparison
from solver.rates.rate import Rate

# Each kind, by a field that no kind after it has.
_KINDS: dict[str, type[Answer]] = {
    "undo": Advice,
    "compared": Comparison,
    "lost_at": Review,
    "outcome": Verification,
    "complete": Count,
    "move": Hint,
    "game": Rate,
    "won": BlindGame,
    "verdict": Result,
}


def from_json(value: dict[str, Any] | str | bytes) -> Any:
    """The inverse of `to_json`. It also takes the JSON as text."""
    if isinstance(value, str | bytes):
        value = parse_json(value if isinstance(value, str) else decoded(value))
    data = expect(value, dict, "the JSON")
    check_format(data)
    if "columns" in data:
        return cobweb.read(data, Settings()).current
    if "pairs" in data:  # a comparison that was stored before it had `outcomes`
        data = {"outcomes": data["pairs"]} | data
    for key, kind in _KINDS.items():
        if key in data:
            return _read(kind, data, kind.__name__)
    if data.keys() & {"from", "deal", "remove"}:
        return read_move(data, "the move")
    return cobweb.read(data, Settings()).current


def _read(kind: Any, value: Any, name: str) -> Any:
    """A JSON value as the type that its field declares."""
    origin, parts = get_origin(kind), get_args(kind)
    if NoneType in parts:
        rest = reduce(operator.or_, (part for part in parts if part is not NoneType))
        return None if value is None else _read(rest, value, name)
    if kind == Move:
        return read_move(value, name)
    if kind is Position:
        return cobweb.read(expect(value, dict, name), Settings()).position
    if origin is tuple:
        return tuple(_read(parts[0], item, name) for item in expect(value, list, name))
    if is_dataclass(kind):
        return _read_fields(kind, expect(value, dict, name), name)
    allowed = (int, float) if kind is float else (origin or kind,)
    if not (value in parts if origin is Literal else type(value) in allowed):
        raise InputError(f"{name} cannot be {quoted(value)}")
    return value


def _read_fields(kind: Any, data: dict[str, Any], name: str) -> Any:
    for field in printed_fields(kind):
        if field.name not in data and field.default is MISSING:
            raise InputError(f'{name} lacks "{field.name}"')
    given = (field for field in printed_fields(kind) if field.name in data)
    return kind(**{f.name: _read(f.type, data[f.name], f'"{f.name}"') for f in given})
