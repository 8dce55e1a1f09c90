"""The file in which the coach keeps a sitting. To other commands it is the present table."""

import json
from dataclasses import replace
from typing import Any, NamedTuple

from solver.formats.files import decoded
from solver.formats.json.coach_tables import (
    draft_data,
    read_cutout,
    read_draft,
    read_table,
    table_data,
)
from solver.formats.json.cobweb import line_data, position_data, read_goal, read_line
from solver.formats.json.history import Stack, State, read_stack, read_state
from solver.formats.json.values import FORMAT, check_format, expect, parse_json
from solver.game.deck import check_shape, removed_runs, unseen_cards
from solver.game.doubts import Cutout
from solver.game.errors import IllegalMoveError, InputError
from solver.game.goal import WIN
from solver.game.position import Position, cards_of
from solver.game.result import VERDICTS
from solver.game.sitting import Advice, Sitting, checked_undo

LARGEST_FILE = 32 << 20  # enough for some 300,000 moves
_MARK = '"coach":'


class Kept(NamedTuple):
    sitting: Sitting
    given: Position  # the table as it was first given, by which the same command knows its game
    past: Stack = Stack()  # the sitting before each input
    future: Stack = Stack()  # and after each input that was taken back
    aside: tuple[State, ...] = ()  # where such inputs had led, once others took their place
    pictures: tuple[Cutout, ...] = ()  # the latest that drafts were read from


def begins(start: bytes) -> bool:
    return _MARK in decoded(start)


def text_of(kept: Kept) -> str:
    coach = {"given": position_data(kept.given), **_sitting_data(kept.sitting)}
    coach |= {"past": kept.past, "future": kept.future}
    coach |= {"aside": kept.aside, "pictures": kept.pictures}
    data = {"format": FORMAT, "coach": coach, "position": position_data(kept.sitting.table)}
    if len(text := json.dumps(data) + "\n") > LARGEST_FILE:
        raise InputError("the game has grown too long to be saved: undo some moves, or begin again")
    return text


def read(text: str) -> Kept:
    if _MARK not in text:
        raise InputError("this is not a game that the coach saved")
    data = expect(parse_json(text), dict, "the coach's file")
    check_format(data)
    coach = expect(data.get("coach"), dict, '"coach"')
    past, future = (read_stack(coach.get(key)) for key in ("past", "future"))
    aside, pictures = (expect(coach.get(k, []), list, f'"{k}"') for k in ("aside", "pictures"))
    kept = Kept(_sitting(coach), read_table(coach.get("given"), '"given"'), past, future)
    return kept._replace(aside=(*map(read_state, aside),), pictures=(*map(read_cutout, pictures),))


def state_of(sitting: Sitting) -> State:
    data = _sitting_data(sitting)
    return {key: json.dumps(value, separators=(",", ":")) for key, value in data.items()}


def sitting_of(state: State) -> Sitting:
    return _sitting({key: parse_json(text) for key, text in state.items() if text})


def _sitting_data(sitting: Sitting) -> dict[str, Any]:
    advice = sitting.advice if sitting.advice and sitting.advice.steps else None
    return {
        "start": table_data(sitting.start),
        "undo": sitting.undo,
        "played": line_data(sitting.played),
        "advice": advice and vars(advice) | {"moves": line_data(advice.moves)},
        "held": line_data(sitting.held),
        "furthest": sitting.furthest,
        "from_blank": sitting.is_from_blank,
        "undo_assumed": sitting.is_undo_assumed,
        "draft": sitting.draft and draft_data(sitting.draft),
        "doubtful": sitting.doubtful,
        "deal_unchecked": sitting.is_deal_unchecked,
        "goal": None if sitting.goal == WIN else vars(sitting.goal),
    }


def _sitting(data: dict[str, Any]) -> Sitting:
    start, played = read_table(data.get("start"), '"start"'), read_line(data.get("played"))
    check_shape(start)
    if start.removed is None:
        start = replace(start, removed=tuple(removed_runs(start, unseen_cards(start))))
    advice = None if data.get("advice") is None else _advice(data["advice"], len(played))
    doubtful = expect(data.get("doubtful", []), list, '"doubtful"')
    sitting = Sitting(
        start,
        checked_undo(data.get("undo")),
        played,
        advice,
        read_line(data.get("held", [])),
        expect(data.get("furthest", 0), int, '"furthest"'),
        data.get("from_blank") is True,
        data.get("undo_assumed") is True,
        None if data.get("draft") is None else read_draft(data["draft"]),
        tuple(n for n in range(len([*cards_of(start)])) if n in doubtful),
        data.get("deal_unchecked") is True,
        read_goal(data.get("goal")),
    )
    if not sitting.conflicts:
        unseen_cards(start)
    try:
        start.play(*played)
        is_done = sitting.followed().is_done
    except IllegalMoveError as error:
        raise InputError(str(error)) from None
    if advice and advice.verdict == "winnable" and not is_done:
        raise InputError("the saved advice does not win, though it says so")
    return sitting


def _advice(value: Any, most_undo: int) -> Advice | None:
    """Advice with no steps is worked out again, so that no loss is taken on a file's word."""
    data = expect(value, dict, '"advice"')
    undo, verdict = expect(data.get("undo"), int, '"undo"'), data.get("verdict")
    if not 0 <= undo <= most_undo or verdict not in VERDICTS:
        raise InputError('the saved "advice" does not fit the game')
    advice = Advice(undo, read_line(data.get("moves")), verdict, data.get("restart") is True)
    return advice if advice.steps else None
