"""The two strategies that seek a win: best-first attempts, restarted with varied weights.

The good lines of an *elusive* win lie among millions of lost positions that score as well. A
*screened* attempt asks the relaxed game as it goes. That costs far too much for an easy deal, but
it clears those positions away.
"""

from collections.abc import Callable
from functools import partial
from itertools import count

from solver.engine.relaxed.relaxed_game import RelaxedGame
from solver.engine.runtime.memory import OutOfRoomError
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import EXHAUSTED, WON
from solver.engine.score.guides import strayed, tuned
from solver.engine.strategy import Run, Share, Strategy, Task, Win, steps_of
from solver.engine.win.attempt import Attempt
from solver.engine.win.screened import ScreenedAttempt

# An attempt's nodes: the first of these times Luby's sequence, up to the second.
_PLAIN_SIZES = 1 << 15, 1 << 20
_SCREENED_SIZES = 1 << 16, 1 << 19
_PLAIN_SPREAD, _SCREENED_SPREAD = 1.0, 0.75  # how far their weights stray
_EASY_EVERY = 5  # attempts, to one with the weights for easy deals. Half of it costs 9% more nodes.
_COMPLETE_EVERY = 8  # attempts, to one with every move
_BURST = 4  # see `burst_after`
_ENOUGH_ROOM = 3  # spare columns, which a screened attempt takes for hope
# Added to the cost of a break. Undoing one and still having hope is worth more than usual.
_URGES = (30, 0, 15, 60, 0)


def luby(number: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: restart lengths that are never far from the best fixed one."""
    while number != (1 << number.bit_length()) - 1:
        number -= (1 << number.bit_length() - 1) - 1
    return number + 1 >> 1


def burst_after(nodes: int) -> int:
    """The nodes of proof that it is worth when an attempt runs out of moves after so many."""
    return _BURST * nodes + SLICE


def _size(number: int, sizes: tuple[int, int]) -> int:
    return min(luby(number) * sizes[0], sizes[1])


def _plain(task: Task, number: int) -> Attempt:
    """Hard deals need a search that strays further than suits the easy ones, so most attempts
    start from weights tuned on such deals, and the later ones vary those more."""
    has_every_move = (number + 1) % _COMPLETE_EVERY == 0
    kind = "elusive" if has_every_move else "hard" if number % _EASY_EVERY else "search"
    guide = strayed(tuned(task.packed.position.game, kind), number, _PLAIN_SPREAD)
    size, complete = _size(number, _PLAIN_SIZES), has_every_move or task.is_stuck
    return Attempt(task.packed, guide, size, task.memory, complete=complete)


def _screened(task: Task, number: int) -> Attempt:
    guide = strayed(tuned(task.packed.position.game, "elusive"), number, _SCREENED_SPREAD)
    urge = guide.weights.urge + _URGES[(number - 1) // 2 % len(_URGES)]
    guide = guide._replace(weights=guide.weights._replace(urge=urge))
    asked = RelaxedGame(task.known(), task.memory, task.starving_from, enough=_ENOUGH_ROOM)
    return ScreenedAttempt(task.packed, guide, _size(number, _SCREENED_SIZES), task.memory, asked)


def _seek_win(begin: Callable[[Task, int], Attempt], task: Task) -> Run:
    """Attempts are numbered from 1. None once there is no room to begin one."""
    stuck_for = 0
    for number in count(1 + task.worker, task.workers):
        attempt = None  # the last one's tables must go before the next one's come
        task.counts["attempts"] += 1
        try:
            attempt, burst, stuck_for = begin(task, number), stuck_for, 0
            status = yield from steps_of(attempt, task, burst)
            if status == WON:
                return Win("best-first", attempt.line())
            if status == EXHAUSTED:
                # The deal is all but surely lost, and the same moves would only run out again.
                task.is_stuck, stuck_for = True, burst_after(attempt.nodes)
                task.counts["out of moves"] += 1
        except OutOfRoomError:
            if attempt is None:
                break
        finally:
            task.counts.update(attempt.counts if attempt else {})
            task.memory.release()
    return None


ATTEMPTS = Strategy(
    "attempts",
    Share(cramped=1, early=9, late=1, late_with_stock=1, hopeful=1, hopeful_with_stock=2),
    partial(_seek_win, _plain),
    counters=("attempts", "out of moves"),
    patience=0,
)
SCREENED_ATTEMPTS = Strategy(
    "screened attempts",
    Share(late_with_stock=4, hopeful=7, hopeful_with_stock=5),
    partial(_seek_win, _screened),
    counters=ATTEMPTS.counters,
)
