"""The first attempt, which wins most deals. Only those that resist it pay for a schedule."""

import time
from contextlib import suppress
from typing import NamedTuple

from solver.engine.board.packing import Packed
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.score.guides import first_guide
from solver.engine.tunables import USUAL, Tuning
from solver.engine.win.attempt import Attempt
from solver.game.limits import Limits
from solver.game.moves import Line
from solver.game.position import Position


class FirstAttempt(NamedTuple):
    line: Line | None
    nodes: int
    is_stuck: bool  # it ran out of moves
    seconds: float


def make_first_attempt(position: Position, limits: Limits, tuning: Tuning = USUAL) -> FirstAttempt:
    start, memory, status = time.perf_counter(), Memory(limits.memory), PAUSED
    guide, size = first_guide(position.game, position.rules.suits), 1 << tuning.first_size
    attempt, most = Attempt(Packed(position), guide, size, memory, complete=False), limits.nodes
    with suppress(OutOfRoomError):
        while status == PAUSED and attempt.nodes < most:
            status = attempt.advance(most - attempt.nodes)
    line, nodes = attempt.line() if status == WON else None, attempt.nodes
    memory.release()
    return FirstAttempt(line, nodes, status == EXHAUSTED, time.perf_counter() - start)
