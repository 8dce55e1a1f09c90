"""The steps that the best-first and beam searches share: scoring children and making moves."""

from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from solver.engine.board.columns import KING, Space
from solver.engine.board.moves import (
    DEAL,
    DEALS_LEFT,
    MOST_MOVES,
    PARENT,
    MoveCodes,
    MoveList,
    Rows,
    count_of,
    depth_of,
    follow,
    generate,
    has_room,
    last_move_of,
    may_deal,
    move_of,
    source_of,
    target_of,
)
from solver.engine.board.packing import decode_line
from solver.engine.runtime.bits import prefetch
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, inlined, kernel
from solver.engine.runtime.queue import Queues, pop, push
from solver.engine.runtime.sizes import MAX_DEALS
from solver.engine.runtime.status import FULL, NEEDS_COLUMNS, PAUSED
from solver.engine.score.features import DEALING, habit_of, history_of, kind_of
from solver.engine.score.judge import (
    NO_EFFECT,
    Judge,
    find_effect,
    score_after,
    take_in_hand,
    tend_effects,
)
from solver.engine.score.novelty import LEVELS_TO_A_DEAL, Shape, repetition, shape_after, staleness
from solver.game.moves import Move

_DEALING = np.dtype(
    [
        ("deals_left", "i8"),  # in the present turn
        ("best", "i8"),  # the best score that this turn has dealt from
        ("leap", "i8"),  # what the last deal that was scored added to its position's priority
    ]
)
STATE = np.dtype(
    [
        ("splits", "i8"),  # when runs may be split
        ("rows", "i8"),
        ("nodes", "i8"),
        ("generated", "i8"),
        ("expanded", "i8"),  # the last row whose children have been queued
        ("enough", "i8"),  # nodes, for a search that lowers its own budget
        ("turn", "i8"),  # expansions that a queue with stock gets at a time
        ("last_turn", "i8"),  # and the queue without
        ("credit", "i8", (MAX_DEALS + 1,)),
        ("dealing", _DEALING),
        ("effects", "u2", (MOST_MOVES,)),  # of the moves in hand
        ("points", "i4", (MOST_MOVES,)),  # likewise
    ],
    align=True,
)

Keys: TypeAlias = Annotated[Array, np.int64]

_SPARE_ROWS = 16
_NO_CARDS = -1


@bundle
class Frontier(NamedTuple):
    """The tables of one attempt."""

    rows: Rows  # every expanded position; row 1 is the start
    seen: Keys  # 64-bit keys of every generated position
    met: Annotated[Array, np.uint16]  # positions generated so far, by novelty class
    moves: MoveList
    state: Annotated[Struct, STATE]


@kernel
def is_new(seen: Array, key: int) -> bool:
    mask = len(seen) - 1
    slot = key >> 1 & mask
    while seen[slot] != key:
        if seen[slot] == 0:
            seen[slot] = key
            return True
        slot = slot + 1 & mask
    return False


@kernel
def _just_moved(space: Space, rows: Array, node: int) -> int:
    """The cards that the last move took, as a move with no target, if that was all that it did.
    Wherever they go next, the position before has been there in one move or none."""
    move, before = last_move_of(rows[node]), rows[rows[node, PARENT]]
    if move == DEAL or not 0 < count_of(move) < KING:
        return _NO_CARDS
    source, target = space.columns[before[source_of(move)]], target_of(move)
    added = space.columns[rows[node, target]].cards - space.columns[before[target]].cards
    is_plain = source.uncovered == source.beneath and added == count_of(move)
    return move_of(target, 0, count_of(move)) if is_plain else _NO_CARDS


@inlined
def _list_moves(
    space: Space, frontier: Frontier, judge: Judge, node: int, history: tuple[int, int]
) -> int:
    """Those of a row that are worth scoring. `state.points` gets the habit of each."""
    rows, _, _, moves, state = frontier
    row, moved, total = rows[node], _just_moved(space, rows, node), 0
    for move in moves.codes[: generate(space, row, moves, state.splits)]:
        habit = judge.network.habits[habit_of(history, move, kind_of(space, row, move))]
        moves.codes[total], state.points[total] = move, habit
        is_fresh = move_of(source_of(move), 0, count_of(move)) != moved
        total += is_fresh & (habit <= judge.notes.weights.worst_habit)
    return total


@inlined
def _score_moves(space: Space, frontier: Frontier, judge: Judge, row: Array, total: int) -> int:
    """Of the row in hand, keep the moves that are worth queueing, with their effects and scores.
    Their keys then load side by side."""
    _, seen, _, moves, state = frontier
    notes, sums, kept = judge.notes, judge.notes.hands[0].sums, 0
    worst = score_after(notes, sums, notes.effects[NO_EFFECT]) + notes.weights.worst_change
    tend_effects(notes)
    for child in range(total):
        move, habit = moves.codes[child], state.points[child]
        number = find_effect(space, judge, row, move)
        score = score_after(notes, sums, notes.effects[number])
        moves.codes[kept], state.effects[kept] = move, number
        state.points[kept] = score + (notes.weights.habit * habit >> 3)
        prefetch(seen, sums.key + notes.effects[number].key >> 1 & len(seen) - 1)
        kept += score + habit <= worst
    return kept


