"""The first attempt, which wins most deals. Only those that resist it pay for a schedule."""

import time
from contextlib import suppress
from typing import NamedTuple

from solver.engine.board.packing import Packed
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.score.guides import first_guide
from solver.engine.win.attempt import Attempt
from solver.game.limits import Limits
from solver.game.moves import Line
from solver.game.position import Position

_SIZE = 1 << 12  # nodes. It keeps no clock.


class FirstAttempt(NamedTuple):
    line: Line | None
    nodes: int
    is_stuck: bool  # it ran out of moves
    seconds: float


def make_first_attempt(position: Position, limits: Limits) -> FirstAttempt:
    start, memory, status = time.perf_counter(), Memory(limits.memory), PAUSED
    guide = first_guide(position.game, position.rules.suits)
    attempt, most = Attempt(Packed(position), guide, _SIZE, memory, complete=False), limits.nodes
    with suppress(OutOfRoomError):
        while status == PAUSED and attempt.nodes < most:
            status = attempt.advance(most - attempt.nodes)
    line, nodes = attempt.line() if status == WON else None, attempt.nodes
    memory.release()
    return FirstAttempt(line, nodes, status == EXHAUSTED, time.perf_counter() - start)
