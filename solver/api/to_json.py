"""Answers as JSON. An answer's fields are its JSON fields."""

from dataclasses import is_dataclass
from typing import Any

from solver.formats.json.cobweb import line_data, move_data, position_data
from solver.formats.json.solvitaire import deal_data
from solver.formats.json.values import FORMAT
from solver.game.answers import Answer, printed_fields
from solver.game.errors import InputError, quoted
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.result import Result


def to_json(value: Position | Move | Answer, *, solvitaire: bool = False) -> dict[str, Any]:
    """What the command prints with `--json`, or a position as `--solvitaire` does."""
    if isinstance(value, Position):
        return deal_data(value) if solvitaire else position_data(value)
    if isinstance(value, Move):
        return move_data(value)
    if not isinstance(value, Answer):
        raise InputError(f"not a position, a move or an answer of Cobweb's: {quoted(value)}")
    data: dict[str, Any] = _written(value)
    if isinstance(value, Result):
        data["shortest"] = value.shortest
        data |= {} if (score := value.score) is None else {"score": score}
        data |= {"winnable_share": value.winnable_share} if value.placements else {}
    return {"format": FORMAT} | data if "position" in data else data


def _written(value: Any) -> Any:
    if isinstance(value, Position | Move):
        return to_json(value)
    if isinstance(value, tuple | list):
        if value and isinstance(value[0], Move):
            return line_data(value)
        return [_written(item) for item in value]
    if not is_dataclass(value):
        return value
    pairs = ((field, getattr(value, field.name)) for field in printed_fields(value))
    return {f.name: _written(item) for f, item in pairs if item is not None or not f.metadata}
