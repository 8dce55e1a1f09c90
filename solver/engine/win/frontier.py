"""The steps that the best-first and beam searches share: scoring children and making moves."""

from typing import NamedTuple

import numpy as np

from solver.engine.board.columns import EMPTY, Space
from solver.engine.board.keys import key_change, key_of
from solver.engine.board.moves import (
    DEAL,
    DEALS_LEFT,
    LAST_MOVE,
    MOST_MOVES,
    PARENT,
    columns_after,
    copy_row,
    deal,
    follow,
    generate,
    has_room,
    play,
    splits_run,
)
from solver.engine.board.packing import decode_line
from solver.engine.runtime.bits import prefetch
from solver.engine.runtime.kernel import Array, Struct, entry, inlined, kernel
from solver.engine.runtime.queue import MAX_DEALS, Queues, pop, push
from solver.engine.runtime.status import FULL, NEEDS_COLUMNS, PAUSED
from solver.engine.score.sums import Sums, score_of, sums_after, sums_of
from solver.game.moves import Move

STATE = np.dtype(
    [
        ("complete", "i8"),  # whether runs may be split freely
        ("rows", "i8"),
        ("nodes", "i8"),
        ("generated", "i8"),
        ("expanded", "i8"),  # in a beam: the last row whose children have been queued
        ("credit", "i8", (MAX_DEALS + 1,)),
        ("keys", "i8", (MOST_MOVES,)),  # of the children in hand, with their two new columns
        ("sources", "u4", (MOST_MOVES,)),
        ("targets", "u4", (MOST_MOVES,)),
    ],
    align=True,
)

_MOST_MET = (1 << 14) - 1
_LOG2 = np.round(16 * np.log2(np.arange(1, _MOST_MET + 2))).astype(np.uint8)
_SCATTER = 0x9E3779B1
_ROWS_PER_STEP = 16  # filling empty columns before a deal takes a row each


class Frontier(NamedTuple):
    """The tables of one attempt."""

    rows: Array  # every expanded position; row 0 is scratch and row 1 the start
    seen: Array  # 64-bit keys of every generated position
    met: Array  # positions generated so far, by novelty class
    moves: Struct
    state: Struct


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
def _familiarity(met: Array, novelty_class: int) -> int:
    """Count one more position of a class, and return log2 of the count in sixteenths."""
    slot = novelty_class & len(met) - 1
    count = met[slot]
    met[slot] = min(count + 1, _MOST_MET)
    return int(_LOG2[count])


@inlined
def _priority(weights: Struct, met: Array, sums: Sums, deals_left: int, depth: int) -> int:
    fine_novelty = weights.fine_novelty + weights.roomy_novelty * (sums.lasts & 15 > 0)
    staleness = fine_novelty * _familiarity(met, sums.classes)
    staleness += weights.level_novelty * _familiarity(met, sums.breaks + 128 * deals_left)
    return score_of(weights, sums) + int((staleness >> 4) + (weights.step * depth >> 2))


@inlined
def _repetition(weights: Struct, met: Array, sums: Sums, source: int, target: int) -> int:
    """The penalty for making columns that this class has had before. With it, independent
    choices of parent are tried one after another, not in every combination."""
    coarse = sums.classes >> 32
    rarest = min(
        _familiarity(met, coarse + (source + 1) * _SCATTER),
        _familiarity(met, coarse + (target + 1) * _SCATTER),
    )
    return int(weights.repeat * (rarest > 0) + (weights.column_novelty * rarest >> 4))


@inlined
def expand(space: Space, frontier: Frontier, queues: Queues, node: int) -> None:
    rows, seen, met, moves, state = frontier
    row = rows[node]
    depth = row[LAST_MOVE] >> 12
    total = generate(space, row, moves, state.complete != 0)
    state.generated += total
    # 1. Hash every child, so that their table entries load side by side.
    key = key_of(space, row)[0]
    for child in range(total):
        source, target = columns_after(space, row, moves.codes[child])
        state.keys[child] = key + key_change(space, row, moves.codes[child], source, target)[0] | 1
        state.sources[child], state.targets[child] = source, target
        prefetch(seen, state.keys[child] >> 1 & len(seen) - 1)
    # 2. Score and queue the new ones. Their rows are built only if they are expanded.
    sums = sums_of(space, row)
    for child in range(total):
        if is_new(seen, state.keys[child]):
            move, source, target = moves.codes[child], state.sources[child], state.targets[child]
            after = sums_after(space, row, sums, move, source, target)
            priority = _priority(space.weights, met, after, row[DEALS_LEFT], depth)
            priority += _repetition(space.weights, met, after, source, target)
            priority += space.weights.split * splits_run(space, row, move)
            push(queues, row[DEALS_LEFT], priority, node, move)
    # 3. Queue the deal, even with columns empty: `fill_for_deal` sees to those.
    if row[DEALS_LEFT] > 0:
        state.generated += 1
        copy_row(row, rows[0])
        deal(space, rows[0])
        after = sums_of(space, rows[0])
        priority = _priority(space.weights, met, after, rows[0, DEALS_LEFT], depth)
        push(queues, row[DEALS_LEFT] - 1, priority, node, DEAL)


