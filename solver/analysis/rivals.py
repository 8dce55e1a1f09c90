"""Whether a verdict holds however the doubtful cards of a picture are read."""

from collections.abc import Sequence

from solver.analysis.goals import reach
from solver.analysis.unseen import loss_wherever
from solver.game.goal import WIN
from solver.game.limits import Limits
from solver.game.position import Position, has_unknown
from solver.game.result import UNDECIDED, Result

_MOST_SECONDS = 3.0  # for all the rivals: a caveat costs the player less than a long wait


def holds_for_all(result: Result, rivals: Sequence[Position], limits: Limits) -> bool:
    """They share what is left of the time limit."""
    share = limits.within(min(_MOST_SECONDS, limits.seconds - result.seconds) / len(rivals))
    goal = result.goal or WIN
    others = (
        loss_wherever(rival, share, goal)
        if has_unknown(rival)
        else reach(rival, goal, share, shorten=None)
        for rival in rivals
    )
    return result.verdict != UNDECIDED and all(o and o.verdict == result.verdict for o in others)
