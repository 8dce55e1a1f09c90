"""The coach's words, which the terminal and the page share."""

from solver.analysis.coach.advising import outlook_for, reads_stock
from solver.analysis.coach.watching import Match
from solver.game.cards import UNKNOWN, face
from solver.game.errors import plural
from solver.game.position import as_shown, cards_of
from solver.game.result import UNWINNABLE
from solver.game.sitting import Advice, Sitting, Undo

UNDO_QUESTION = "What can your app undo?"
# Each way to undo: its name, its value, and its words.
UNDO_WAYS: dict[str, tuple[Undo, str]] = {
    "all": (True, "any move, deals too"),
    "to-deal": ("to-deal", "back to a deal or a finished run"),
    "none": (False, "nothing"),
}


def undo_text(advice: Advice) -> str:
    return "restart the deal" if advice.restart else f"undo {plural(advice.undo, 'move')}"


def ending_text(sitting: Sitting) -> str:
    """For advice with no steps."""
    if sitting.table.won:
        return "The game is won."
    if not sitting.advice or sitting.advice.verdict != UNWINNABLE:
        return "The coach finds no way on, and no proof that there is none. Try a longer --timeout."
    if sitting.undo and sitting.is_from_opening:
        return f"This deal cannot be won. {sitting.advice.why}"
    place = "from as far back as the coach can go" if sitting.undoable else "from here"
    return f"The game cannot be won {place}. {sitting.advice.why}"


def outlook_text(sitting: Sitting) -> str:
    """Whether the game can be won, as far as that can be said before the cards are seen."""
    text = _chances_text(sitting)
    if sitting.doubtful:
        doubts = plural(len(sitting.doubtful), "card")
        text += f" The answer rests on {doubts} that the picture left in doubt."
    return text.strip()


def _chances_text(sitting: Sitting) -> str:
    result = outlook_for(sitting)
    if not result or not (found := result.placements):
        return ""
    if result.verdict == UNWINNABLE:
        return f"It cannot be won, wherever the unseen cards lie. {result.why}"
    unseen = plural(sitting.cards.count(UNKNOWN), "unseen card")
    scope = "all" if found.tried == found.possible else "a sample of"
    rest = [f"{found.unwinnable} cannot"] * bool(found.unwinnable)
    rest += [f"{found.unknown} stayed undecided"] * bool(found.unknown)
    figures = ", ".join([f"{found.winnable or 'none'} can be won", *rest])
    return f"Of {scope} {found.tried} ways in which the {unseen} may lie, {figures}."


def reason_text(sitting: Sitting) -> str:
    """For advice that would otherwise look like a blunder."""
    if not (sitting.advice and sitting.advice.steps and reads_stock(sitting)):
        return ""
    way_back = "undo these deals" if sitting.undo is True else "restart the deal"
    return f"This is only to see the stock's cards: you will then {way_back}."


def conflict_text(sitting: Sitting) -> str:
    return f"{sitting.copies_text(sitting.cards[sitting.conflicts[0]])}. Correct one of them"


def held_text(sitting: Sitting) -> str:
    return (
        f"With these cards, the last {plural(len(sitting.held), 'move')} cannot have been made. "
        "Correct a card to bring them back, or undo until your table is this one."
    )


def watched_text(match: Match) -> str:
    """What a look at the player's table showed that they may not expect."""
    notes = ["You have left the advice, so the coach goes on from your table."] * match.has_strayed
    place_of, cards = match.sitting.places.place_of, list(cards_of(as_shown(match.sitting.start)))
    notes += [f"The card {place_of(n)} is really the {face(cards[n])}." for n in match.corrected]
    notes += [f"Check the card {place_of(n)}: it looks like another." for n in match.unlike]
    return " ".join(notes)
