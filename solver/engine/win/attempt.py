"""One best-first search with its growing tables, advanced a slice at a time."""

from collections.abc import Iterator

import numpy as np

from solver.engine.board.moves import FREELY, MOST_MOVES, MOVES, ROW_WORDS, TO_LENGTHEN
from solver.engine.board.packing import Packed, widened
from solver.engine.runtime.kernel import Array, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import new_queues
from solver.engine.runtime.status import FULL, NEEDS_COLUMNS, PAUSED
from solver.engine.score.guides import Guide
from solver.engine.win import best_first, frontier
from solver.engine.win.frontier import line_to
from solver.game.moves import Move

_FIRST_ROWS = 4096
_SMALL_ROWS = 1 << 16
_KEYS_PER_SLICE = 1 << 19
_CHILDREN_PER_ROW = 8
_SLOTS_PER_ROW = 16


class Attempt:
    """One best-first search that may grow to `size` expansions, a power of two."""

    def __init__(
        self,
        packed: Packed,
        guide: Guide,
        size: int,
        memory: Memory,
        *,
        complete: bool,
    ) -> None:
        self._memory = memory
        self.space, start = packed.open(memory)
        self._judge = guide.judge(self.space.game, packed.deals_left, memory)
        self._state = struct(frontier.STATE)
        self._state["splits"], self._state["rows"] = FREELY if complete else TO_LENGTHEN, 1
        self._growth: Iterator[bool] = iter(())
        self._size, first = size, min(size, _FIRST_ROWS)
        rows = memory.empty("rows", first * ROW_WORDS, start.dtype).reshape(-1, ROW_WORDS)
        rows[1] = start
        seen = memory.zeros("seen", _SLOTS_PER_ROW * first, np.dtype("i8"))
        met = memory.zeros("met", _SLOTS_PER_ROW * first, np.dtype("u2"))
        self._frontier = frontier.Frontier(rows, seen, met, struct(MOVES), self._state)
        self._queues = new_queues(_CHILDREN_PER_ROW * first + MOST_MOVES, packed.deals_left, memory)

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
        met = memory.tiled("met", met, factor)
        self._frontier = frontier.Frontier(rows, larger, met, moves, state)
        yield True
        capacity = _CHILDREN_PER_ROW * size + MOST_MOVES
        entries = memory.extended("entries", self._queues.entries, capacity)
        self._queues = self._queues._replace(entries=entries)

    def _search(self, until: int) -> int:
        return best_first.seek(self.space, self._frontier, self._judge, self._queues, until)

    def line(self) -> tuple[Move, ...]:
        return line_to(self._frontier.rows, int(self._state["rows"]))
