"""Which method runs next. Shares are of nodes, never of time, so that runs repeat."""

from collections.abc import Collection

from solver.engine.runtime.slices import Allowance

WIN, HIDDEN_WIN, PROOF = range(3)

_HEAD_START = 3000  # nodes in which most deals are won
_RESISTANT = {1: 50_000, 2: 400_000}  # nodes, by decks
_LONG_STOCK = 40  # cards, with which a loss is so rare that a deal counts as resistant far later


class Turns:
    def __init__(self, decks: int, stock: int, allowance: Allowance) -> None:
        self._has_stock, self._allowance = stock > 0, allowance
        self._resistant = _RESISTANT[decks] * (10 if stock >= _LONG_STOCK else 1)
        self._owed = [0.0, 0.0, 1.0]  # nodes
        self._shares: dict[int, int] = {}

    def is_head_start(self, nodes: int) -> bool:
        """Whether plain attempts still have every turn."""
        return nodes < _HEAD_START and self._allowance.for_proof == 0

    def next(self, methods: Collection[int], nodes: int) -> int:
        """Of those still running, the one that is owed most."""
        shares = (0, 0, 1) if self._allowance.for_proof > 0 else self._shares_at(nodes)
        self._shares = {method: shares[method] for method in methods if shares[method]} or {WIN: 1}
        return max(self._shares, key=self._owed.__getitem__)

    def charge(self, turn: int, spent: int) -> None:
        total = sum(self._shares.values())
        for method, share in self._shares.items():
            self._owed[method] += spent * (share / total - (method == turn))
        self._allowance.for_proof = max(0, self._allowance.for_proof - spent)

    def _shares_at(self, nodes: int) -> tuple[int, int, int]:
        has_stock, allowance = self._has_stock, self._allowance
        if nodes < self._resistant:  # the relaxed game settles most losses, which are cramped
            return (9, 0, 1) if has_stock or allowance.has_room or allowance.has_hope else (1, 0, 2)
        if not allowance.has_hope:
            return (1, 2, 5) if has_stock else (1, 0, 3)
        return (3, 9, 8) if has_stock else (1, 7, 2)
