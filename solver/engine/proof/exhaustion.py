"""One complete depth-first search with its growing tables, advanced a slice at a time."""

from collections.abc import Iterator

import numpy as np

from solver.engine.board.moves import MOVES
from solver.engine.board.packing import Packed, decode_line, widened
from solver.engine.proof import depth_first
from solver.engine.relaxed.known import Known
from solver.engine.relaxed.relaxed_game import DEAD, HOPEFUL, RelaxedGame, by_deals_left
from solver.engine.runtime.fingerprints import Fingerprints
from solver.engine.runtime.kernel import Array, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.search import Search
from solver.engine.score.guides import Guide
from solver.game.moves import Move


class Exhaustion(Search):
    """The complete search. With a `relaxed_game` it prunes, and if it `counts` it goes past wins.

    If it `refers`, it stops at each position with no stock for which the relaxed game has hope,
    until it is told what to make of that. Unless it `asks`, the relaxed game only takes notes.
    """

    def __init__(
        self,
        packed: Packed,
        guide: Guide,
        memory: Memory,
        relaxed_game: RelaxedGame | None,
        counts: bool = False,
        refers: bool = False,
        asks: bool = True,
    ) -> None:
        packed.check_copies()
        self._memory = memory
        self.space, start = packed.open(memory)
        self._judge = guide.judge(self.space.game, packed.deals_left, memory)
        self._state = struct(depth_first.STATE)
        self._state["counts"], self._state["prunes"] = counts, asks and relaxed_game is not None
        self._state["refers"] = refers
        self._relaxed_game = relaxed_game or RelaxedGame(Known(memory), memory)
        self._visited = Fingerprints(memory)
        self._path = memory.stretched("path", 1024, depth_first.STEP)
        self._rows = np.tile(start, (depth_first.IN_HAND + 1, 1))
        self._moves = struct(MOVES)

    @property
    def nodes(self) -> int:
        return int(self._state["nodes"])

    @property
    def positions(self) -> int:
        return int(self._state["positions"])

    @property
    def counts(self) -> dict[str, int]:
        return by_deals_left("positions", self._state["positions_at"])

    @property
    def stockless(self) -> int:
        """The positions with no stock."""
        return int(self._state["positions_at"][0])

    @property
    def row(self) -> Array:
        """The position in hand, to which `line` leads."""
        return self._rows[depth_first.IN_HAND, :]

    def tell(self, is_lost: bool) -> None:
        self._state["opinion"] = DEAD if is_lost else HOPEFUL

    def widen(self) -> None:
        self.space = widened(self.space, self._memory)

    def _larger(self) -> Iterator[None]:
        if self._state["depth"] == len(self._path):
            longer = len(self._path) * 9 // 8 + 4096
            self._path = self._memory.stretched("path", longer, depth_first.STEP)
        else:
            yield from self._visited.grown()

    def search(self, nodes: int) -> int:
        self._state["capacity"] = self._visited.capacity
        tables = self._visited.table, self._path, self._rows, self._moves, self._state, self._judge
        walk, until = depth_first.Walk(*tables), self.nodes + nodes
        return depth_first.exhaust(self.space, walk, self._relaxed_game.tables, until)

    def line(self) -> tuple[Move, ...]:
        return decode_line(self._path["move"][: self._state["depth"]])
