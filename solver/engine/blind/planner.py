"""From what a person sees to the plans worth considering."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.engine.blind import lookahead
from solver.engine.blind.terms import FACTS, TERMS, Scorer, Terms
from solver.engine.board.columns import FACE_DOWN, MYSTERY, ONE_CARD
from solver.engine.board.moves import MOST_MOVES, MOVES, PARENT, ROW_WORDS
from solver.engine.board.packing import CARD_CODES, Packed, intern_row, widened
from solver.engine.runtime.kernel import struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import MAX_DEALS, new_queues
from solver.engine.win import frontier
from solver.engine.win.frontier import line_to
from solver.game.cards import UNKNOWN
from solver.game.games import GAMES
from solver.game.moves import Deal, Line
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.view import View

STYLES_FILE = Path(__file__).with_name("styles.json")
_MOST_NODES = 1 << 17
_CHILDREN_PER_NODE = 12
_RUNS = {card: code + ONE_CARD for card, code in (CARD_CODES | {UNKNOWN: MYSTERY}).items()}


class Style(NamedTuple):
    """The weights half way through the stock, and their gain from its first deal to its last."""

    blind: Terms
    drift: Terms


@cache
def tuned_style(suits: int) -> Style:
    """As `bench.tune_blind` writes them. Three suits are played like four."""
    sets, suits = json.loads(STYLES_FILE.read_text()), 4 if suits == 3 else suits
    return Style(*(Terms(**sets[f"{kind} {suits}"]) for kind in Style._fields))


@lru_cache(maxsize=256)
def _terms_for(style: Style, deals_left: int) -> Terms:
    late = 0.5 - deals_left / MAX_DEALS
    return Terms(*(round(w + late * gain) for w, gain in zip(*style, strict=True)))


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
        self._space, self._rows[1] = self._blank.open(self._memory)
        while len(self._space.columns) < 2 * budget:
            self._space = widened(self._space, self._memory)
        scorer = Scorer(
            np.array(_terms_for(self._style, view.deals_left), np.int32).view(TERMS)[0],
            self._memory.zeros("facts", len(self._space.columns), FACTS),
            np.ones(1, np.int64),
        )
        runs: list[int] = []
        face_down = view.remembered or [(UNKNOWN,) * hidden for hidden in view.hidden]
        for down, up in zip(face_down, view.face_up, strict=True):
            runs += [*(_RUNS[card] + FACE_DOWN for card in down), *map(_RUNS.__getitem__, up), 0]
        intern_row(self._space, np.array(runs, np.uint16), self._rows[1])
        room = _CHILDREN_PER_NODE * budget + MOST_MOVES
        slots = 1 << (4 * room // 3).bit_length()
        seen = self._memory.zeros("seen", slots, np.dtype("i8"))
        met = self._memory.zeros("met", slots, np.dtype("u2"))
        tables = frontier.Frontier(self._rows, seen, met, self._moves, self._state)
        queues = self._queues._replace(entries=self._queues.entries[:room])
        best = np.zeros(lookahead.DEALS + 1, lookahead.BEST)
        must_fill = view.deals_left > 0 and self._rules.dealing == "strict"
        lookahead.look_ahead(self._space, tables, scorer, queues, best, must_fill, budget)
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
