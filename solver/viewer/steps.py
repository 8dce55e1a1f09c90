"""What the coach's page may ask for, and what it is then given to draw."""

import hashlib
from typing import Any

from solver.analysis.coach.coach import Coach, blank
from solver.analysis.coach.wording import ending_text, undo_text
from solver.formats.json.cobweb import read_rules
from solver.formats.json.values import expect, parse_json
from solver.formats.load import load_bytes
from solver.formats.loaded import Settings
from solver.formats.typed import move_list
from solver.formats.typed.printing import move_text
from solver.game.errors import IllegalMoveError, InputError, plural
from solver.game.games import GAMES
from solver.game.position import as_shown, cards_of, lay_out
from solver.game.result import WINNABLE
from solver.game.rules import Rules
from solver.game.sitting import Sitting, checked_undo
from solver.viewer.page import frame


def stepped(coach: Coach, request: str) -> dict[str, Any]:
    """The state after a request in JSON. An empty object changes nothing."""
    try:
        note = _obey(coach, expect(parse_json(request), dict, "the request"))
        coach.name()
        if not coach.asked:
            coach.advise()
        return _state(coach.sitting) | {"note": note}
    except (InputError, IllegalMoveError) as error:
        return _state(coach.sitting) | {"error": str(error)}


def _obey(coach: Coach, request: dict[str, Any]) -> str | None:
    """Returns any note for the player."""
    if request and request.get("stamp") != _stamp(coach.sitting):
        raise InputError("the game has moved on in another window; this is where it stands")
    match request:
        case {"next": True}:
            coach.follow(1)
        case {"back": True}:
            coach.take_back()
        case {"move": str(text)}:
            coach.play(*move_list.read(text, coach.table))
        case {"card": str(card), "number": int(number)} if 0 <= number < len(coach.sitting.cards):
            if dropped := coach.rename(number, card):
                return f"With that card, {plural(dropped, 'move')} cannot be made. Undo to here."
        case {"table": str(text), "undo": undo}:
            loaded = load_bytes(text.encode(errors="replace"), Settings())
            coach.begin(loaded.current, checked_undo(undo))
            return " ".join(f"Assuming that {fact}." for fact in loaded.assumptions)
        case {"game": str(game), "rules": rules, "undo": undo}:
            coach.begin(blank(game, read_rules(rules).applied_to(Rules())), checked_undo(undo))
        case _ if request:
            raise InputError("the coach does not know this request")
    return None


def _stamp(sitting: Sitting) -> str:
    return hashlib.sha256(repr((sitting.start, sitting.played)).encode()).hexdigest()[:16]


def _state(sitting: Sitting) -> dict[str, Any]:
    advice, start = sitting.advice, sitting.start
    move = advice.moves[0] if advice and advice.moves and not advice.undo else None
    if sitting.asked:
        text = f"What is the card {sitting.places.place_of(sitting.asked[0])}?"
    elif move:
        text = move_text(lay_out(sitting.table), move)
    else:
        text = undo_text(advice) if advice and advice.undo else ending_text(sitting)
    return {
        "stamp": _stamp(sitting),
        "title": f"{GAMES[start.game].title}, {plural(start.rules.suits, 'suit')}",
        "suits": start.rules.suits,
        "cards": list(cards_of(as_shown(start))),
        "frame": frame(sitting.places, move),
        "asked": sitting.asked[:1],
        "text": text,
        "steps": advice.steps if advice else 0,
        "certain": bool(advice and advice.verdict == WINNABLE),
        "played": len(sitting.played),
        "games": {name: game._asdict() for name, game in GAMES.items()},
    }
