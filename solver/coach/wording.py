"""The coach's words for a step, a table, and what has changed between two sittings."""

from typing import Literal, TypeAlias

from solver.coach.advising import reads_stock
from solver.coach.watching import Match
from solver.game.cards import RUN_LENGTH, UNKNOWN, face
from solver.game.errors import plural
from solver.game.games import GAMES
from solver.game.moves import Deal, Move, Remove, moves_in_common
from solver.game.position import Position, as_shown, cards_of, deals_left
from solver.game.sitting import Advice, Sitting, Undo

UndoWay: TypeAlias = Literal["all", "to-deal", "none"]
# The value and the words of each.
UNDO_WAYS: dict[UndoWay, tuple[Undo, str]] = {
    "all": (True, "Any move, deals too"),
    "to-deal": ("to-deal", "Back to the last deal or finished run"),
    "none": (False, "Nothing"),
}
_FEW_CARDS = 3  # more are not named one by one


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def title_of(position: Position) -> str:
    return f"{GAMES[position.game].title}, {plural(position.rules.suits, 'suit')}"


def table_summary(position: Position) -> str:
    stock = f", {plural(deals_left(position), 'deal')} left" * bool(GAMES[position.game].stock)
    finished = len(position.removed or ())
    return title_of(position) + stock + f", {plural(finished, 'run')} finished" * bool(finished)


def faces_of(sitting: Sitting) -> list[str]:
    """By number, as the player sees them."""
    return [face(card) for card in cards_of(as_shown(sitting.start))]


def undo_text(advice: Advice) -> str:
    return "restart the deal" if advice.restart else f"undo {plural(advice.undo, 'move')}"


def step_text(table: Position, move: Move) -> str:
    columns = as_shown(table).columns
    if isinstance(move, Deal):
        return "Deal from the stock"
    if isinstance(move, Remove):
        run = columns[move.column - 1][-RUN_LENGTH:]
        return f"Take {face(run[0])} to {face(run[-1])} off column {move.column}"
    cards = [face(card) for card in columns[move.source - 1][-move.count :]]
    named = " ".join(cards) if len(cards) <= _FEW_CARDS else f"{cards[0]}…{cards[-1]}"
    return f"Move {named} from column {move.source} to {move.target}"


def reason_text(sitting: Sitting) -> str:
    """For advice that would otherwise look like a blunder."""
    if not (sitting.advice and sitting.advice.steps and reads_stock(sitting)):
        return ""
    way_back = "undo these deals" if sitting.undo is True else "restart the deal"
    return f"This is only to see the stock's cards: you will then {way_back}."


def conflict_text(sitting: Sitting) -> str:
    return f"{sitting.copies_text(sitting.cards[sitting.conflicts[0]])}. Correct one of them"


def change_text(before: Sitting, after: Sitting) -> str:
    """What an input did, such as "1 move and the 7♥"."""
    if before.draft != after.draft:
        if before.draft and after.draft:
            return "a change to the table"
        return "opening a table" if after.draft else "closing the table"
    shapes = [(len(s.cards), s.start.hidden, s.start.rules) for s in (before, after)]
    pairs = list(zip(faces_of(before), faces_of(after), strict=False))
    if shapes[0] != shapes[1] or sum(UNKNOWN != old != new for old, new in pairs) > RUN_LENGTH:
        return f"a new game of {GAMES[after.start.game].title}"
    parts = [*_moves_text(before, after), *_cards_text(pairs)]
    if (before.undo, before.is_undo_assumed) != (after.undo, after.is_undo_assumed):
        parts.append("what your app can undo")
    parts += ["the goal"] * (before.goal != after.goal)
    return " and ".join(parts) or "your last answer"


def _moves_text(before: Sitting, after: Sitting) -> list[str]:
    old, new = before.played + before.held, after.played + after.held
    kept = moves_in_common(old, new)
    undone = [f"undoing {plural(len(old) - kept, 'move')}"] * (len(old) > kept)
    made = "a deal" if new[kept:] == (Deal(),) else plural(len(new) - kept, "move")
    return undone + [made] * (len(new) > kept)


def _cards_text(pairs: list[tuple[str, str]]) -> list[str]:
    changed = [(old, new) for old, new in pairs if old != new]
    if len(changed) > _FEW_CARDS or any(new == UNKNOWN for _, new in changed):
        return [plural(len(changed), "card")]
    return [f"the {new}" + f" in place of the {old}" * (old != UNKNOWN) for old, new in changed]


def watched_text(before: Sitting, match: Match) -> str:
    """What a look at the player's table showed."""
    after = match.sitting
    is_new = (before.played, before.cards) != (after.played, after.cards)
    notes = [f"Saw {change_text(before, after)}."] * is_new
    notes += ["You have left the advice, so the coach goes on from your table."] * match.has_strayed
    place_of, faces = after.places.place_of, faces_of(after)
    notes += [f"The card {place_of(n)} is really the {faces[n]}." for n in match.corrected]
    notes += [f"Check the card {place_of(n)}: it looks like another." for n in match.unlike]
    return " ".join(notes)
