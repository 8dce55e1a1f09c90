"""A kernel with growing tables, run in slices so that Python keeps the clock and sees Ctrl-C."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from solver.engine.runtime.status import FULL, NEEDS_COLUMNS, PAUSED

SLICE = 4096  # nodes


class Search(ABC):
    """A kernel stops before it would overrun a table. This makes room, and lets it go on."""

    _growth: Iterator[None] | None = None

    @property
    @abstractmethod
    def nodes(self) -> int: ...

    def advance(self, nodes: int) -> int:
        """Search on for so many nodes, or spend the slice on making room. Returns a status."""
        for _ in self._growth or ():
            return PAUSED
        status = self.search(nodes)
        self._growth = self._larger() if status == FULL else None
        if status == NEEDS_COLUMNS:
            self.widen()
        return PAUSED if status == NEEDS_COLUMNS or self._growth else status

    @abstractmethod
    def widen(self) -> None:
        """Make room for more columns."""

    @abstractmethod
    def search(self, nodes: int) -> int:
        """One call of the kernel, for at most so many nodes. Returns a status."""

    @abstractmethod
    def _larger(self) -> Iterator[None] | None:
        """Enlarges the tables that are full, and yields after each slice of that work but the last.
        None if they may not grow, so that the search ends as FULL."""
