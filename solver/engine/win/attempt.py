"""One best-first search with its growing tables, advanced a slice at a time."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from solver.engine.board.columns import Space
from solver.engine.board.moves import (
    FREELY,
    MOST_MOVES,
    MOVES,
    ROW,
    TO_LENGTHEN,
)
from solver.engine.board.packing import Listing, Packed, decode_line, new_space, unpack, widened
from solver.engine.runtime.bits import wipe
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, kernel, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import Queues, new_queues, restart
from solver.engine.runtime.search import Search
from solver.engine.runtime.sizes import MAX_DEALS
from solver.engine.score.guides import Guide
from solver.engine.score.judge import Judge, begin, new_judge
from solver.engine.win import best_first, frontier
from solver.engine.win.frontier import Frontier, codes_to
from solver.game.moves import Move

SMALLEST_SIZE = 1 << 11  # enough for most deals
_FIRST_CLASSES = 1 << 16
_SMALL_ROWS = 1 << 16
_KEYS_PER_SLICE = 1 << 19
_CHILDREN_PER_ROW = 8
_SLOTS_PER_ROW = 16


@bundle
class _Tables(NamedTuple):
    space: Space
    frontier: Frontier
    judge: Judge
    queues: Queues


def _first_tables(network: Struct, memory: Memory) -> _Tables:
    rows = memory.empty("rows", SMALLEST_SIZE, ROW)
    seen = memory.empty("seen", _SLOTS_PER_ROW * SMALLEST_SIZE, np.dtype("i8"))
    met = memory.empty("met", _FIRST_CLASSES, np.dtype("u2"))
    return _Tables(
        new_space(memory),
        Frontier(rows, seen, met, struct(MOVES), struct(frontier.STATE)),
        new_judge(network, memory),
        new_queues(_CHILDREN_PER_ROW * SMALLEST_SIZE + MOST_MOVES, MAX_DEALS, memory),
    )


@kernel
def _begin(listing: Struct, tables: _Tables) -> None:
    space, frontier, judge, queues = tables
    unpack(listing, space, frontier.rows[1])
    begin(space.game, judge, listing.deals_left)
    state, weights = frontier.state, judge.notes.weights
    state.turn, state.last_turn = weights.turn, weights.last_turn
    state.rows, state.generated, state.expanded, state.dealing.deals_left = 1, 0, 0, 0
    wipe(state.credit)
    wipe(frontier.seen)
    wipe(frontier.met)
    restart(queues, listing.deals_left)


@entry
def _seek(listing: Listing, tables: _Tables, until: int) -> int:
    if tables.frontier.state.rows == 0:
        _begin(listing, tables)
    return best_first.seek(tables.space, tables.frontier, tables.queues, tables.judge, until)


class Attempt(Search):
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
        self._listing, self._memory, self._size = packed.listing, memory, size
        tables = memory.reused("attempt", partial(_first_tables, guide.network))
        judge = guide.in_place_of(tables.judge)
        self._tables = tables if judge is tables.judge else tables._replace(judge=judge)
        self._state = tables.frontier.state
        self._state["rows"] = self._state["nodes"] = 0
        self._state["splits"] = FREELY if complete else TO_LENGTHEN

    @property
    def space(self) -> Space:
        return self._tables.space

    @property
    def splits(self) -> int:
        return int(self._state["splits"])

    @property
    def nodes(self) -> int:
        return int(self._state["nodes"])

    @property
    def generated(self) -> int:
        return int(self._state["generated"])

    @property
    def counts(self) -> dict[str, int]:
        """For `--stats`."""
        return {}

    @property
    def rows(self) -> Array:
        """Those in use. The start is row 1."""
        return self._tables.frontier.rows[: self._state["rows"] + 1]

    def lay_out(self) -> None:
        """Put the position in the tables. The first `advance` does so by itself."""
        Attempt.search(self, 0)

    def widen(self) -> None:
        self._tables = self._tables._replace(space=widened(self.space, self._memory))

    def _larger(self) -> Iterator[None] | None:
        rows = len(self._tables.frontier.rows)
        factor = min(4 if rows < _SMALL_ROWS else 2, self._size // rows)
        return self._grow(factor) if factor > 1 else None

    def _grow(self, factor: int) -> Iterator[None]:
        """One table at a time, so that a large search stays quick to stop."""
        rows, seen, met, moves, state = self._tables.frontier
        memory, size = self._memory, factor * len(rows)
        larger = memory.zeros("seen", factor * len(seen), seen.dtype)
        for start in range(0, len(seen), _KEYS_PER_SLICE):
            yield
            frontier.copy_keys(seen[start : start + _KEYS_PER_SLICE], larger)
        rows = memory.extended("rows", rows, size)
        met = memory.tiled("met", met, factor) if len(met) < len(larger) else met
        self._tables = self._tables._replace(frontier=Frontier(rows, larger, met, moves, state))
        yield
        capacity = _CHILDREN_PER_ROW * size + MOST_MOVES
        entries = memory.extended("entries", (queues := self._tables.queues).entries, capacity)
        self._tables = self._tables._replace(queues=queues._replace(entries=entries))

    def search(self, nodes: int) -> int:
        return _seek(self._listing, self._tables, self.nodes + nodes)

    def codes(self) -> Array:
        """Of the moves to the last row."""
        return codes_to(self._tables.frontier.rows, int(self._state["rows"]))

    def line(self) -> tuple[Move, ...]:
        return decode_line(self.codes())
