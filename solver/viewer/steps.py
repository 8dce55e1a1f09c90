"""What the coach's page may ask for."""

from typing import Any

from solver.analysis.coach.coach import Coach, blank
from solver.analysis.coach.wording import UNDO_WAYS, watched_text
from solver.formats import pictures
from solver.formats.json.coach_file import read_draft
from solver.formats.json.values import expect, parse_json
from solver.formats.load import load_bytes
from solver.formats.loaded import Settings
from solver.formats.typed import move_list
from solver.game.doubts import settled
from solver.game.errors import IllegalMoveError, InputError
from solver.game.games import SPIDER
from solver.game.rules import Rules
from solver.viewer.drafts import draft_of, position_of
from solver.viewer.state import State, is_waiting, stamp_of, state_of


def stepped(coach: Coach, stamp: str | None, request: str | bytes, is_live: bool = False) -> State:
    """The state after a request in JSON, or a picture. `stamp` is that of the state which the page
    shows; with none, nothing changes. A live picture is a frame of a shared window."""
    try:
        if stamp not in (None, stamp_of(coach)):
            return state_of(coach) | {"stale": True}
        if stamp is None:
            reply: State = {"note": None}
        elif isinstance(request, bytes):
            reply = (_frame if is_live else _picture)(coach, request)
        else:
            reply = {"note": _obey(coach, expect(parse_json(request), dict, "the request"))}
        coach.name()
        if not is_waiting(coach.sitting):
            coach.advise()
        return state_of(coach) | reply
    except (InputError, IllegalMoveError) as error:
        return state_of(coach) | {"error": str(error)}


def _obey(coach: Coach, request: dict[str, Any]) -> str | None:
    """Returns any note for the player."""
    draft = coach.sitting.draft
    match request:
        case {"next": True}:
            coach.follow(0 if coach.sitting.held else 1)
        case {"back": True}:
            coach.take_back()
        case {"oops": True}:
            coach.oops()
        case {"redo": True}:
            coach.redo()
        case {"again": True}:
            coach.begin_again()
        case {"move": str(text)}:
            coach.play(*move_list.read(text, coach.table))
        case {"left": int(number)}:
            coach.run_left(number)
        case {"card": str(card), "number": int(number)} if 0 <= number < len(coach.sitting.cards):
            coach.rename(number, card)
        case {"undo": str(way)} if way in UNDO_WAYS:
            coach.set_undo(UNDO_WAYS[way][0])
        case {"fresh": dict(choices)}:
            flags = _settings(choices)
            coach.begin(blank(flags.game or SPIDER, flags.applied_to(Rules())))
        case {"typed": str(text), "choices": dict(choices)}:
            loaded = load_bytes(text.encode(errors="replace"), _settings(choices))
            coach.edit(draft_of(loaded.current))
            return " ".join(f"Assuming that {fact}." for fact in loaded.assumptions)
        case {"edit": True}:
            coach.edit(draft_of(coach.table))
        case {"draft": table}:
            coach.edit(None if table is None else settled(read_draft(table)))
        case {"solve": True} if draft:
            coach.begin(position_of(draft), doubts=draft.doubtful)
        case _:
            raise InputError("the coach does not know this request")
    return None


def _settings(choices: dict[str, Any]) -> Settings:
    flags = Settings(choices.get("suits"), None, choices.get("dealing"), choices.get("game"))
    flags.applied_to(Rules())
    return flags


def _picture(coach: Coach, content: bytes) -> State:
    """It answers the coach's question if it can, and otherwise opens in the editor."""
    sight, sitting = pictures.sight_of(content), coach.sitting
    is_under_way = not sitting.is_blank and not sitting.table.won and not sitting.draft
    if is_under_way and (match := coach.watch(sight.glimpse)):
        return {"note": watched_text(match)}
    read = sight.read(Settings(dealing=sitting.start.rules.dealing))
    coach.edit(read.draft)
    strayed = "This is not where the advice leads: Solve begins from it, and Cancel goes back. "
    return {"note": (strayed * is_under_way + read.text).strip(), "box": sight.box}


def _frame(coach: Coach, content: bytes) -> State:
    """A frame that shows no table is passed over, since its cards may be in flight."""
    sitting = coach.sitting
    try:
        sight = pictures.sight_of(content)
    except InputError:
        return {"note": "Watching, but no table is in sight."}
    if sitting.draft:
        return {}
    if not sitting.is_blank and (match := coach.watch(sight.glimpse)):
        return {"note": watched_text(match)}
    draft, _, fault = read = sight.read(Settings(dealing=sitting.start.rules.dealing))
    if fault:
        return {"note": f"Watching. {read.text}"}
    if not sitting.is_blank:
        return {"strayed": not any(column and not card for column, card in draft.doubtful)}
    if draft.doubtful:
        coach.edit(draft)
    else:
        coach.begin(position_of(draft))
    return {"note": read.text, "box": sight.box}