@kernel
def _bias(weights: Struct, shape: Shape, owed: int) -> int:
    breaks = shape.level & LEVELS_TO_A_DEAL - 1
    return int(weights.thrift * owed + weights.urge * breaks)


@inlined
def expand(space: Space, frontier: Frontier, judge: Judge, queues: Queues, node: int) -> None:
    """Score and queue a row's new children. Their rows are built only if they are expanded."""
    rows, seen, met, moves, state = frontier
    notes, weights = judge.notes, judge.notes.weights
    row, history = rows[node], history_of(space, rows, node)
    depth, sums = depth_of(row), take_in_hand(space, judge, row, 0)
    total = _list_moves(space, frontier, judge, node, history)
    state.generated += total
    for child in range(_score_moves(space, frontier, judge, row, total)):
        move, effect = moves.codes[child], notes.effects[state.effects[child]]
        if is_new(seen, sums.key + effect.key | 1):
            after = shape_after(sums, effect)
            priority = state.points[child] + _bias(weights, after, sums.owed + effect.owed)
            priority += staleness(weights, met, after, depth)
            priority += repetition(weights, met, after, effect.source, effect.target)
            push(queues, row[DEALS_LEFT], priority, node, move)
    if may_deal(space, row, moves):
        state.generated += 1
        priority = _deal_priority(space, frontier, judge, row, history)
        push(queues, row[DEALS_LEFT] - 1, priority, node, DEAL)


@inlined
def _deal_priority(
    space: Space, frontier: Frontier, judge: Judge, row: Array, history: tuple[int, int]
) -> int:
    """A deal changes every column, so scoring it costs as much as all the other moves together.
    From a position that is well behind the best of its turn, it is only estimated."""
    notes, weights, dealing = judge.notes, judge.notes.weights, frontier.state.dealing
    nothing = notes.effects[NO_EFFECT]
    own = score_after(notes, notes.hands[0].sums, nothing)
    if dealing.deals_left != row[DEALS_LEFT] or own < dealing.best:
        dealing.deals_left, dealing.best = row[DEALS_LEFT], own
    elif own > dealing.best + weights.slack:
        return int(own + dealing.leap + (own - dealing.best))
    sums = take_in_hand(space, judge, row, 1)
    after, habit = shape_after(sums, nothing), habit_of(history, DEAL, DEALING)
    priority = score_after(notes, sums, nothing)
    priority += (weights.habit * judge.network.habits[habit] >> 3) + _bias(
        weights, after, sums.owed
    )
    priority += staleness(weights, frontier.met, after, depth_of(row))
    dealing.leap = priority - own
    return int(priority)


@kernel
def add_row(space: Space, frontier: Frontier, parent: int, move: int) -> int:
    frontier.state.rows += 1
    follow(space, frontier.rows, parent, move, frontier.state.rows)
    return int(frontier.state.rows)


@inlined
def make_move(space: Space, frontier: Frontier, queues: Queues, queue: int) -> int:
    """Make a queue's best move, and return the new row."""
    parent, move = pop(queues, queue)
    return add_row(space, frontier, parent, move)


@kernel
def next_queue(frontier: Frontier, queues: Queues) -> int:
    """Serve the queues in turn, so that the search neither hoards nor dumps the stock."""
    credit = frontier.state.credit
    for _ in range(2):
        for queue in range(frontier.rows[1, DEALS_LEFT], -1, -1):
            if queues.state.waiting[queue] and credit[queue] > 0:
                credit[queue] -= 1
                return queue
        for queue in range(MAX_DEALS + 1):
            credit[queue] = max(1, frontier.state.turn)
        credit[0] = max(1, frontier.state.last_turn)
    return -1


@kernel
def shortage(space: Space, frontier: Frontier, queues: Queues) -> int:
    """The status to stop with, or PAUSED if another expansion is sure to fit."""
    if frontier.state.rows + _SPARE_ROWS >= len(frontier.rows):
        return FULL
    if queues.state.used + MOST_MOVES >= len(queues.entries):
        return FULL
    return PAUSED if has_room(space) else NEEDS_COLUMNS


@entry
def copy_keys(old: Keys, new: Keys) -> None:
    for key in old:
        if key != 0:
            is_new(new, key)


@entry
def _trace(rows: Rows, node: int, line: MoveCodes) -> None:
    """Write the moves that lead to a row into `line`, which is as long as the row is deep."""
    for index in range(len(line) - 1, -1, -1):
        line[index] = last_move_of(rows[node])
        node = rows[node, PARENT]


def codes_to(rows: Array, node: int) -> Array:
    codes = np.empty(depth_of(rows[node]), np.uint16)
    _trace(rows, node, codes)
    return codes


def line_to(rows: Array, node: int) -> tuple[Move, ...]:
    return decode_line(codes_to(rows, node))
