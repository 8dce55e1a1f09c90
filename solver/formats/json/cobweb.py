"""Cobweb's own JSON for positions and moves, alone or within a result."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, fields, replace
from itertools import chain
from typing import Any

from solver.formats.card_names import FORMS, card_named, check_alphabet, suit_named, with_suit
from solver.formats.json.values import FORMAT, check_format, check_keys, expect
from solver.formats.loaded import Loaded, Settings, assemble
from solver.game.cards import RANK, SUITS, UNKNOWN, Card
from solver.game.errors import InputError, quoted
from solver.game.goal import WIN, Goal
from solver.game.moves import Deal, Line, Move, Remove, Shift
from solver.game.position import Position, check_form, has_unknown
from solver.game.result import VERDICTS, Result
from solver.game.rules import OPTIONS

_EXAMPLE = (
    '{"columns": [["KS", "9H"], ...], "hidden": [1, ...], "stock": ["4C", ...]}, with each card as '
    'text, and the number of face-down cards of each column in "hidden"'
)
_AS_WRITTEN = {*RANK, UNKNOWN}
_LABELS = {"format", "title", "name", "id", "seed", "numbering"}
_TABLE = {"format", "game", "rules", "columns", "hidden", "stock", "removed", "shown_suits"}
_OF_A_POSITION = {*_LABELS, *_TABLE, "doubtful"}
_BESIDE_A_POSITION = {  # in a result, a blind game, a bank or the coach's file
    *_LABELS,
    *(field.name for field in fields(Result)),
    *("shortest", "score", "winnable_share", "deals", "won", "interval", "effort", "coach"),
    *("rests_on", "grade", "par", "fair_par", "ease"),
}


def position_data(position: Position) -> dict[str, Any]:
    check_form(position)
    data: dict[str, Any] = {
        "format": FORMAT,
        "game": position.game,
        "rules": asdict(position.rules),
        "columns": [list(column) for column in position.columns],
        "hidden": list(position.hidden),
        "stock": list(position.stock),
    }
    if position.removed is not None and has_unknown(position):
        data["removed"] = list(position.removed)
    if position.shown_suits != SUITS:
        data["shown_suits"] = position.shown_suits
    return data


def move_data(move: Move) -> dict[str, Any]:
    if isinstance(move, Shift):
        return {"from": move.source, "to": move.target, "count": move.count}
    return {"deal": True} if isinstance(move, Deal) else {"remove": move.column}


def line_data(moves: Iterable[Move]) -> list[dict[str, Any]]:
    return [move_data(move) for move in moves]


def read(data: dict[str, Any], flags: Settings) -> Loaded:
    """A position, a result, or a position with the moves played from it."""
    check_format(data)
    if data.keys() <= _TABLE:
        return _position(data, flags)
    own = {key: value for key, value in data.items() if key not in _BESIDE_A_POSITION}
    if "position" in data:
        check_keys(data, _BESIDE_A_POSITION, "the JSON")
    loaded = _position(expect(data.get("position", own), dict, '"position"'), flags)
    verdict = data.get("verdict")
    if verdict is not None and verdict not in VERDICTS:
        raise InputError(f'"verdict" must be one of {", ".join(VERDICTS)}, not {quoted(verdict)}')
    covered = expect(_given(data, "covered", []), list, '"covered"')
    seed, numbering, title = data.get("seed"), data.get("numbering"), data.get("title")
    name = next((str(data[key]) for key in ("name", "id") if data.get(key) is not None), None)
    return replace(
        loaded,
        start=loaded.position if "moves" in data else None,
        moves=read_line(_given(data, "moves", [])),
        verdict=verdict,
        goal=read_goal(data.get("goal")),
        why=expect(_given(data, "why", ""), str, '"why"'),
        covered=tuple(expect(count, int, '"covered"') for count in covered),
        seed=None if seed is None else expect(seed, int, '"seed"'),
        numbering=None if numbering is None else expect(numbering, str, '"numbering"'),
        title=name if title is None else expect(title, str, '"title"'),
    )


def read_line(value: object) -> Line:
    listed = expect(value, list, '"moves"')
    return tuple(read_move(move, f"move {number}") for number, move in enumerate(listed, 1))


def read_goal(value: object) -> Goal:
    """None is the win."""
    data = {} if value is None else expect(value, dict, '"goal"')
    for name in data.keys() - vars(WIN).keys():
        raise InputError(f'"goal" has "runs" and "within", not {quoted(name)}')
    return Goal(**data)


def read_rules(value: object) -> Settings:
    options = expect(value, dict, '"rules"')
    for name in options.keys() - OPTIONS.keys():
        raise InputError(f"unknown rule {quoted(name)}: the rules are {', '.join(OPTIONS)}")
    return Settings(**options)


def _given(data: dict[str, Any], key: str, default: object) -> Any:
    return default if data.get(key) is None else data[key]


def _position(data: dict[str, Any], flags: Settings) -> Loaded:
    check_format(data)
    if "columns" not in data:
        raise InputError(f'the JSON has no "columns", so it is not a position: write {_EXAMPLE}')
    check_keys(data, _OF_A_POSITION, "the position")
    columns = expect(data["columns"], list, '"columns"')
    dealt = _in_dealing_order(expect(_given(data, "stock", []), list, "the stock"), len(columns))
    *table, stock = _cards_in(columns, dealt)
    hidden = expect(_given(data, "hidden", [0] * len(columns)), list, '"hidden"')
    removed = data.get("removed")
    if removed is not None:
        removed = [suit_named(suit, '"removed"') for suit in expect(removed, list, '"removed"')]
    stated = read_rules(_given(data, "rules", {}))._replace(game=data.get("game"))
    loaded = assemble(table, hidden, stock if "stock" in data else None, stated, flags, removed)
    if data.get("shown_suits") is None:
        return loaded
    shown = expect(data["shown_suits"], str, '"shown_suits"')
    position = replace(loaded.position, shown_suits=shown)
    check_form(position)
    return replace(loaded, position=position)


def _cards_in(columns: list[Any], stock: list[Any]) -> list[list[Card]]:
    """Of each column and the stock. Those that a program wrote need no second look."""
    with suppress(TypeError):  # from a card that cannot be hashed
        if all(type(pile) is list and _AS_WRITTEN.issuperset(pile) for pile in (*columns, stock)):
            return [*columns, stock]
    piles = [_names(column, f"column {number}") for number, column in enumerate(columns, 1)]
    piles.append(_names(stock, "the stock"))
    written = zip(chain(*columns, stock), chain(*piles), strict=True)
    check_alphabet([(text, where) for text, (_, where) in written])
    cards = iter(with_suit([named for pile in piles for named in pile]))
    return [[next(cards) for _ in pile] for pile in piles]


def _in_dealing_order(stock: list[Any], width: int) -> list[Any]:
    """The stock may be a list for each deal."""
    if not stock or not all(isinstance(deal, list) for deal in stock):
        return stock
    if len(stock[-1]) > width or any(len(deal) != width for deal in stock[:-1]):
        raise InputError(f"each list of the stock must be one deal: {width} cards, from column 1")
    return list(chain(*stock))


def _names(pile: object, what: str) -> list[tuple[str, str]]:
    names = []
    for number, text in enumerate(expect(pile, list, what), 1):
        where = f"{what}, card {number}"
        if not isinstance(text, str) or (name := card_named(text)) is None:
            advice = FORMS if isinstance(text, str) else f"write {_EXAMPLE}"
            raise InputError(f"{where}: {quoted(text)} is not a card: {advice}")
        names.append((name, where))
    return names


def read_move(value: object, where: str) -> Move:
    data = expect(value, dict, where)
    check_keys(data, ("from", "to", "count", "deal", "remove"), where)
    match sorted(data.keys() & {"deal", "remove", "from", "to"}):
        case ["deal"] if data["deal"] is True:
            return Deal()
        case ["remove"]:
            return Remove(expect(data["remove"], int, f'{where}: "remove"'))
        case ["from", "to"]:
            given = {"count": 1} | data
            keys = ("from", "to", "count")
            return Shift(*(expect(given[key], int, f'{where}: "{key}"') for key in keys))
    raise InputError(f'{where} must have "from" and "to", or "deal": true, or "remove"')
