"""Reaching a goal in few moves, and how far a lost game can still be taken."""

from dataclasses import replace

from solver.analysis.decide import decide
from solver.analysis.shorten import shortest
from solver.game.bound import lower_bound
from solver.game.goal import WIN, Goal, runs_left
from solver.game.limits import BRIEF, Extra, Limits, Progress, unwatched
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import UNDECIDED, WINNABLE, Result

_ENDING_NODES = 3000  # of A*, which prove the line of a small ending shortest
_NODES_FOR_A_RUN = 50_000  # of a lost game


def reach(
    position: Position,
    goal: Goal,
    limits: Limits,
    jobs: int = 1,
    shorten: Extra | None = 0,
    optimal: bool = False,
    progress: Progress = unwatched,
    stats: bool = False,
) -> Result:
    """As `decide`, for any goal.

    A limit on the moves is at first left out, with half of the limits. A loss then holds with it
    too, and a line is mostly short enough once it has been shortened.
    """
    if goal.within is None:
        return decide(position, limits, jobs, shorten, optimal, progress, stats, goal=goal)
    first = Result(position, UNDECIDED)
    if goal.allows(lower_bound(position, goal)):
        half = limits.within(limits.seconds / 2).less(limits.nodes // 2)
        first = decide(
            position, half, jobs, shorten, optimal, progress, stats, goal=Goal(goal.runs)
        )
        if first.verdict != UNDECIDED and goal.allows(len(first.moves)):
            return replace(first, goal=goal)
    rest = limits.within(limits.seconds - first.seconds).less(first.nodes)
    second = decide(position, rest, progress=progress, stats=stats, goal=goal, best=first.moves)
    is_shortest = second.verdict == WINNABLE and second.method == "A*"
    return replace(
        second,
        nodes=first.nodes + second.nodes,
        seconds=round(first.seconds + second.seconds, 6),
        total_seconds=round(first.total_seconds + second.total_seconds, 6),
        lower_bound=len(second.moves) if is_shortest else second.lower_bound,
        stats=second.stats and (first.stats or {}) | second.stats,
    )


def shortest_if_small(result: Result, memory: int) -> Result:
    """A brief A* settles a small ending, and elsewhere raises the lower bound a little."""
    if result.verdict != WINNABLE or result.shortest:
        return result
    return shortest(result, Limits(None, _ENDING_NODES, memory), unwatched)


def with_most_runs(loss: Result, limits: Limits, shorten: Extra) -> Result:
    """It asks for one run more each time, until a brief search finds no line."""
    position, goal = loss.position, loss.goal or WIN
    brief = replace(limits, max_nodes=min(limits.nodes, _NODES_FOR_A_RUN))
    too_many = 1 if loss.cause and loss.cause.never_finishes else goal.runs or runs_left(position)
    most, line = 0, Line()
    for runs in range(1, too_many):
        if not (moves := decide(position, brief, goal=Goal(runs)).moves):
            break
        most, line = runs, moves
    if most and shorten:
        line = decide(position, brief, shorten=BRIEF, goal=Goal(most)).moves or line
    return replace(loss, most_runs=most, most_runs_moves=line)
