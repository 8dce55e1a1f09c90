"""Making a winning line shorter by ever wider beams, for as many nodes as the caller can spare."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from solver.engine.board.moves import FREELY, TO_LENGTHEN
from solver.engine.board.packing import Packed, encode_line
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import Guide, perturbed, tuned
from solver.engine.shorten.beam import Beam
from solver.engine.shorten.tidy import tidied_codes
from solver.game.moves import Line, Move

_FIRST_WIDTH = 32
_WIDENING = 32
_WIDEST = 1 << 15
_BYTES_PER_NODE = 160  # its row, and its share of the columns
_SPREAD = 0.5
_TIDY_NODES = 20_000


def shorter_lines(
    packed: Packed, line: Line, memory_limit: int, nodes_left: Callable[[int], float]
) -> Iterator[tuple[Line, int]]:
    """The best line so far and the nodes, for each slice. `nodes_left` is told the nodes spent.

    A beam that is cut short gives nothing, so the last is as wide as the nodes left allow. One far
    narrower than the last would gain nothing. Every move is twice as slow a node, so a beam has
    that only after one that gained nothing.
    """
    spent, splits, last = 0, TO_LENGTHEN, 0
    widest = min(_WIDEST, memory_limit // _BYTES_PER_NODE // len(line))
    width = min(_FIRST_WIDTH, widest)
    guide = tuned(packed.position.game, "goal" if packed.listing["kept"] else "beam")
    for number in count():
        length, cost = len(line), 2 if splits == FREELY else 1
        affordable = nodes_left(spent) / length / cost
        if number and affordable < 3 * width:
            width = int(min(affordable, widest))
        if width < max(1, min(last, widest) // 4):
            return
        varied = perturbed(guide, number, _SPREAD) if width == widest else guide
        spent += width  # for its tables, so that an ending with few positions ends too
        try:
            for line, nodes in swept(packed, line, varied, width, splits, memory_limit):  # noqa: B020
                spent += nodes * cost
                yield line, nodes
        except OutOfRoomError:
            widest = width // 2
        last, width = width, min(_WIDENING * width, widest)
        splits = FREELY if len(line) == length and splits != FREELY else TO_LENGTHEN


def swept(
    packed: Packed,
    line: Sequence[Move],
    guide: Guide,
    width: int,
    splits: int,
    memory_limit: int,
) -> Iterator[tuple[Line, int]]:
    """The best line and the nodes, for each slice of one beam search."""
    memory = Memory(memory_limit)
    try:
        search, status = Beam(packed, guide, width, splits, memory, line), PAUSED
        while status == PAUSED:
            before, status = search.nodes, search.advance(SLICE)
            if status == WON:
                line = tidied_codes(packed, encode_line(search.line()), _TIDY_NODES)
            yield tuple(line), search.nodes - before
    finally:
        memory.release()
