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
from solver.engine.score.guides import Guide, perturbed, second_guide, tuned
from solver.engine.strategy import Run, Share, Strategy, Task, Win, steps_of
from solver.engine.win.attempt import Attempt
from solver.engine.win.screened import ScreenedAttempt

# An attempt's nodes: the first of these times Luby's sequence, up to the second.
_PLAIN_SIZES = 1 << 15, 1 << 20
_SCREENED_SIZES = 1 << 16, 1 << 19
_SECOND_SIZE = 1 << 12  # twice that with stock
# How far the weights stray: by the first of these more with each attempt, up to the second.
_PLAIN_SPREADS = 1 / 3, 1.5
_SCREENED_SPREADS = 0.25, 2.25
_EASY_EVERY = 5  # attempts, to one with the weights for easy deals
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


def _strayed(guide: Guide, number: int, spreads: tuple[float, float]) -> Guide:
    spread = min((number - 1) * spreads[0], spreads[1])
    return perturbed(guide, number, spread) if spread > 0 else guide


def _plain(task: Task, number: int) -> Attempt:
    """Number 1 is the short second attempt, which has no use once one has run out of moves."""
    position, number = task.packed.position, number - (not task.is_stuck)
    if number == 0:
        guide, size = second_guide(position.game, position.rules.suits), _SECOND_SIZE
        return Attempt(
            task.packed, guide, size << bool(position.stock), task.memory, complete=False
        )
    guide, size = _plain_guide(position.game, number), _size(number, _PLAIN_SIZES)
    complete = task.is_stuck or (number + 1) % _COMPLETE_EVERY == 0
    return Attempt(task.packed, guide, size, task.memory, complete=complete)


def _plain_guide(game: str, number: int) -> Guide:
    """Hard deals need a search that strays further than suits the easy ones, so most attempts have
    weights tuned on such deals. The two networks take turns, since they err on different deals."""
    guide = tuned(
        game, "elusive" if number % 2 == 0 or (number + 1) % _COMPLETE_EVERY == 0 else "hard"
    )
    if (number + 1) % (2 * _COMPLETE_EVERY):
        weights = tuned(game, "hard" if number % _EASY_EVERY else "search").weights
        guide = guide._replace(weights=weights)
    return _strayed(guide, number, _PLAIN_SPREADS)


def _screened(task: Task, number: int) -> Attempt:
    guide = _strayed(tuned(task.packed.position.game, "elusive"), number, _SCREENED_SPREADS)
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
    Share(fresh=1, cramped=1, early=9, late=1, late_with_stock=1, hopeful=1, hopeful_with_stock=2),
    partial(_seek_win, _plain),
    ("win", "runs"),
    counters=("attempts", "out of moves"),
    patience=0,
)
SCREENED_ATTEMPTS = Strategy(
    "screened attempts",
    Share(late_with_stock=4, hopeful=7, hopeful_with_stock=5),
    partial(_seek_win, _screened),
    ("win",),
    counters=ATTEMPTS.counters,
)
