"""From a line that wins to one that a person would want to play."""

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from solver.game.bound import lower_bound
from solver.game.goal import MOST_MOVES_ALLOWED, WIN, Goal
from solver.game.limits import BRIEF, Extra, Limits, Progress
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import Interrupted, Result

if TYPE_CHECKING:
    from solver.engine.board.packing import Packed

_WANDERING = 2  # times the lower bound
_BRIEF_SECONDS = 0.22
_NODES_A_SECOND = 880_000  # of a beam, roughly
_PACE = 0.75  # of a wider beam, whose tables outgrow the processor's cache, to that so far


def cleaned(
    position: Position, line: Line, method: str, nodes: int, memory: int, goal: Goal
) -> Line:
    """Without needless moves. Only a wandering depth-first line costs more than finding it did."""
    from solver.engine.shorten.tidy import tidied

    may_wander = method in ("depth-first", "scrutiny")
    if may_wander and len(line) > _WANDERING * lower_bound(position, goal):
        from solver.engine.shorten.shortcuts import straightened

        line = straightened(position, line, memory, goal)
    return tidied(position, line, nodes, goal)


def shortened(
    result: Result, extra: Extra, memory: int, progress: Progress, repeatable: bool
) -> Result:
    """Seconds that must be `repeatable` are counted in nodes, as the brief effort is."""
    from solver.engine.shorten.beams import shorter_lines

    line, bound = result.moves, lower_bound(result.position, result.goal or WIN)
    if len(line) <= bound:
        return result
    try:
        start, seconds = time.perf_counter(), _BRIEF_SECONDS if extra == BRIEF else float(extra)
        by_nodes = repeatable or extra == BRIEF
        deadline = math.inf if by_nodes else start + seconds

        def nodes_left(spent: int) -> float:
            if by_nodes:
                return seconds * _NODES_A_SECOND - spent
            return spent * _PACE * (seconds / max(time.perf_counter() - start, 1e-6) - 1)

        for line, _ in shorter_lines(_packed(result), result.moves, memory, nodes_left):
            if len(line) <= bound or time.perf_counter() >= deadline:
                break
            progress("moves", len(line), None)
    except KeyboardInterrupt:
        raise Interrupted(replace(result, moves=line)) from None
    return replace(result, moves=line)


def shortest(result: Result, limits: Limits, progress: Progress) -> Result:
    """With a line proved shortest, or else with the bound that A* reached within the limits."""
    from solver.engine.shorten.optimal import improvements

    if len(result.moves) > MOST_MOVES_ALLOWED:
        return result
    try:
        deadline = time.perf_counter() + limits.seconds
        for line, bound in improvements(_packed(result), result.moves, limits):
            result = replace(result, moves=line, lower_bound=max(bound, result.lower_bound or 0))
            if time.perf_counter() >= deadline:
                break
            progress("moves", len(line), None)
    except KeyboardInterrupt:
        raise Interrupted(result) from None
    return result


def _packed(result: Result) -> "Packed":
    from solver.engine.board.packing import Packed

    return Packed(result.position, result.goal or WIN)
