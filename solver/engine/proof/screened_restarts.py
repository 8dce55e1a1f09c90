"""The strategy for *elusive* wins, which plain attempts miss.

Their few good lines lie among millions of lost positions that score as well. Asking the relaxed
game at every step costs far too much for an easy deal, but it clears those away.
"""

from itertools import count

from solver.engine.board.packing import Packed
from solver.engine.proof.known import Known
from solver.engine.proof.relaxed_game import RelaxedGame
from solver.engine.proof.screened import ScreenedAttempt
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.status import WON
from solver.engine.score.guides import Guide, strayed, tuned
from solver.engine.strategy import Run, Share, Strategy, Task, Win, steps_of, warms_up
from solver.engine.win.attempt import SMALLEST_SIZE
from solver.engine.win.restarts import luby

# Added to the cost of a break. Undoing one and still having hope is worth more than usual.
_URGES = (30, 0, 15, 60, 0)


def _guide_for(task: Task, number: int) -> Guide:
    guide = tuned(task.packed.position.game, "elusive")
    guide = strayed(guide, number + 1, task.tuning.screened_spread)
    urge = guide.weights.urge + _URGES[number // 2 % len(_URGES)]
    return guide._replace(weights=guide.weights._replace(urge=urge))


def _seek_elusive_win(task: Task) -> Run:
    """None if memory runs out."""
    tuning = task.tuning
    for number in count(task.worker, task.workers):
        size = min(luby(number + 1) << tuning.screened_size, 1 << tuning.screened_largest)
        task.counts["screened attempts"] += 1
        relaxed_game = attempt = None  # the last one's tables must go before the next one's come
        try:
            relaxed_game = RelaxedGame(task.known(), task.memory, tuning, enough=tuning.enough_room)
            attempt = ScreenedAttempt(
                task.packed, _guide_for(task, number), size, task.memory, relaxed_game
            )
            if (yield from steps_of(attempt, task)) == WON:
                return Win("best-first", attempt.line())
        except OutOfRoomError:
            break
        finally:
            task.counts.update(relaxed_game.counts if relaxed_game else {})
            task.memory.release()
    return None


@warms_up
def _warm_up(packed: Packed, memory: Memory) -> None:
    guide, relaxed_game = tuned(packed.position.game, "search"), RelaxedGame(Known(memory), memory)
    ScreenedAttempt(packed, guide, SMALLEST_SIZE, memory, relaxed_game).advance(1)


SCREENED_ATTEMPTS = Strategy(
    "screened attempts",
    Share(late_with_stock=4, hopeful=7, hopeful_with_stock=5),
    _seek_elusive_win,
    _warm_up,
    counters=("screened attempts",),
)
