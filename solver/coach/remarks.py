"""A word on a costly move of the player's own, by the cards that were in sight."""

from solver.analysis.mistakes import Mistake, mistake_in, points
from solver.coach.wording import step_text
from solver.game.games import GAMES
from solver.game.goal import WIN
from solver.game.moves import moves_in_common
from solver.game.position import Position
from solver.game.sitting import Sitting

_LATEST = 3  # of the moves that one input brings


def remark_on(before: Sitting, after: Sitting) -> str:
    """Empty unless a new move that was not advised is a mistake. The chance is that of a win, so
    it says nothing of another goal."""
    if after.goal != WIN or not GAMES[after.start.game].face_down:
        return ""
    played = after.played
    old = max(moves_in_common(played, own.played) for own in (before, before.followed()))
    for made in range(max(old, len(played) - _LATEST), len(played)):
        table = after.start.play(*played[:made])
        if mistake := mistake_in(table, played[made], made + 1):
            which = "That" if made + 1 == len(played) else f"Move {mistake.move}"
            return f"{which} cost {points(mistake.cost)} of your chance. {lesson(table, mistake)}"
    return ""


def lesson(table: Position, mistake: Mistake) -> str:
    """The first move of the better play, and what it is good for."""
    step = step_text(table, mistake.better[0])
    lead = "Better" if len(mistake.better) == 1 else "A better start"
    return f"{lead}: {step[0].lower()}{step[1:]}. {mistake.why}"
