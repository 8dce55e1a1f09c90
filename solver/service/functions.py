"""The functions of the API as methods. Each result is what the command prints with `--json`."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import solver
from solver.api.to_json import to_json
from solver.formats.files import bytes_in_base64
from solver.formats.json import cobweb
from solver.formats.json.coach_tables import read_table
from solver.formats.json.values import expect
from solver.formats.loaded import Loaded, Settings
from solver.game.cards import DECK_SUITS, UNKNOWN
from solver.game.errors import InputError, quoted
from solver.game.limits import Progress
from solver.game.position import Position, cards_of
from solver.service.parameters import Reader, called
from solver.service.rpc import Method, Params

BARRED = "view", "proof", "out", "scheduler", "path"


def load(
    text: str | None = None,
    content: str | None = None,
    game: str | None = None,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    face_up: bool = False,
    removed: str | None = None,
) -> dict[str, Any]:
    """As `solver.load`, of a file's `text`, or its `content` in Base64. It adds any doubts."""
    from solver.formats.load import load_given

    if (text is None) == (content is None):
        raise InputError('give the file either as "text" or as "content" in Base64')
    given = bytes_in_base64(content or "") if text is None else text.encode(errors="replace")
    loaded = load_given(given, Settings(suits, removal, dealing, game, face_up, removed))
    doubts = {"doubtful": loaded.doubtful} if loaded.draft else {}
    return (
        to_json(loaded.current)
        | doubts
        | ({"note": loaded.assumptions} if loaded.assumptions else {})
    )


def view(result: Loaded, moves: Any = None, title: str | None = None) -> dict[str, str]:
    """As `solver.view`, but it gives the page itself."""
    from solver.api.sources import resolved
    from solver.api.viewing import page_of

    return {"html": page_of(resolved(result, moves, Settings()), title)}


def _source(value: object, params: Params) -> Loaded:
    """A position, or one with its moves, or a result."""
    flags = Settings(params.get("suits"), params.get("removal"), params.get("dealing"))
    return cobweb.read(expect(value, dict, "a position or a result"), flags)


def _position(value: object, _params: Params) -> Position:
    """Every function checks its position. So one that is as Cobweb writes it is taken as it stands,
    which a quick hint would otherwise pay for twice."""
    data = expect(value, dict, "a position")
    with suppress(InputError):
        table = read_table(data, "the position")
        suits = {card[1] for card in cards_of(table)}
        if suits <= {*DECK_SUITS[table.rules.suits], UNKNOWN[1]} and to_json(table) == data:
            return table
    return cobweb.read(data, Settings()).current


def _seeds(value: object, _params: Params) -> object:
    if isinstance(value, list) or (isinstance(value, str) and re.fullmatch(r"[-0-9,\s]*", value)):
        return value
    raise InputError(f'"seeds" must be a list, or such as "0-999", not {quoted(value)}')


_READERS: dict[str, Reader] = {
    "position": _position,
    "result": _source,
    "game": lambda value, params: value if isinstance(value, str) else _position(value, params),
    "moves": lambda value, _: cobweb.read_line(value),
    "line": lambda value, _: cobweb.read_line(value),
    "seeds": _seeds,
    "deals": lambda value, params: [_position(v, params) for v in expect(value, list, '"deals"')],
}


def _of_api(name: str, params: Params, progress: Progress) -> dict[str, Any]:
    """The function is looked up late, so that only those in use are imported."""
    readers = _READERS | {"position": _source} if name == "review" else _READERS
    return to_json(called(getattr(solver, name), params, progress, readers, BARRED))


def _own(function: Callable[..., Any]) -> Method:
    return partial(called, function, readers=_READERS, barred=BARRED)


API_NAMES = "deal", "solve", "hint", "review", "verify", "count", "play", "batch", "bank"
METHODS: dict[str, Method] = {name: partial(_of_api, name) for name in API_NAMES}
METHODS |= {"load": _own(load), "view": _own(view)}
