"""Making a winning line shorter, for as long as the caller cares to go on."""

from collections.abc import Iterator, Sequence
from itertools import count

from solver.engine.board.packing import Packed
from solver.engine.method import warms_up
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import Guide, perturbed, tuned
from solver.engine.shorten.beam import Beam
from solver.engine.shorten.tidy import tidied
from solver.game.moves import Deal, Line, Move
from solver.game.position import Position

_FIRST_WIDTH = 16
_WIDEST = 1 << 13
_SPREAD = 0.5
_TIDY_NODES = 20_000


def shorter_lines(position: Position, line: Line, memory_limit: int) -> Iterator[Line]:
    """The best line so far, after each short slice of ever wider beam searches. Never ends
    unless memory is too small for any of them."""
    guide, width = tuned(position.game, "beam"), _FIRST_WIDTH
    for number in count():
        try:
            varied = perturbed(guide, number, _SPREAD) if width == _WIDEST else guide
            for line in swept(position, line, varied, width, memory_limit):  # noqa: B020
                yield line
            width = min(3 * width, _WIDEST)
        except OutOfRoomError:
            if width <= _FIRST_WIDTH:
                return
            width //= 4
            guide = perturbed(tuned(position.game, "beam"), number, _SPREAD)


def swept(
    position: Position, line: Sequence[Move], guide: Guide, width: int, memory_limit: int
) -> Iterator[Line]:
    """`line` after each slice of one beam search, and at the end whatever that found."""
    memory = Memory(memory_limit)
    try:
        search = Beam(Packed(position), guide, width, memory, line)
        while (status := search.advance(SLICE)) == PAUSED:
            yield tuple(line)
        yield tidied(position, search.line(), _TIDY_NODES) if status == WON else tuple(line)
    finally:
        memory.release()


@warms_up
def warm_up_beam(packed: Packed, memory: Memory) -> None:
    Beam(packed, tuned(packed.position.game, "beam"), 1, memory, [Deal()]).advance(1)
