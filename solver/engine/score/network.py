"""The learned score of a position. Lower is better. It orders searches and never prunes them.

A column's *share* is a vector: that of the column beneath it, faded lane by lane through a gate,
plus the rows of its last run's features. A position's vector is the sum of its columns' shares and
of the stock's rows. Its score is a weighted sum of that vector's positive lanes. So a move changes
two shares, and those are mostly in the cache.

All of it is in whole numbers, so that every machine searches the same nodes.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from solver.engine.board.columns import EMPTY, MAX_WIDTH, Space
from solver.engine.board.moves import DEALS_LEFT, OFF_TABLE, source_of, target_of
from solver.engine.runtime.kernel import Array, Struct, entry, inlined, kernel
from solver.engine.runtime.lanes import LANES, Lanes, faded, load, minus, plus, store, weighed
from solver.engine.runtime.queue import MAX_DEALS
from solver.engine.score.features import (
    FEATURES,
    GATES,
    HABITS,
    landing_features,
    run_features,
    stage_feature,
    stock_feature,
)
from solver.engine.score.weights import WEIGHTS

ONE = 256  # in a gate or an output weight
LANE_ONE = 128  # in a lane. One that passes 256 wraps round, so training keeps them far below.
UNIT = 32  # points by which a position scores worse that is e times less likely to lead to the win
_TO_POINTS = (ONE * LANE_ONE // UNIT).bit_length() - 1
_CACHED = 1 << 10

NETWORK = np.dtype(
    [
        ("rows", "<i2", (FEATURES, LANES)),
        ("gates", "<i2", (GATES, LANES)),
        ("output", "<i2", (LANES,)),
        ("habits", "<i2", (prod(HABITS),)),  # points for a move, whatever position it leads to
    ]
)
NOTES = np.dtype(
    [
        ("shares", "i2", (1 + _CACHED, LANES)),  # a cache; the first is the empty column's
        ("stages", "i2", (MAX_DEALS + 1, LANES)),  # the stock's part, by deals left
        ("places", "i2", (MAX_WIDTH, LANES)),  # the part of each column of the row in hand
        ("total", "i2", (LANES,)),  # the vector of that row
        ("output", "i2", (LANES,)),  # the network's, or a variation on it
        ("owners", "u4", (1 + _CACHED,)),  # the column whose share each slot holds
        ("missing", "u4", (127,)),
        ("weights", WEIGHTS),
    ]
)


class Judge(NamedTuple):
    """A network, and what one search has worked out with it."""

    network: Struct
    notes: Struct


@kernel
def _slot_of(column: int) -> int:
    return 1 + (column & _CACHED - 1) if column != EMPTY else 0


@kernel
def _work_out_share(space: Space, judge: Judge, column: int) -> None:
    """Put a column's share in the cache, with those of the columns beneath that it needs."""
    rows, gates, notes, count = judge.network.rows, judge.network.gates, judge.notes, 0
    while notes.owners[_slot_of(column)] != column:
        notes.missing[count], count = column, count + 1
        column = space.columns[column].beneath
    for step in range(count - 1, -1, -1):
        beneath, column = _slot_of(column), notes.missing[step]
        slot, (gate, a, b, c, d) = _slot_of(column), run_features(space, column)
        share = faded(load(notes.shares[beneath]), load(gates[gate]))
        own = plus(plus(load(rows[a]), load(rows[b])), plus(load(rows[c]), load(rows[d])))
        store(notes.shares[slot], plus(share, own))
        notes.owners[slot] = column


@inlined
def _part(space: Space, judge: Judge, column: int, index: int, deals_left: int) -> Lanes:
    """What a column that stands at `index` adds to a position's vector."""
    rows, notes, slot = judge.network.rows, judge.notes, _slot_of(column)
    if notes.owners[slot] != column:
        _work_out_share(space, judge, column)
    if deals_left == 0:
        return load(notes.shares[slot])
    a, b = landing_features(space, column, index, deals_left)
    return plus(load(notes.shares[slot]), plus(load(rows[a]), load(rows[b])))


@inlined
def _score(notes: Struct, vector: Lanes) -> int:
    return int(weighed(vector, load(notes.output)) >> _TO_POINTS)


@kernel
def survey(space: Space, judge: Judge, row: Array) -> int:
    """Take a row in hand, and return its score."""
    notes, total = judge.notes, load(judge.notes.stages[row[DEALS_LEFT]])
    for index in range(space.game.width):
        part = _part(space, judge, row[index], index, row[DEALS_LEFT])
        store(notes.places[index], part)
        total = plus(total, part)
    store(notes.total, total)
    return _score(notes, total)


@inlined
def score_after(space: Space, judge: Judge, row: Array, move: int, source: int, target: int) -> int:
    """The score of the row in hand after a move that leaves the columns `source` and `target`."""
    notes, giver, taker, left = judge.notes, source_of(move), target_of(move), row[DEALS_LEFT]
    change = minus(_part(space, judge, source, giver, left), load(notes.places[giver]))
    if taker != OFF_TABLE:
        change = plus(change, _part(space, judge, target, taker, left))
        change = minus(change, load(notes.places[taker]))
    return _score(notes, plus(load(notes.total), change))


@entry
def begin(game: Struct, judge: Judge, deals_left: int) -> None:
    """Empty the cache, and work out the stock's part for each number of deals left."""
    rows, notes = judge.network.rows, judge.notes
    for slot in range(1 + _CACHED):
        notes.owners[slot] = EMPTY
    for lane in range(LANES):
        notes.shares[0, lane] = 0
    for left in range(deals_left + 1):
        total = load(rows[stage_feature(game, left)])
        for card in range(left * game.width):
            feature = stock_feature(game, left, card // game.width, card % game.width)
            total = plus(total, load(rows[feature]))
        store(notes.stages[left], total)
