"""Which strategy runs next. Shares are of nodes, never of time, so that runs repeat."""

from collections.abc import Collection

from solver.engine.strategy import Step, Strategy
from solver.game.games import GAMES
from solver.game.position import Position

_EARLY = 25_000  # the nodes of the early stage, for each deck
_LONG_STOCK = 40  # cards
_FRESH, _LONG_EARLY = 20_000, 200_000  # the nodes of those stages with a long stock


class Turns:
    """Each step earns every strategy its share of the nodes spent, and costs the one that took it
    all of them. The strategy that is owed most goes next."""

    def __init__(self, position: Position, stuck_for: int) -> None:
        self._has_stock = bool(position.stock)
        # With a long stock a loss is very rare, and the relaxed game is slow to find its hope.
        is_long = len(position.stock) >= _LONG_STOCK
        self._fresh = _FRESH if is_long else 0
        self._early = _LONG_EARLY if is_long else _EARLY * GAMES[position.game].decks
        self._is_roomy, self._is_hopeful, self._is_drowning = False, is_long, False
        self._stuck_for = stuck_for  # nodes
        self._owed: dict[str, float] = {}  # likewise, by strategy
        self._shares: dict[str, int] = {}

    def next(self, strategies: Collection[Strategy], nodes: int) -> str:
        """Of those that have not ended, the name of the one that is owed most."""
        stage = self._stage(nodes)
        ready = [s for s in strategies if self._is_drowning or not s.waits_for_drowning]
        self._shares = {s.name: share for s in ready if (share := getattr(s.share, stage))}
        self._shares = self._shares or {next(iter(strategies)).name: 1}
        self._owed = self._owed or {strategy.name: strategy.lead for strategy in strategies}
        return max(self._shares, key=self._owed.__getitem__)

    def charge(self, turn: str, step: Step) -> None:
        total = sum(self._shares.values())
        for name, share in self._shares.items():
            self._owed[name] += step.nodes * (share / total - (name == turn))
        self._is_roomy |= step.is_roomy
        self._is_hopeful |= step.is_hopeful
        self._is_drowning |= step.is_drowning
        self._stuck_for = max(0, self._stuck_for + step.stuck_for - step.nodes)

    def _stage(self, nodes: int) -> str:
        """A field of `Share`."""
        if self._stuck_for:
            return "stuck"
        if nodes < self._fresh:
            return "fresh"
        if nodes < self._early:
            return "early" if self._has_stock or self._is_roomy or self._is_hopeful else "cramped"
        stage = "hopeful" if self._is_hopeful else "late"
        return f"{stage}_with_stock" if self._has_stock else stage
