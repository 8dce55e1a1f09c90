"""The learned score of a position. Lower is better. It orders searches and never prunes them.

A column's *share* is a vector: that of the column beneath it, faded lane by lane through a gate,
plus the rows of its last run's features. A position's vector is the sum of its columns' shares and
of the stock's rows. Its score is a weighted sum of that vector's positive lanes.

All of it is in whole numbers, so that every machine searches the same nodes.
"""

from math import prod

import numpy as np

from solver.engine.board.columns import EMPTY, Space
from solver.engine.runtime.bits import wipe
from solver.engine.runtime.kernel import Array, Struct, inlined, kernel
from solver.engine.runtime.lanes import LANES, Lanes, faded, load, plus, store, weighed
from solver.engine.runtime.networks import Layout
from solver.engine.score.features import (
    FEATURES,
    GATES,
    HABITS,
    TABLES,
    landing_features,
    run_features,
    stage_feature,
    stock_feature,
)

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
LAYOUT = Layout(NETWORK, (TABLES, HABITS, ONE, LANE_ONE, UNIT))
SHARES = np.dtype(
    [
        ("vectors", "i2", (1 + _CACHED, LANES)),  # a cache; the first is the empty column's
        ("owners", "u4", (1 + _CACHED,)),  # the column whose share each slot holds
        ("missing", "u4", (127,)),
    ]
)


@kernel
def forget_shares(shares: Struct) -> None:
    wipe(shares.owners)
    wipe(shares.vectors[0])


@kernel
def _slot_of(column: int) -> int:
    return 1 + (column & _CACHED - 1) if column != EMPTY else 0


@kernel
def _work_out_share(columns: Array, network: Struct, shares: Struct, column: int) -> None:
    """Put a column's share in the cache, with those of the columns beneath that it needs."""
    rows, gates, count = network.rows, network.gates, 0
    while shares.owners[_slot_of(column)] != column:
        shares.missing[count], count = column, count + 1
        column = columns[column].beneath
    for step in range(count - 1, -1, -1):
        beneath, column = _slot_of(column), shares.missing[step]
        slot, (gate, a, b, c, d) = _slot_of(column), run_features(columns, column)
        share = faded(load(shares.vectors[beneath]), load(gates[gate]))
        own = plus(plus(load(rows[a]), load(rows[b])), plus(load(rows[c]), load(rows[d])))
        store(shares.vectors[slot], plus(share, own))
        shares.owners[slot] = column


@inlined
def column_part(
    space: Space, network: Struct, shares: Struct, column: int, index: int, deals_left: int
) -> Lanes:
    """What a column that stands at `index` adds to a position's vector."""
    rows, slot = network.rows, _slot_of(column)
    if shares.owners[slot] != column:
        _work_out_share(space.columns, network, shares, column)
    if deals_left == 0:
        return load(shares.vectors[slot])
    a, b = landing_features(space, column, index, deals_left)
    return plus(load(shares.vectors[slot]), plus(load(rows[a]), load(rows[b])))


@inlined
def stock_part(game: Struct, network: Struct, deals_left: int) -> Lanes:
    total = load(network.rows[stage_feature(game, deals_left)])
    for card in range(deals_left * game.width):
        feature = stock_feature(game, deals_left, card // game.width, card % game.width)
        total = plus(total, load(network.rows[feature]))
    return total


@inlined
def score_of(vector: Lanes, output: Array) -> int:
    return int(weighed(vector, load(output)) >> _TO_POINTS)
