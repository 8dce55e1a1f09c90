"""The method that seeks a win: best-first attempts, restarted with varied weights."""

from collections.abc import Iterable

from solver.engine.board.packing import Packed
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.slices import SLICE, Allowance, Finding, Method, run_to_end
from solver.engine.runtime.status import EXHAUSTED, WON
from solver.engine.score.guides import Guide, perturbed, tuned
from solver.engine.win.attempt import Attempt
from solver.game.position import Position

FIRST_SIZE = 1 << 12
RESTART_SIZE = 1 << 15
LARGEST_SIZE = 1 << 20
SPREAD = 1.0
EASY_EVERY = 5  # attempts, one of which starts from the weights for easy deals
COMPLETE_EVERY = 8  # attempts, one of which may split runs freely


def luby(number: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: restart lengths that are never far from the best fixed one."""
    while number != (1 << number.bit_length()) - 1:
        number -= (1 << number.bit_length() - 1) - 1
    return number + 1 >> 1


def seek_win(
    packed: Packed, numbers: Iterable[int], memory: Memory, allowance: Allowance
) -> Method:
    """Best-first attempts, each with other weights. Attempt 0 has the tuned ones."""
    complete = False
    for number in numbers:
        size = min(RESTART_SIZE * luby(number), LARGEST_SIZE) if number else FIRST_SIZE
        attempt = None
        try:
            attempt = Attempt(
                packed,
                guide_for(packed.position, number),
                size,
                memory,
                complete=complete or number % COMPLETE_EVERY == COMPLETE_EVERY - 1,
            )
            status = yield from run_to_end(attempt, allowance)
            if status == WON:
                return Finding("best-first", attempt.line())
        except OutOfRoomError:
            if attempt is None:
                return None
            continue
        finally:
            memory.release()
        spent, attempt = attempt.nodes, None  # its tables must go before the next one's come
        if status == EXHAUSTED:
            # The deal is all but surely lost, and the same moves would only run out again.
            complete = True
            allowance.for_proof += 4 * spent + SLICE
    return None


def guide_for(position: Position, number: int) -> Guide:
    """Hard deals need a search that strays further than suits the easy ones, so most attempts
    start from weights tuned on such deals, and the later ones vary those more."""
    guide = tuned(position.game, "hard" if number % EASY_EVERY else "search")
    if number == 0:  # with fewer suits, less search is needed before each deal
        turn = guide.weights.turn * position.rules.suits // 4
        return guide._replace(weights=guide.weights._replace(turn=turn))
    return perturbed(guide, number, SPREAD * min((number - 1) / 3, 3)) if number > 1 else guide
