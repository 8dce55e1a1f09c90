"""Beam search for short lines: all positions of one depth are expanded, and the best go on.

The children that may go on are *candidates*. They keep the order of their parents, so that one row
differs little from the next, and the judge has little to work out again. A *grade* is a score made
coarse enough to be tallied, so that the best are picked without sorting.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import Space
from solver.engine.board.moves import (
    DEAL,
    DEALS_LEFT,
    MOST_MOVES,
    MOVES,
    OFF_TABLE,
    ROW,
    MoveCodes,
    MoveList,
    Rows,
    copy_row,
    follow,
    generate,
    has_room,
    is_won,
    may_deal,
    play,
    source_of,
    target_of,
)
from solver.engine.board.packing import Packed, encode_line, widened
from solver.engine.runtime.bits import wide
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, inlined, kernel, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.search import Search
from solver.engine.runtime.sizes import MAX_DEALS
from solver.engine.runtime.status import EXHAUSTED, NEEDS_COLUMNS, PAUSED, WON
from solver.engine.score.features import habit_of, history_of, kind_of
from solver.engine.score.guides import Guide
from solver.engine.score.judge import (
    NO_EFFECT,
    Judge,
    find_effect,
    score_after,
    take_in_hand,
    tend_effects,
)
from solver.engine.score.novelty import doublings
from solver.engine.shorten.distance import MOVE, PRICES, begin_pricing, distance_of
from solver.engine.win.frontier import Keys, line_to
from solver.game.moves import Line, Move

_GRADES, _POINTS_TO_A_GRADE, _LOWEST_SCORE = 1 << 13, 4, -4096
_NEVER = 1 << 30
_CANDIDATES, _SLOTS = 3, 16  # for each place in the beam
_NUMBER = (1 << 24) - 1  # the low bits of a slot, in which it has its candidate's number

_CANDIDATE = np.dtype(
    [("key", "i8"), ("parent", "u4"), ("move", "u2"), ("grade", "u2"), ("deals_left", "i8")]
)
_QUEUE = np.dtype(  # the candidates with one number of deals left
    [
        ("cut", "i8"),  # the grade from which a child is no candidate
        ("ties", "i8"),  # the places of those with just that grade
        ("places", "i8"),
        ("waiting", "i8"),  # those with no place
        ("tally", "u4", (_GRADES,)),
    ]
)
_STATE = np.dtype(
    [
        ("width", "i8"),
        ("splits", "i8"),
        ("depth", "i8"),  # of the rows that are being expanded
        ("rows", "i8"),
        ("expanded", "i8"),
        ("best_row", "i8"),  # the best line's, at this depth
        ("candidates", "i8"),
        ("queues", _QUEUE, (MAX_DEALS + 1,)),
    ]
)


@bundle
class _Tables(NamedTuple):
    rows: Rows  # row 0 is scratch and row 1 the start
    candidates: Annotated[Array, _CANDIDATE]
    recent: Keys  # keys of candidates, each of which takes the slot of an older one
    best: MoveCodes  # the best line so far stays in the beam, so a narrow one has a win to improve
    moves: MoveList
    state: Annotated[Struct, _STATE]
    prices: Annotated[Struct, PRICES]


@kernel
def _handicap(queue: Struct, variety: int) -> int:
    """In grades. Scores compare less well across deals, so no one queue takes every place."""
    return int(variety * doublings(queue.places) // (16 * _POINTS_TO_A_GRADE))


@kernel
def _share_places(state: Struct, variety: int) -> None:
    """Each goes to the best of the tallied candidates that has none."""
    for _ in range(state.width):
        best, least = 0, _NEVER
        for left, queue in enumerate(state.queues):
            if queue.waiting:
                while queue.tally[queue.cut] <= queue.ties:
                    queue.cut, queue.ties = queue.cut + 1, 0
                if queue.cut + _handicap(queue, variety) < least:
                    best, least = left, queue.cut + _handicap(queue, variety)
        if least == _NEVER:
            return
        queue = state.queues[best]
        queue.waiting -= 1
        queue.places += 1
        queue.ties += 1


@kernel
def _sift(candidates: Array, state: Struct, variety: int) -> None:
    """Keep as many of the best candidates as the beam is wide."""
    for queue in state.queues:
        queue.cut, queue.ties, queue.places, queue.waiting = _GRADES, 0, 0, 0
    for each in candidates[: state.candidates]:
        queue = state.queues[each.deals_left]
        queue.tally[each.grade] += 1
        queue.cut, queue.waiting = min(queue.cut, wide(each.grade)), queue.waiting + 1
    _share_places(state, variety)
    kept = 0
    for each in candidates[: state.candidates]:
        queue = state.queues[each.deals_left]
        queue.tally[each.grade] = 0
        queue.ties -= each.grade == queue.cut
        if each.grade < queue.cut or (each.grade == queue.cut and queue.ties >= 0):
            candidates[kept], kept = each, kept + 1
    state.candidates = kept
    for queue in state.queues:
        queue.cut = queue.cut if queue.waiting else _GRADES


@inlined
def _offer(tables: _Tables, key: int, score: int, move: int, deals_left: int) -> None:
    """A child of the row in hand. Of two ways to one position, the one that scores better stays."""
    _, candidates, recent, _, _, state, _ = tables
    grade = min(max(score - _LOWEST_SCORE, 0) // _POINTS_TO_A_GRADE, _GRADES - 2)
    if grade >= state.queues[deals_left].cut:
        return
    slot, number = key & len(recent) - 1, state.candidates
    if recent[slot] | _NUMBER == key | _NUMBER:
        number = recent[slot] & _NUMBER
        is_waiting = number < state.candidates and candidates[number].key == key
        if not is_waiting or candidates[number].grade <= grade:
            return
    else:
        recent[slot], state.candidates = key & ~_NUMBER | number, number + 1
    new = candidates[number]
    new.key, new.parent, new.move, new.grade = key, state.expanded, move, grade
    new.deals_left = deals_left


@kernel
def _aimed(
    space: Space, tables: _Tables, weights: Struct, move: int, effect: Struct, score: int
) -> int:
    """The score of a child of the row in hand, for a goal short of the win."""
    child = tables.rows[0]
    copy_row(tables.rows[tables.state.expanded], child)
    if move == DEAL or target_of(move) == OFF_TABLE:
        play(space, child, move)
    else:
        child[source_of(move)], child[target_of(move)] = effect.source, effect.target
    if is_won(space, child):
        return _LOWEST_SCORE
    distance = distance_of(space, weights, tables.prices, child)
    return int((weights.network * score + weights.distance * distance) // MOVE)


@inlined
def _expand(space: Space, tables: _Tables, judge: Judge) -> None:
    rows, _, _, best, moves, state, _ = tables
    notes, row = judge.notes, rows[state.expanded]
    history, sums = history_of(space, rows, state.expanded), take_in_hand(space, judge, row, 0)
    total = generate(space, row, moves, state.splits)
    moves.codes[total] = DEAL
    tend_effects(notes)
    for move in moves.codes[: total + may_deal(space, row, moves)]:
        if move == DEAL:
            sums, effect = take_in_hand(space, judge, row, 1), notes.effects[NO_EFFECT]
        else:
            effect = notes.effects[find_effect(space, judge, row, move)]
        owed = sums.owed + effect.owed
        if state.depth + 1 + owed * (space.game.kept == 0) < len(best):
            score = score_after(notes, sums, effect) + notes.weights.thrift * owed
            score += judge.network.habits[habit_of(history, move, kind_of(space, row, move))]
            if space.game.kept:
                score = _aimed(space, tables, notes.weights, move, effect, score)
            _offer(tables, sums.key + effect.key, score, move, row[DEALS_LEFT] - (move == DEAL))


@entry
def _sweep(space: Space, tables: _Tables, judge: Judge, until: int) -> int:
    """Search until `until` rows are expanded. After WON the last row is the won position."""
    rows, candidates, _, best, _, state, prices = tables
    if state.expanded == 0 and space.game.kept:
        begin_pricing(space.game, judge.notes.weights, prices, rows[1, DEALS_LEFT])
    while state.expanded < until:
        # 1. Expand the rows of one depth.
        if not has_room(space):
            return NEEDS_COLUMNS
        state.expanded += 1
        _expand(space, tables, judge)
        if state.expanded == state.rows or state.candidates + MOST_MOVES > len(candidates):
            _sift(candidates, state, judge.notes.weights.variety)
        if state.expanded < state.rows:
            continue
        # 2. Make the rows of the next: the best line's, then the candidates'.
        if state.depth + 1 >= len(best):
            return EXHAUSTED
        follow(space, rows, state.best_row, best[state.depth], state.rows + 1)
        state.best_row = state.rows = state.rows + 1
        for chosen in candidates[: state.candidates]:
            state.rows += 1
            follow(space, rows, chosen.parent, chosen.move, state.rows)
            if is_won(space, rows[state.rows]):
                return WON
        state.depth, state.candidates = state.depth + 1, 0
        for queue in state.queues:
            queue.cut = _GRADES
    return PAUSED


class Beam(Search):
    """A search for a line shorter than `best` that keeps `width` positions at each depth."""

    def __init__(
        self,
        packed: Packed,
        guide: Guide,
        width: int,
        splits: int,
        memory: Memory,
        best: Sequence[Move],
    ) -> None:
        self._memory, self.splits = memory, splits
        self.space, start = packed.open(memory)
        self._judge = guide.judge(self.space.game, packed.deals_left, memory)
        self._state = state = struct(_STATE)
        state["width"], state["splits"], state["queues"]["cut"] = width, splits, _GRADES
        state["rows"] = state["best_row"] = 1
        self._tables = _Tables(
            memory.empty("rows", (width + 1) * len(best) + 2, ROW),
            memory.empty("candidates", _CANDIDATES * width + MOST_MOVES, _CANDIDATE),
            memory.zeros("recent", 1 << (_SLOTS * width).bit_length(), np.dtype("i8")),
            encode_line(best),
            struct(MOVES),
            state,
            memory.empty("prices", 1, PRICES)[0],
        )
        self._tables.rows[1] = start

    @property
    def nodes(self) -> int:
        return int(self._state["expanded"])

    @property
    def rows(self) -> Array:
        """Those in use. The start is row 1."""
        return self._tables.rows[: self._state["rows"] + 1]

    def widen(self) -> None:
        self.space = widened(self.space, self._memory)

    def _larger(self) -> None:
        """Its other tables are made whole at the start."""

    def search(self, nodes: int) -> int:
        return _sweep(self.space, self._tables, self._judge, self.nodes + nodes)

    def line(self) -> Line:
        return line_to(self._tables.rows, int(self._state["rows"]))
