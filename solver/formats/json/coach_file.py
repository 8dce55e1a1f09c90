"""The file in which the coach keeps a sitting. To every other command it is the present table."""

import json
from typing import Any

from solver.formats.json import cobweb
from solver.formats.json.cobweb import line_data, position_data, read_line
from solver.formats.json.values import FORMAT, check_format, expect, parse_json
from solver.formats.loaded import Settings
from solver.game.errors import IllegalMoveError, InputError
from solver.game.position import Position
from solver.game.result import VERDICTS
from solver.game.sitting import Advice, Sitting, checked_undo

MARK = '"coach":'


def text_of(sitting: Sitting, given: Position) -> str:
    """`given` is the table as it was first given, by which the same command knows its game."""
    advice = sitting.advice
    coach = {
        "given": position_data(given),
        "start": position_data(sitting.start),
        "undo": sitting.undo,
        "played": line_data(sitting.played),
        "advice": advice and vars(advice) | {"moves": line_data(advice.moves)},
    }
    data = {"format": FORMAT, "coach": coach, "position": position_data(sitting.table)}
    return json.dumps(data) + "\n"


def read(text: str) -> tuple[Sitting, Position]:
    if MARK not in text:
        raise InputError("this is not a game that the coach saved")
    data = expect(parse_json(text), dict, "the coach's file")
    check_format(data)
    coach = expect(data.get("coach"), dict, '"coach"')
    given, start = (
        cobweb.read(expect(coach.get(key), dict, f'"{key}"'), Settings()).position
        for key in ("given", "start")
    )
    undo, played = checked_undo(coach.get("undo")), read_line(coach.get("played"))
    advice = None if coach.get("advice") is None else _advice(coach["advice"], len(played))
    sitting = Sitting(start, undo, played, advice)
    try:
        start.play(*played)
        end = start.play(*sitting.followed().played)
    except IllegalMoveError as error:
        raise InputError(str(error)) from None
    if advice and advice.verdict == "winnable" and not end.won:
        raise InputError("the saved advice does not win, though it says so")
    return sitting, given


def _advice(value: Any, most_undo: int) -> Advice | None:
    """Advice with no steps is worked out again, so that no loss is taken on a file's word."""
    data = expect(value, dict, '"advice"')
    undo, verdict = expect(data.get("undo"), int, '"undo"'), data.get("verdict")
    if not 0 <= undo <= most_undo or verdict not in VERDICTS:
        raise InputError('the saved "advice" does not fit the game')
    advice = Advice(undo, read_line(data.get("moves")), verdict, data.get("restart") is True)
    return advice if advice.steps else None
