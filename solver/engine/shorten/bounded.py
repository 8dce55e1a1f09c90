"""The two strategies for a goal with a limit on the moves. Beams can only find a line. A* finds a
shortest one, or else proves that all are too long."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from solver.engine.board.moves import depth_of
from solver.engine.proof.clauses import RowTexts
from solver.engine.runtime.memory import OutOfRoomError
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.shorten.beams import shorter_lines
from solver.engine.shorten.optimal import Shortest
from solver.engine.strategy import Loss, Run, Share, Step, Strategy, Task, Win, Writing, steps_of
from solver.game.result import Facts

_BEAMS_MEMORY = 1 / 4  # of the limit; A* has the rest


def _shorten_until_allowed(task: Task) -> Run:
    if task.best:
        memory = int(_BEAMS_MEMORY * task.memory.limit)
        for line, nodes in shorter_lines(task.packed, task.best, memory, lambda _: math.inf):
            yield Step(min(nodes, task.slice))
            if task.packed.goal.allows(len(line)):
                return Win("beam", line)
    return None


def _begun(task: Task) -> Shortest:
    task.memory.limit -= int(_BEAMS_MEMORY * task.memory.limit) * bool(task.best)
    return Shortest(task.packed, task.packed.goal.within or 0, task.memory)


def _search_all_that_are_allowed(task: Task) -> Run:
    try:
        search = _begun(task)
        if (yield from steps_of(search, task)) == WON:
            return Win("A*", search.line())
        return Loss("A*", search.nodes, Facts.none_of(task.packed.position))
    except OutOfRoomError:
        return None
    finally:
        task.memory.release()


def _write_down(task: Task) -> Iterator[Writing]:
    """Each position that A* closes, with the fewest moves that reach it."""
    clauses: list[list[Any]] = []
    texts, status = RowTexts(task.packed.position), PAUSED
    with suppress(OutOfRoomError):
        search = _begun(task)
        while status == PAUSED:
            status = search.advance(task.slice)
            for row in search.rows[len(clauses) :]:
                clauses.append(["reached", depth_of(row), texts.of(row.tolist(), search.space)])
            yield Writing(clauses, search.nodes, is_whole=status == EXHAUSTED)


A_STAR = Strategy(
    "A*", Share.throughout(1), _search_all_that_are_allowed, ("within",), _write_down, patience=8
)
BEAMS = Strategy("beams", Share.throughout(3), _shorten_until_allowed, ("within",))
