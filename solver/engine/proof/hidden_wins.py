"""The method for wins that plain attempts miss.

Their few good lines hide among millions of lost positions that score as well. Asking the dead-end
test at every step costs far too much for an easy deal, but it clears those away. Two searches use
it in turn, since each wins deals that the other does not.
"""

from collections.abc import Generator
from itertools import count
from typing import TypeAlias

from solver.engine.board.packing import Packed
from solver.engine.method import Method, Run, Share, Step, Task, Win, steps_of, warms_up
from solver.engine.proof.dead_ends import Oracle
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.proof.known import Known
from solver.engine.proof.screened import ScreenedAttempt
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import perturbed, tuned
from solver.engine.win.attempt import SMALLEST_SIZE, Attempt
from solver.engine.win.restarts import luby
from solver.game.moves import Line

# Added to the cost of a break. Undoing one and still passing the test is worth more than usual.
_URGES = (30, 0, 15, 60, 0)

_Try: TypeAlias = Generator[Step, None, Line | None]


def _seek_hidden_win(task: Task) -> Run:
    """None if memory runs out."""
    searches = [("best-first", _screened)]
    # With stock, a dive would spend its time on questions across deals, as the proof does.
    searches += [("depth-first", _dive)] * (task.packed.deals_left == 0)
    numbers = count(task.worker, task.workers)
    try:
        for number, (how, search) in ((n, pair) for n in numbers for pair in searches):
            oracle = Oracle(
                task.known(),
                task.memory,
                enough=task.tuning.enough_room,
                starving_from=task.tuning.starving_from,
            )
            try:
                if line := (yield from search(task, number, oracle)):
                    return Win(how, line)
            finally:
                for name, counted in oracle.counts.items():
                    task.counts[name] += counted
            task.memory.release()
    except OutOfRoomError:
        pass
    finally:
        task.memory.release()
    return None


def _screened(task: Task, number: int, oracle: Oracle) -> _Try:
    spread = task.tuning.screened_spread / 100 * min(number / 3, 3)
    guide = perturbed(tuned(task.packed.position.game, "hidden"), number + 1, spread)
    urge = _URGES[number // 2 % len(_URGES)]
    guide = guide._replace(weights=guide.weights._replace(urge=guide.weights.urge + urge))
    size = min(luby(number + 1) << task.tuning.screened_size, 1 << task.tuning.screened_largest)
    attempt = ScreenedAttempt(task.packed, guide, size, task.memory, oracle)
    task.counts["screened attempts"] += 1
    return attempt.line() if (yield from steps_of(attempt, task)) == WON else None


def _dive(task: Task, number: int, oracle: Oracle) -> _Try:
    """Depth-first search gets through the narrow opening. A plain attempt does better after it."""
    position, tuning = task.packed.position, task.tuning
    guide, status = tuned(position.game, "hidden"), PAUSED
    varied = perturbed(guide, number, tuning.dive_spread / 100)
    dive = Exhaustion(task.packed, varied, task.memory, oracle)
    task.counts["dives"] += 1
    while status == PAUSED and dive.positions < tuning.dive_positions:
        before = dive.nodes
        status = dive.advance(task.slice)
        yield Step(dive.nodes - before)
    opening = dive.line()
    if status != PAUSED:
        return opening if status == WON else None
    packed, size = Packed(position.play(*opening)), 1 << tuning.finish_size
    rest = Attempt(packed, tuned(position.game, "search"), size, task.memory, complete=False)
    return opening + rest.line() if (yield from steps_of(rest, task)) == WON else None


@warms_up
def _warm_up(packed: Packed, memory: Memory) -> None:
    guide, oracle = tuned(packed.position.game, "search"), Oracle(Known(memory), memory)
    ScreenedAttempt(packed, guide, SMALLEST_SIZE, memory, oracle).advance(1)


HIDDEN_WINS = Method(
    "hidden wins",
    Share(late_with_stock=4, hopeful=7, hopeful_with_stock=5),
    _seek_hidden_win,
    _warm_up,
    counters=("screened attempts", "dives"),
)
