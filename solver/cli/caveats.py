"""Saying that a verdict on a picture rests on its doubts."""

from solver.cli.options import LimitOptions
from solver.formats.loaded import Loaded
from solver.game.errors import plural
from solver.game.limits import limits_from
from solver.game.result import WINNABLE, Result


def caveat_on(
    result: Result, source: Loaded, limits: LimitOptions
) -> tuple[str, dict[str, object]]:
    """A line for the player, and what to add to the JSON."""
    if not source.doubtful:
        return "", {}
    from solver.analysis.rivals import holds_for_all

    if source.rivals and holds_for_all(result, source.rivals, limits_from(**limits)):
        but = ", but the moves are for this one" * (result.verdict == WINNABLE)
        return f"That holds for every way to read the doubtful cards{but}.", {}
    doubts = plural(len(source.doubtful), "doubt")
    text = f"This rests on a reading of the picture that has {doubts}: check it first."
    return text, {"rests_on": source.doubtful}