@kernel
def add_row(space: Space, frontier: Frontier, parent: int, move: int) -> int:
    frontier.state.rows += 1
    follow(space, frontier.rows, parent, move, frontier.state.rows)
    return int(frontier.state.rows)


@kernel
def _best_filling(space: Space, frontier: Frontier, row: Array, gap: int) -> int:
    """The move into the empty column `gap` that looks best once the stock is dealt, or 0."""
    trial, best, best_score = frontier.rows[0], 0, 1 << 30
    for source in range(space.game.width):
        column = space.columns[row[source]]
        count = column.head - column.last + (column.beneath != EMPTY)
        if row[source] == EMPTY or count == 0:
            continue
        move = count << 8 | gap << 4 | source
        copy_row(row, trial)
        play(space, trial, move)
        if trial[source] == EMPTY or trial[gap] == EMPTY:
            continue
        if trial[DEALS_LEFT] > 0:
            deal(space, trial)
        score = score_of(space.weights, sums_of(space, trial))
        if score < best_score:
            best, best_score = move, score
    return best


@kernel
def fill_for_deal(space: Space, frontier: Frontier, node: int) -> int:
    """Fill the empty columns greedily, which no score would do unasked. 0 if that fails."""
    for gap in range(space.game.width):
        if frontier.rows[node, gap] == EMPTY:
            move = _best_filling(space, frontier, frontier.rows[node], gap)
            if move == 0:
                return 0
            node = add_row(space, frontier, node, move)
    return node


@inlined
def make_move(space: Space, frontier: Frontier, queues: Queues, queue: int) -> int:
    """Make a queue's best move. Returns the new row, or 0 for a deal that cannot be made."""
    parent, move = pop(queues, queue)
    if move == DEAL and space.game.strict:
        parent = fill_for_deal(space, frontier, parent)
    return add_row(space, frontier, parent, move) if parent else 0


@kernel
def next_queue(space: Space, frontier: Frontier, queues: Queues) -> int:
    """Serve the queues in turn, so that the search neither hoards nor dumps the stock."""
    credit = frontier.state.credit
    for _ in range(2):
        for queue in range(frontier.rows[1, DEALS_LEFT], -1, -1):
            if queues.state.waiting[queue] and credit[queue] > 0:
                credit[queue] -= 1
                return queue
        for queue in range(MAX_DEALS + 1):
            credit[queue] = 10
        credit[0] = max(1, space.weights.endgame_turns)
    return -1


@kernel
def shortage(space: Space, frontier: Frontier, queues: Queues) -> int:
    """The status to stop with, or PAUSED if another expansion is sure to fit."""
    if frontier.state.rows + _ROWS_PER_STEP >= len(frontier.rows):
        return FULL
    if queues.state.used + MOST_MOVES >= len(queues.entries):
        return FULL
    return PAUSED if has_room(space) else NEEDS_COLUMNS


@entry
def copy_keys(old: Array, new: Array) -> None:
    for key in old:
        if key != 0:
            is_new(new, key)


@entry
def _trace(rows: Array, node: int, line: Array) -> None:
    """Write the moves that lead to a row into `line`, which is as long as the row is deep."""
    for index in range(len(line) - 1, -1, -1):
        line[index] = rows[node, LAST_MOVE] & 0xFFF
        node = rows[node, PARENT]


def line_to(rows: Array, node: int) -> tuple[Move, ...]:
    codes = np.empty(rows[node, LAST_MOVE] >> 12, np.uint16)
    _trace(rows, node, codes)
    return decode_line(codes)
