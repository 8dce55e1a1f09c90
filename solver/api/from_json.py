"""Answers from their JSON."""

from dataclasses import MISSING
from typing import Any

from solver.analysis.count import Count
from solver.analysis.hint import Hint
from solver.analysis.review import Review
from solver.api.converting import built
from solver.checker.verify import Verification
from solver.formats.files import decoded
from solver.formats.json import cobweb
from solver.formats.json.values import check_format, expect, parse_json
from solver.formats.loaded import Settings
from solver.game.answers import Answer, printed_fields
from solver.game.blind_game import BlindGame
from solver.game.result import Result
from solver.game.sitting import Advice
from solver.rates.bank import Bank
from solver.rates.comparison import Comparison
from solver.rates.rate import Rate

_ANSWERS = Result, Hint, Review, Verification, Count, Rate, Comparison, BlindGame, Advice, Bank


def from_json(value: dict[str, Any] | str | bytes) -> Any:
    """The inverse of `to_json`. It also takes the JSON as text."""
    if isinstance(value, str | bytes):
        value = parse_json(value if isinstance(value, str) else decoded(value))
    data = expect(value, dict, "the JSON")
    check_format(data)
    if "pairs" in data:  # a comparison that was stored before it had `outcomes`
        data = {"outcomes": data["pairs"]} | data
    if "columns" not in data and (kinds := [kind for kind in _ANSWERS if _fits(kind, data)]):
        kind = max(kinds, key=lambda kind: sum(f.name in data for f in printed_fields(kind)))
        return built(data, kind, kind.__name__)
    if "columns" not in data and data.keys() & {"from", "deal", "remove"}:
        return cobweb.read_move(data, "the move")
    return cobweb.read(data, Settings()).current


def _fits(kind: type[Answer], data: dict[str, Any]) -> bool:
    """Whether it has the first field of that kind, and every other that has no default."""
    first, *others = printed_fields(kind)
    return first.name in data and all(f.name in data for f in others if f.default is MISSING)
