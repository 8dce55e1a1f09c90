"""Loading the kernels, or compiling them, before any clock starts."""

from functools import cache

import numpy as np

from solver.collector import collector_paused
from solver.engine.board.packing import TINY, Packed, widened
from solver.engine.proof.dead_ends import Oracle
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.proof.known import Known
from solver.engine.runtime.fingerprints import Fingerprints
from solver.engine.runtime.memory import Memory
from solver.engine.score.guides import tuned
from solver.engine.shorten.tidy import tidied
from solver.engine.win.attempt import Attempt
from solver.engine.win.frontier import copy_keys
from solver.engine.win.restarts import FIRST_SIZE
from solver.game.limits import LEAST_MEMORY


@cache
def warm_up() -> None:
    with collector_paused():
        _call_every_kernel()


def _call_every_kernel() -> None:
    memory, packed = Memory(2 * LEAST_MEMORY), Packed(TINY)
    oracle, guide = Oracle(Known(memory), memory), tuned(TINY.game, "search")
    widened(packed.open(memory)[0], memory)
    attempt = Attempt(packed, guide, FIRST_SIZE, memory, complete=False)
    attempt.advance(1)
    attempt.line()
    copy_keys(np.zeros(1, np.int64), np.zeros(1, np.int64))
    Exhaustion(packed, guide, memory, oracle).advance(1)
    Fingerprints(memory.share()).grow()
    tidied(TINY, (), 0)
