"""One best-first search with its growing tables, advanced a slice at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.engine.board.columns import Space
from solver.engine.board.moves import FREELY, MOST_MOVES, MOVES, ROW_WORDS, TO_LENGTHEN
from solver.engine.board.packing import Packed, new_space, unpack, widened
from solver.engine.runtime.bits import wipe
from solver.engine.runtime.kernel import Array, entry, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import MAX_DEALS, Queues, new_queues, restart
from solver.engine.runtime.status import FULL, NEEDS_COLUMNS, PAUSED
from solver.engine.score.guides import Guide
from solver.engine.score.judge import Judge, new_judge
from solver.engine.win import best_first, frontier
from solver.engine.win.frontier import Frontier, line_to
from solver.game.moves import Move

_FIRST_ROWS = 1 << 10  # enough for most deals, and few enough to stay in the processor's cache
_FIRST_CLASSES = 1 << 16
_SMALL_ROWS = 1 << 16
_KEYS_PER_SLICE = 1 << 19
_CHILDREN_PER_ROW = 8
_SLOTS_PER_ROW = 16


class _Tables(NamedTuple):
    space: Space
    frontier: Frontier
    judge: Judge
    queues: Queues


def _first_tables(memory: Memory) -> _Tables:
    rows = memory.empty("rows", _FIRST_ROWS * ROW_WORDS, np.dtype("u4")).reshape(-1, ROW_WORDS)
    seen = memory.empty("seen", _SLOTS_PER_ROW * _FIRST_ROWS, np.dtype("i8"))
    met = memory.empty("met", _FIRST_CLASSES, np.dtype("u2"))
    return _Tables(
        new_space(memory),
        Frontier(rows, seen, met, struct(MOVES), struct(frontier.STATE)),
        new_judge(None, memory),
        new_queues(_CHILDREN_PER_ROW * _FIRST_ROWS + MOST_MOVES, MAX_DEALS, memory),
    )


@entry
def _restart(frontier: Frontier, queues: Queues, deals_left: int, splits: int) -> None:
    state = frontier.state
    state.splits, state.rows, state.nodes, state.generated, state.expanded = splits, 1, 0, 0, 0
    wipe(state.credit)
    wipe(frontier.seen)
    wipe(frontier.met)
    restart(queues, deals_left)


class Attempt:
    """One best-first search that may grow to `size` expansions, a power of two from 1,024."""

    def __init__(
        self,
        packed: Packed,
        guide: Guide,
        size: int,
        memory: Memory,
        *,
        complete: bool,
    ) -> None:
        self._memory, self._size = memory, size
        self.space, self._frontier, judge, self._queues = memory.reused("attempt", _first_tables)
        unpack(packed.listing, self.space, self._frontier.rows[1])
        _restart(
            self._frontier, self._queues, packed.deals_left, FREELY if complete else TO_LENGTHEN
        )
        self._judge = guide.in_place_of(judge, self.space.game, packed.deals_left)
        self._state = self._frontier.state
        self._growth: Iterator[bool] = iter(())

    @property
    def nodes(self) -> int:
        return int(self._state["nodes"])

    @property
    def generated(self) -> int:
        return int(self._state["generated"])

    @property
    def rows(self) -> Array:
        """Those in use. The start is row 1."""
        return self._frontier.rows[: self._state["rows"] + 1]

    def advance(self, nodes: int) -> int:
        """Search on, or spend the slice on making room."""
        if next(self._growth, False):
            return PAUSED
        status = self._search(self.nodes + nodes)
        rows = len(self._frontier.rows)
        if status == NEEDS_COLUMNS:
            self.widen()
        elif status == FULL and rows < self._size:
            self._growth = self._grow(min(4 if rows < _SMALL_ROWS else 2, self._size // rows))
        else:
            return status
        return PAUSED

    def widen(self) -> None:
        self.space = widened(self.space, self._memory)

    def _grow(self, factor: int) -> Iterator[bool]:
        """One table at a time, so that a large search stays quick to stop."""
        rows, seen, met, moves, state = self._frontier
        memory, size = self._memory, factor * len(rows)
        larger = memory.zeros("seen", factor * len(seen), seen.dtype)
        for start in range(0, len(seen), _KEYS_PER_SLICE):
            yield True
            frontier.copy_keys(seen[start : start + _KEYS_PER_SLICE], larger)
        rows = memory.extended("rows", rows.ravel(), size * ROW_WORDS).reshape(-1, ROW_WORDS)
        met = memory.tiled("met", met, factor) if len(met) < len(larger) else met
        self._frontier = Frontier(rows, larger, met, moves, state)
        yield True
        capacity = _CHILDREN_PER_ROW * size + MOST_MOVES
        entries = memory.extended("entries", self._queues.entries, capacity)
        self._queues = self._queues._replace(entries=entries)

    def _search(self, until: int) -> int:
        return best_first.seek(self.space, self._frontier, self._judge, self._queues, until)

    def line(self) -> tuple[Move, ...]:
        return line_to(self._frontier.rows, int(self._state["rows"]))
