"""The strategy that seeks a win: best-first attempts, restarted with varied weights."""

from itertools import count

import numpy as np

from solver.engine.board.packing import Packed
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import EXHAUSTED, WON
from solver.engine.score.guides import Guide, strayed, tuned
from solver.engine.strategy import Run, Share, Strategy, Task, Win, steps_of, warms_up
from solver.engine.tunables import Tuning
from solver.engine.win.attempt import SMALLEST_SIZE, Attempt
from solver.engine.win.frontier import copy_keys


def luby(number: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: restart lengths that are never far from the best fixed one."""
    while number != (1 << number.bit_length()) - 1:
        number -= (1 << number.bit_length() - 1) - 1
    return number + 1 >> 1


def burst_after(nodes: int, tuning: Tuning) -> int:
    """The nodes of proof that it is worth when an attempt runs out of moves after so many."""
    return tuning.burst * nodes + SLICE


def _guide_for(task: Task, number: int) -> Guide:
    """Hard deals need a search that strays further than suits the easy ones, so most attempts
    start from weights tuned on such deals, and the later ones vary those more."""
    game, kind = task.packed.position.game, "hard" if number % task.tuning.easy_every else "search"
    guide = tuned(game, "elusive" if _has_every_move(task, number) else kind)
    return strayed(guide, number, task.tuning.spread) if number > 1 else guide


def _has_every_move(task: Task, number: int) -> bool:
    return (number + 1) % task.tuning.complete_every == 0


def _seek_win(task: Task) -> Run:
    """Each attempt has other weights. The first attempt was attempt 0."""
    tuning, is_stuck, stuck_for = task.tuning, task.is_stuck, 0
    for number in count(1 + task.worker, task.workers):
        size, attempt = min(luby(number) << tuning.restart_size, 1 << tuning.largest_size), None
        complete = is_stuck or _has_every_move(task, number)
        task.counts["attempts"] += 1
        try:
            attempt = Attempt(
                task.packed, _guide_for(task, number), size, task.memory, complete=complete
            )
            status = yield from steps_of(attempt, task, stuck_for)
            if status == WON:
                return Win("best-first", attempt.line())
        except OutOfRoomError:
            if attempt is None:
                break
            continue
        finally:
            stuck_for = 0
            task.memory.release()
        spent, attempt = attempt.nodes, None  # its tables must go before the next one's come
        if status == EXHAUSTED:
            # The deal is all but surely lost, and the same moves would only run out again.
            is_stuck, stuck_for = True, burst_after(spent, tuning)
            task.counts["out of moves"] += 1
    return None


@warms_up
def _warm_up(packed: Packed, memory: Memory) -> None:
    guide = tuned(packed.position.game, "search")
    attempt = Attempt(packed, guide, SMALLEST_SIZE, memory, complete=False)
    attempt.advance(1)
    attempt.widen()
    attempt.line()
    copy_keys(np.zeros(1, np.int64), np.zeros(1, np.int64))


ATTEMPTS = Strategy(
    "attempts",
    Share(cramped=1, early=9, late=1, late_with_stock=1, hopeful=1, hopeful_with_stock=2),
    _seek_win,
    _warm_up,
    counters=("attempts", "out of moves"),
    patience=0,
)
