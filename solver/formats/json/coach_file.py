"""The file in which the coach keeps a sitting. To other commands it is the present table."""

import json
from dataclasses import replace
from typing import Any, NamedTuple

from solver.formats.files import decoded
from solver.formats.json.cobweb import line_data, position_data, read_line, read_rules
from solver.formats.json.history import Stack, State, read_stack
from solver.formats.json.values import FORMAT, check_format, expect, parse_json
from solver.game.cards import RANK, SUITS
from solver.game.deck import check_shape, removed_runs, unseen_cards
from solver.game.doubts import Draft
from solver.game.errors import IllegalMoveError, InputError
from solver.game.position import Position, cards_of, check_form
from solver.game.result import VERDICTS
from solver.game.rules import Rules
from solver.game.sitting import Advice, Sitting, checked_undo

LARGEST_FILE = 32 << 20  # enough for some 300,000 moves
_MARK = '"coach":'
_MOST_CARDS = 3 * len(RANK)  # in the editor
_MOST_COLUMNS = 13


class Kept(NamedTuple):
    sitting: Sitting
    given: Position  # the table as it was first given, by which the same command knows its game
    past: Stack = Stack()  # the sitting before each input
    future: Stack = Stack()  # and after each input that was taken back


def begins(start: bytes) -> bool:
    return _MARK in decoded(start)


def text_of(kept: Kept) -> str:
    coach = {"given": position_data(kept.given), **_sitting_data(kept.sitting)}
    coach |= {"past": kept.past, "future": kept.future}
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
    return Kept(_sitting(coach), _position(coach.get("given"), '"given"'), past, future)


def state_of(sitting: Sitting) -> State:
    data = _sitting_data(sitting)
    return {key: json.dumps(value, separators=(",", ":")) for key, value in data.items()}


def sitting_of(state: State) -> Sitting:
    return _sitting({key: parse_json(text) for key, text in state.items()})


def draft_data(draft: Draft) -> dict[str, Any]:
    likely = [[*spot, names] for spot, names in draft.likely.items()]
    return _whole_position(draft.position) | {"doubtful": draft.doubtful, "likely": likely}


def read_draft(value: object) -> Draft:
    position = _position(value, "the table in the editor")
    if (
        len(list(cards_of(position))) > _MOST_CARDS
        or not 0 < len(position.columns) <= _MOST_COLUMNS
    ):
        raise InputError("no game has room for so many cards or columns")
    doubtful = []
    for place in expect(expect(value, dict, "").get("doubtful", []), list, '"doubtful"'):
        match place:
            case [int(column), int(card)]:
                doubtful.append((column, card))
    likely = {}
    for entry in expect(expect(value, dict, "").get("likely", []), list, '"likely"')[:_MOST_CARDS]:
        match entry:
            case [int(column), int(card), list(names)] if _is_named(position, column, card, names):
                likely[column, card] = tuple(names)
    return Draft(position, tuple(doubtful[:_MOST_CARDS]), likely)


def _is_named(position: Position, column: int, card: int, names: list[Any]) -> bool:
    """Whether there is such a card, and these are cards' names, its own first."""
    cards = position.columns[column - 1] if 0 < column <= len(position.columns) else ()
    are_cards = all(isinstance(name, str) and name in RANK for name in names)
    return 0 < card <= len(cards) and are_cards and names[:1] == [cards[card - 1]]


def _whole_position(position: Position) -> dict[str, Any]:
    return position_data(position) | {"removed": list(position.removed or ())}


def _sitting_data(sitting: Sitting) -> dict[str, Any]:
    advice = sitting.advice if sitting.advice and sitting.advice.steps else None
    return {
        "start": _whole_position(sitting.start),
        "undo": sitting.undo,
        "played": line_data(sitting.played),
        "advice": advice and vars(advice) | {"moves": line_data(advice.moves)},
        "held": line_data(sitting.held),
        "furthest": sitting.furthest,
        "from_blank": sitting.is_from_blank,
        "undo_assumed": sitting.is_undo_assumed,
        "draft": sitting.draft and draft_data(sitting.draft),
        "doubtful": sitting.doubtful,
    }


def _sitting(data: dict[str, Any]) -> Sitting:
    start, played = _position(data.get("start"), '"start"'), read_line(data.get("played"))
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
    )
    if not sitting.conflicts:
        unseen_cards(start)
    try:
        start.play(*played)
        end = sitting.followed().table
    except IllegalMoveError as error:
        raise InputError(str(error)) from None
    if advice and advice.verdict == "winnable" and not end.won:
        raise InputError("the saved advice does not win, though it says so")
    return sitting


def _position(value: object, what: str) -> Position:
    """Its cards need not make up the pack: the player may be halfway through mending them."""
    data = expect(value, dict, what)

    def listed(key: str) -> tuple[Any, ...]:
        return tuple(expect(data.get(key), list, f'"{key}" of {what}'))

    removed = listed("removed") if "removed" in data else None
    if any(suit not in list(SUITS) for suit in removed or ()):
        raise InputError(f'"removed" of {what} must hold only the letters {SUITS}')
    position = Position(
        tuple(tuple(expect(column, list, f"a column of {what}")) for column in listed("columns")),
        listed("hidden"),
        listed("stock"),
        read_rules(data.get("rules")).applied_to(Rules()),
        data.get("game", ""),
        removed,
        data.get("shown_suits", SUITS),
    )
    check_form(position)
    return position


def _advice(value: Any, most_undo: int) -> Advice | None:
    """Advice with no steps is worked out again, so that no loss is taken on a file's word."""
    data = expect(value, dict, '"advice"')
    undo, verdict = expect(data.get("undo"), int, '"undo"'), data.get("verdict")
    if not 0 <= undo <= most_undo or verdict not in VERDICTS:
        raise InputError('the saved "advice" does not fit the game')
    advice = Advice(undo, read_line(data.get("moves")), verdict, data.get("restart") is True)
    return advice if advice.steps else None
