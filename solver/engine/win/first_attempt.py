"""The first attempt, which wins most deals. Only those that resist it pay for a schedule."""

import time
from typing import NamedTuple

from solver.engine.board.packing import Packed
from solver.engine.runtime.kernel import Array
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.status import EXHAUSTED, WON
from solver.engine.score.guides import first_guide
from solver.engine.win.attempt import SMALLEST_SIZE, Attempt
from solver.game.limits import Limits


class FirstAttempt(NamedTuple):
    packed: Packed
    codes: Array | None  # of the winning line
    nodes: int
    is_stuck: bool  # it ran out of moves
    seconds: float


def make_first_attempt(packed: Packed, limits: Limits) -> FirstAttempt:
    """One call of the kernel, in tables that do not grow. It keeps no clock.

    None is made under a limit on the moves, which an attempt would not heed."""
    if packed.goal.within:
        return FirstAttempt(packed, None, 0, is_stuck=False, seconds=0.0)
    start, memory, position = time.perf_counter(), Memory(limits.memory), packed.position
    guide = first_guide(position.game, position.rules.suits)
    attempt = Attempt(packed, guide, SMALLEST_SIZE, memory, complete=False)
    status = attempt.search(limits.nodes)
    codes, nodes = attempt.codes() if status == WON else None, attempt.nodes
    memory.release()
    return FirstAttempt(packed, codes, nodes, status == EXHAUSTED, time.perf_counter() - start)
