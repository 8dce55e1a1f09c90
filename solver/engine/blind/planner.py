"""From what a person sees to the plans worth considering."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.engine.blind import lookahead
from solver.engine.blind.chance import LAYOUT, NOTES, ODDS_ONE, OUTLOOK, Forecaster
from solver.engine.blind.features import circumstances
from solver.engine.blind.first_turn import first_turn
from solver.engine.blind.terms import FACTS, TERMS, Scorer, Terms
from solver.engine.board.columns import FACE_DOWN, MYSTERY, ONE_CARD
from solver.engine.board.moves import (
    FREELY,
    IN_SUIT,
    MOST_MOVES,
    MOST_NEW_COLUMNS,
    MOVES,
    PARENT,
    ROW,
    depth_of,
)
from solver.engine.board.packing import CARD_CODES, Packed, decode_line
from solver.engine.runtime.kernel import Struct, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.queue import new_queues
from solver.engine.runtime.sizes import MAX_BLIND_WIDTH
from solver.engine.win.frontier import STATE, Frontier, line_to
from solver.game.cards import SUITS, UNKNOWN, Card
from solver.game.errors import InputError
from solver.game.games import GAMES
from solver.game.moves import Deal, Line
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.view import View

TERMS_FILE = Path(__file__).with_name("terms.json")
NETWORK_FILE = Path(__file__).with_name("chance.network")
_MOST_NODES = 1 << 17
_CHILDREN_PER_NODE = 12
_SPARE_ROWS = 64
_RUNS = {card: code + ONE_CARD for card, code in (CARD_CODES | {UNKNOWN: MYSTERY}).items()}


class Ending(NamedTuple):
    """The best table that begins with turning one card, or with none."""

    odds: float  # their natural logarithm
    row: int  # valid until the next search


@cache
def tuned_terms() -> Terms:
    """Those that `bench.training.tune_blind` writes."""
    return Terms(**json.loads(TERMS_FILE.read_text()))


@cache
def trained() -> Struct:
    """The network that `bench.training.train_blind` writes."""
    return LAYOUT.read(NETWORK_FILE)


@lru_cache(maxsize=1024)
def _packed(down: int | tuple[Card, ...], up: tuple[Card, ...]) -> bytes:
    """A column card by card, and a 0."""
    face_down = (UNKNOWN,) * down if isinstance(down, int) else down
    runs = [*(_RUNS[card] + FACE_DOWN for card in face_down), *map(_RUNS.__getitem__, up), 0]
    return np.array(runs, np.uint16).tobytes()


@lru_cache(maxsize=1024)
def _outlook(game: str, rules: Rules, deals_left: int, finished: tuple[str, ...]) -> Struct:
    outlook, runs = struct(OUTLOOK), GAMES[game].runs(rules.suits)
    outlook["deals_left"] = deals_left
    outlook["runs"] = [runs.count(suit) - finished.count(suit) for suit in SUITS]
    outlook["circumstances"] = [circumstances(game, rules, deals_left, t) for t in (False, True)]
    return outlook


class Planner:
    """Searches views of one game under one set of rules. No search depends on those before it."""

    def __init__(
        self, game: str, rules: Rules, terms: Terms | None = None, network: Struct = None
    ) -> None:
        self._memory = memory = Memory(1 << 30)
        self._terms = np.array(terms or tuned_terms(), np.int32).view(TERMS)[0]
        if (width := GAMES[game].width) > MAX_BLIND_WIDTH:
            raise InputError(f"the blind player plays at most {MAX_BLIND_WIDTH} columns")
        self.space = Packed(Position(((),) * width, (0,) * width, (), rules, game)).open(memory)[0]
        notes = memory.empty("forecasts", 1, NOTES)[0]
        self.forecaster = Forecaster(trained() if network is None else network, notes)
        self._best = np.zeros(lookahead.DEALS + 1, lookahead.BEST)
        self.nodes = self._budget = 0

    def endings(self, view: View, budget: int, splits: int = IN_SUIT) -> list[Ending]:
        """The best first. A budget above `_MOST_NODES`, which the tables hold, is cut to that."""
        if (budget := min(budget, _MOST_NODES)) != self._budget:
            self._make_room(budget)
        self._frontier.state["splits"] = splits
        columns = bytearray().join(map(_packed, view.remembered or view.hidden, view.face_up))
        self.nodes += lookahead.look_ahead(
            self.space,
            self._frontier,
            self._scorer,
            self.forecaster,
            self._queues,
            _outlook(view.game, view.rules, view.deals_left, view.finished),
            np.frombuffer(columns, np.uint16),
            self._best,
            budget,
        )
        endings = (Ending(odds / ODDS_ONE, row) for odds, row in self._best.tolist() if row)
        return sorted(endings, reverse=True)

    def best_endings(self, view: View, budget: int, last_try: int) -> list[Ending]:
        """As `endings`, but before it finds none it tries every move, with a further budget."""
        return self.endings(view, budget) or self.endings(view, budget + last_try, FREELY)

    def _make_room(self, budget: int) -> None:
        memory, room, self._budget = self._memory, _CHILDREN_PER_NODE * budget + MOST_MOVES, budget
        columns = 1 << (4 * budget + MOST_NEW_COLUMNS).bit_length()
        self.space = self.space._replace(
            columns=memory.extended("columns", self.space.columns[:1].copy(), columns),
            slots=memory.empty("slots", 2 * columns, self.space.slots.dtype),
        )
        facts = memory.zeros("facts", columns, FACTS)
        self._scorer = Scorer(self._terms, facts, np.ones(1, np.int64))
        self.rows = memory.zeros("rows", budget + _SPARE_ROWS, ROW)
        slots = 1 << (4 * room // 3).bit_length()
        seen, met = (
            memory.empty("seen", slots, np.dtype("i8")),
            memory.empty("met", slots, np.dtype("u2")),
        )
        self._frontier = Frontier(self.rows, seen, met, struct(MOVES), struct(STATE))
        self._queues = new_queues(room, 0, memory)

    def moves(self, ending: Ending) -> Line:
        """Those of its moves that turn a card, or else all of them and the deal."""
        line = np.empty(depth_of(self.rows[ending.row]), np.uint16)
        count = first_turn(self.space, self.rows, ending.row, line)
        return decode_line(line[:count][::-1]) or (*line_to(self.rows, ending.row), Deal())

    def whole_line(self, ending: Ending) -> Line:
        """Past every card that it turns, and short of any filling of columns for the deal."""
        return line_to(self.rows, self.judged_rows(ending)[0])

    def judged_rows(self, ending: Ending) -> list[int]:
        """The table that the search chose, and those that it became as columns were filled."""
        rows = [ending.row]
        while rows[0] > self._frontier.state["nodes"]:
            rows.insert(0, int(self.rows[rows[0], PARENT]))
        return rows

    def close(self) -> None:
        self._memory.release()
