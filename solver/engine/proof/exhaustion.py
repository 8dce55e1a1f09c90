"""One complete depth-first search with its growing tables, advanced a slice at a time."""

import numpy as np

from solver.engine.board.moves import MOVES
from solver.engine.board.packing import Packed, decode_line, widened
from solver.engine.proof import depth_first
from solver.engine.proof.dead_ends import Oracle
from solver.engine.proof.known import Known
from solver.engine.runtime.fingerprints import Fingerprints
from solver.engine.runtime.kernel import struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.status import FULL, NEEDS_COLUMNS, PAUSED
from solver.engine.score.guides import Guide
from solver.game.moves import Move


class Exhaustion:
    """The complete search. With an `oracle` it prunes, and if it `counts` it goes past wins."""

    def __init__(
        self,
        packed: Packed,
        guide: Guide,
        memory: Memory,
        oracle: Oracle | None,
        counts: bool = False,
    ) -> None:
        packed.check_copies()
        self._memory = memory
        self.space, start = packed.open(memory)
        self._judge = guide.judge(self.space.game, packed.deals_left, memory)
        self._state = struct(depth_first.STATE)
        self._state["counts"], self._state["prunes"] = counts, oracle is not None
        self._oracle = oracle or Oracle(Known(memory), memory)
        self._visited = Fingerprints(memory)
        self._path = memory.stretched("path", 1024, depth_first.STEP)
        self._rows = np.tile(start, (depth_first.HERE + 1, 1))
        self._moves = struct(MOVES)
        self._status = PAUSED

    @property
    def nodes(self) -> int:
        return int(self._state["nodes"])

    @property
    def positions(self) -> int:
        return int(self._state["positions"])

    def advance(self, nodes: int) -> int:
        """Search on, or spend the slice on making room."""
        if self._status == NEEDS_COLUMNS:
            self.space = widened(self.space, self._memory)
        elif self._status == FULL and self._state["depth"] == len(self._path):
            longer = len(self._path) * 9 // 8 + 4096
            self._path = self._memory.stretched("path", longer, depth_first.STEP)
        elif self._status == FULL:
            self._visited.grow()
            if self._visited.growing:
                return PAUSED
        self._state["capacity"] = self._visited.capacity
        tables = self._visited.table, self._path, self._rows, self._moves, self._state, self._judge
        walk = depth_first.Walk(*tables)
        dead_ends = self._oracle.dead_ends
        self._status = depth_first.exhaust(self.space, walk, dead_ends, self.nodes + nodes)
        return PAUSED if self._status in (FULL, NEEDS_COLUMNS) else self._status

    def line(self) -> tuple[Move, ...]:
        return decode_line(self._path["move"][: self._state["depth"]])
