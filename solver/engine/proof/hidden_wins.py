"""The method for wins that plain attempts miss.

Their few good lines hide among millions of lost positions that score as well. Asking the dead-end
test at every step costs far too much for an easy deal, but it clears those away. Two searches use
it in turn, since each wins deals that the other does not.
"""

from collections.abc import Generator, Iterable
from functools import cache
from typing import TypeAlias

from solver.engine.board.packing import TINY, Packed
from solver.engine.proof.dead_ends import Oracle
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.proof.known import Known
from solver.engine.proof.screened import ScreenedAttempt
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.slices import Allowance, Finding, Method, run_to_end
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import perturbed, tuned
from solver.engine.win.attempt import Attempt
from solver.engine.win.restarts import guide_for, luby
from solver.game.limits import LEAST_MEMORY
from solver.game.moves import Line

_ENOUGH_ROOM = 3  # spare columns, with which few games are lost
_SIZE = 1 << 14
_LARGEST_SIZE = 1 << 18
# Added to the cost of a break. Undoing one and still passing the test is worth more than usual.
_URGES = (60, 20, 40, 90, 0)
_DIVE_POSITIONS = 30_000
_DIVE_SPREAD = 4.0
_FINISH_SIZE = 1 << 12

_Try: TypeAlias = Generator[int, None, Line | None]


def seek_hidden_win(
    packed: Packed, numbers: Iterable[int], known: Known, memory: Memory, allowance: Allowance
) -> Method:
    """None if memory runs out."""
    searches = [("best-first", _screened)]
    # With stock, a dive would spend its time on questions across deals, as the proof does.
    searches += [("depth-first", _dive)] * (packed.deals_left == 0)
    try:
        for number, (method, search) in ((n, pair) for n in numbers for pair in searches):
            oracle = Oracle(known, memory, enough=_ENOUGH_ROOM)
            if line := (yield from search(packed, number, oracle, memory, allowance)):
                return Finding(method, line)
            memory.release()
    except OutOfRoomError:
        pass
    finally:
        memory.release()
    return None


def _screened(
    packed: Packed, number: int, oracle: Oracle, memory: Memory, allowance: Allowance
) -> _Try:
    guide, urge = guide_for(packed.position, number + 1), _URGES[number // 2 % len(_URGES)]
    guide = guide._replace(weights=guide.weights._replace(urge=guide.weights.urge + urge))
    size = min(_SIZE * luby(number + 1), _LARGEST_SIZE)
    attempt = ScreenedAttempt(packed, guide, size, memory, oracle, complete=number % 3 < 2)
    return attempt.line() if (yield from run_to_end(attempt, allowance)) == WON else None


def _dive(
    packed: Packed, number: int, oracle: Oracle, memory: Memory, allowance: Allowance
) -> _Try:
    """Depth-first search gets through the narrow opening. A plain attempt does better after it."""
    guide = tuned(packed.position.game, "search")
    dive, status = (
        Exhaustion(packed, perturbed(guide, number, _DIVE_SPREAD), memory, oracle),
        PAUSED,
    )
    while status == PAUSED and dive.positions < _DIVE_POSITIONS:
        before = dive.nodes
        status = dive.advance(allowance.nodes)
        yield dive.nodes - before
    opening = dive.line()
    if status != PAUSED:
        return opening if status == WON else None
    rest = Attempt(
        Packed(packed.position.play(*opening)), guide, _FINISH_SIZE, memory, complete=False
    )
    return opening + rest.line() if (yield from run_to_end(rest, allowance)) == WON else None


@cache
def warm_up_hidden_wins() -> None:
    memory = Memory(2 * LEAST_MEMORY)
    oracle = Oracle(Known(memory), memory)
    ScreenedAttempt(
        Packed(TINY), tuned(TINY.game, "search"), _SIZE, memory, oracle, complete=False
    ).advance(1)
