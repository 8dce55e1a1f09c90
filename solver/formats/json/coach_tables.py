"""The tables in the coach's file, which may be half mended, and the pictures that show them."""

import re
from typing import Any

from solver.formats.json.cobweb import position_data, read_rules
from solver.formats.json.values import expect
from solver.game.cards import RANK, SUITS
from solver.game.doubts import Box, Cutout, Draft, Spot
from solver.game.errors import InputError
from solver.game.games import WIDTHS
from solver.game.position import Position, cards_of, check_form
from solver.game.rules import Rules

_MOST_CARDS = 3 * len(RANK)  # in the editor


def table_data(position: Position) -> dict[str, Any]:
    return position_data(position) | {"removed": list(position.removed or ())}


def read_table(value: object, what: str) -> Position:
    """Its cards need not make up the pack."""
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


def draft_data(draft: Draft) -> dict[str, Any]:
    own = draft._asdict()
    for key in "likely", "boxes":
        own[key] = [[*spot, value] for spot, value in own[key].items()]
    return table_data(own.pop("position")) | own


def read_draft(value: object) -> Draft:
    """What only helps the player is passed over if it does not fit the table."""
    data = expect(value, dict, "the table in the editor")
    position = read_table(data, "the table in the editor")
    check_fits_editor(position)

    def at_spots(key: str) -> dict[Spot, Any]:
        entries = expect(data.get(key, []), list, f'"{key}"')
        return {spot: entry[-1] for entry in entries if (spot := _spot(entry, position))}

    def text(key: str) -> str:
        return expect(data.get(key, ""), str, f'"{key}"')

    doubtful = tuple(spot for spot in at_spots("doubtful") if spot[0] <= len(position.columns))
    likely = at_spots("likely").items()
    assumed = expect(data.get("assumed", []), list, '"assumed"')
    return Draft(
        position,
        doubtful,
        {
            s: tuple(names)
            for s, names in likely
            if s in doubtful and _are_names(position, s, names)
        },
        tuple(expect(fact, str, '"assumed"') for fact in assumed),
        text("refusal"),
        text("picture"),
        {spot: _box(box) for spot, box in at_spots("boxes").items()},
        _spot(data.get("cursor"), position),
    )


def check_fits_editor(position: Position) -> None:
    if len([*cards_of(position)]) > _MOST_CARDS or not 0 < len(position.columns) <= max(WIDTHS):
        raise InputError("no game has room for so many cards or columns")


def read_cutout(value: object) -> Cutout:
    match value:
        case [str(name), str(png), box] if re.fullmatch("[A-Za-z0-9+/=]*", png):
            return Cutout(name, png, _box(box))
    raise InputError("a saved picture is damaged")


def _spot(entry: object, position: Position) -> Spot | None:
    """That with which a list begins. The stock counts as one more column."""
    piles = (), *position.columns, position.stock
    match entry:
        case [int(pile), int(card), *_] if 0 <= pile < len(piles) and 0 <= card <= len(piles[pile]):
            return pile, card
    return None


def _box(value: object) -> Box:
    match value:
        case [int(left), int(top), int(width), int(height)]:
            return left, top, width, height
    raise InputError("a saved picture is damaged")


def _are_names(position: Position, spot: Spot, names: object) -> bool:
    """Whether these are cards' names, and the first is that of the card at this spot."""
    own = position.columns[spot[0] - 1][spot[1] - 1] if spot[1] else None
    if not isinstance(names, list) or names[:1] != [own]:
        return False
    return all(isinstance(name, str) and name in RANK for name in names)
