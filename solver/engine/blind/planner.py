"""From what a person sees to the plans worth considering."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.engine.blind import lookahead
from solver.engine.board.columns import FACE_DOWN, MYSTERY, ONE_CARD
from solver.engine.board.moves import MOST_MOVES, MOVES, PARENT, ROW_WORDS
from solver.engine.board.packing import CARD_CODES, Packed, intern_row, widened
from solver.engine.board.terms import Weights
from solver.engine.runtime.kernel import struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import MAX_DEALS, new_queues
from solver.engine.score.weights import tuned
from solver.engine.win import frontier
from solver.engine.win.frontier import line_to
from solver.game.games import GAMES, SPIDER
from solver.game.moves import Deal, Line
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.view import View

_MOST_NODES = 1 << 17
_CHILDREN_PER_NODE = 12
_FACE_UP = {card: code + ONE_CARD for card, code in CARD_CODES.items()}
_FACE_DOWN = [MYSTERY + ONE_CARD + FACE_DOWN]


class Style(NamedTuple):
    """The weights half way through the stock, and their gain from its first deal to its last."""

    blind: Weights
    drift: Weights


def tuned_style(suits: int) -> Style:
    """Three suits are played like four."""
    return Style(*(tuned(SPIDER, f"{kind} {4 if suits == 3 else suits}") for kind in Style._fields))


@lru_cache(maxsize=256)
def _weights_for(style: Style, deals_left: int) -> Weights:
    late = 0.5 - deals_left / MAX_DEALS
    return Weights(*(round(w + late * gain) for w, gain in zip(*style, strict=True)))


class Ending(NamedTuple):
    """The best table that begins with turning one card, or with none. Lower scores are better."""

    score: int
    row: int  # valid until the next search


class Planner:
    """Searches views of one game under one set of rules. No search depends on those before it."""

    def __init__(self, game: str, rules: Rules, style: Style | None = None) -> None:
        self._memory, self._rules = Memory(1 << 30), rules
        self._style = style or tuned_style(rules.suits)
        self._width = width = GAMES[game].width
        self._blank = Packed(Position(((),) * width, (0,) * width, (), rules))
        self._rows = np.zeros((_MOST_NODES + 64, ROW_WORDS), np.uint32)
        self._queues = new_queues(_CHILDREN_PER_NODE * _MOST_NODES + MOST_MOVES, 0, self._memory)
        self._moves, self._state = struct(MOVES), struct(frontier.STATE)
        self.nodes = 0

    def endings(self, view: View, budget: int) -> list[Ending]:
        """The best first. A budget above `_MOST_NODES`, which the tables hold, is cut to that."""
        budget = min(budget, _MOST_NODES)
        weights = _weights_for(self._style, view.deals_left)
        self._space, self._rows[1] = self._blank.open(weights, self._memory)
        while len(self._space.columns) < 2 * budget:
            self._space = widened(self._space, self._memory)
        runs: list[int] = []
        for hidden, cards in zip(view.hidden, view.face_up, strict=True):
            runs += [*_FACE_DOWN * hidden, *map(_FACE_UP.__getitem__, cards), 0]
        intern_row(self._space, np.array(runs, np.uint16), self._rows[1])
        room = _CHILDREN_PER_NODE * budget + MOST_MOVES
        slots = 1 << (4 * room // 3).bit_length()
        seen = self._memory.zeros("seen", slots, np.dtype("i8"))
        met = self._memory.zeros("met", slots, np.dtype("u2"))
        tables = frontier.Frontier(self._rows, seen, met, self._moves, self._state)
        queues = self._queues._replace(entries=self._queues.entries[:room])
        best = np.zeros(lookahead.DEALS + 1, lookahead.BEST)
        must_fill = view.deals_left > 0 and self._rules.dealing == "strict"
        lookahead.look_ahead(self._space, tables, queues, best, must_fill, budget)
        self.nodes += int(self._state["nodes"])
        return sorted(
            Ending(score, row)
            for kind, (score, row) in enumerate(best.tolist())
            if row and (kind != lookahead.DEALS or view.deals_left)
        )

    def moves(self, ending: Ending) -> Line:
        """Its moves up to the first card turned, or else all of them and the deal."""
        row, first_turn = ending.row, 0
        while row > 1 and MYSTERY in self._space.columns["last"][self._rows[row, : self._width]]:
            row, first_turn = int(self._rows[row, PARENT]), row
        return (
            line_to(self._rows, first_turn) if first_turn else (*line_to(self._rows, row), Deal())
        )

    def close(self) -> None:
        self._memory.release()
