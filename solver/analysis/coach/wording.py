"""The coach's words, which the terminal and the page share."""

from solver.game.errors import plural
from solver.game.result import UNWINNABLE
from solver.game.sitting import Advice, Sitting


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
