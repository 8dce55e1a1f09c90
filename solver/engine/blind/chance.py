"""The blind player's learned chance of winning from the table at the end of a plan.

The rows of a table's features add up to two vectors, one ranked and one suited. Their positive
lanes feed a few *units*, and lanes and units together give the *odds*: the logarithm of the odds
of a win, in whole numbers, so that every machine plays alike.
"""

from itertools import accumulate
from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.blind.features import (
    CIRCUMSTANCES,
    FEATURES,
    MOST_FEATURES,
    PLACES,
    RANKED,
    RANKED_TABLES,
    SPANS,
    column_features,
    unseen_features,
)
from solver.engine.board.columns import ACE, FACE_DOWN, KING, MYSTERY, Space
from solver.engine.runtime.bits import wipe
from solver.engine.runtime.kernel import Array, Struct, bundle, inlined, kernel
from solver.engine.runtime.lanes import LANES, Lanes, load, plus, store, weighed
from solver.engine.runtime.networks import Layout

UNITS = 32
LANE_ONE = 512  # in a lane or a unit. One that passes 64 wraps round, so training keeps them below.
WEIGHT_ONE = 1024
ODDS_ONE = 1024  # for odds that are e times better
_CACHED = 1 << 10
_NOTHING = np.zeros(LANES, np.int16)

# A *setting* is the part of the network that depends on circumstances such as the deals left: the
# starting values and the weights of the lanes and of the units. Each circumstance adds its own.
_LANES, _LANE_WEIGHTS, _UNITS, _UNIT_WEIGHTS, _SETTING = (
    0,
    *accumulate([2 * LANES] * 2 + [UNITS] * 2),
)
NETWORK = np.dtype(
    [
        ("rows", "<i2", (FEATURES, LANES)),
        ("layer", "<i2", (UNITS, 2 * LANES)),
        ("settings", "<i2", (CIRCUMSTANCES, _SETTING)),
    ]
)
LAYOUT = Layout(NETWORK, (RANKED_TABLES, SPANS, PLACES, LANE_ONE, WEIGHT_ONE, ODDS_ONE))
# What is known besides the table.
OUTLOOK = np.dtype(
    [
        ("deals_left", "i8"),
        ("runs", "i8", (4,)),  # of each suit, those still in play
        ("circumstances", "i8", (2, 5)),  # of a plan that deals, and of one that turns cards
    ]
)
NOTES = np.dtype(
    [
        ("shares", "i2", (_CACHED, 2, LANES)),  # a cache of what columns add to the vectors
        ("unseen", "i2", (2, LANES)),  # what the unseen cards add
        ("settings", "i2", (2, _SETTING)),  # of a plan that deals, and of one that turns cards
        ("owners", "i4", (_CACHED,)),  # the column whose share each slot holds
        ("found", "u2", (MOST_FEATURES,)),
        ("copies", "i1", (64,)),  # of each card, those unseen
    ]
)


@bundle
class Forecaster(NamedTuple):
    """A network, and what one search has worked out with it."""

    network: Annotated[Struct, NETWORK]
    notes: Annotated[Struct, NOTES]


@kernel
def _add_up(forecaster: Forecaster, count: int, vectors: Array) -> None:
    """The rows of the features just found."""
    rows = forecaster.network.rows
    ranked = suited = load(_NOTHING)
    for index in range(count):
        feature = forecaster.notes.found[index]
        if feature < RANKED:
            ranked = plus(ranked, load(rows[feature]))
        else:
            suited = plus(suited, load(rows[feature]))
    store(vectors[0], ranked)
    store(vectors[1], suited)


@kernel
def _count_unseen(runs: Array, cards: Array, copies: Array) -> None:
    for card in range(len(copies)):
        copies[card] = runs[card >> 4] * (ACE <= card & 15 <= KING)
    for card in cards:
        copies[card & 63] -= card < FACE_DOWN


@kernel
def _add_settings(settings: Array, circumstances: Array, total: Array) -> None:
    wipe(total)
    for circumstance in circumstances:
        part = settings[circumstance]
        for index in range(len(total)):
            total[index] += part[index]


@kernel
def begin(forecaster: Forecaster, outlook: Struct, cards: Array) -> None:
    """Empty the cache, and work out what all tables of a search share."""
    network, notes = forecaster
    for slot in range(_CACHED):
        notes.owners[slot] = -1
    _count_unseen(outlook.runs, cards, notes.copies)
    _add_up(forecaster, unseen_features(notes.copies, notes.found), notes.unseen)
    for turning in range(2):
        _add_settings(network.settings, outlook.circumstances[turning], notes.settings[turning])


@inlined
def _slot_of(space: Space, forecaster: Forecaster, column: int) -> int:
    """Where the cache holds a column's share, which is worked out if need be."""
    notes, slot = forecaster.notes, column & _CACHED - 1
    if notes.owners[slot] != column:
        notes.owners[slot] = column
        _add_up(forecaster, column_features(space, column, notes.found, 0), notes.shares[slot])
    return slot


@inlined
def _weighed(ranked: Lanes, suited: Lanes, weights: Array) -> int:
    return int(weighed(ranked, load(weights)) + weighed(suited, load(weights[LANES:])))


@kernel
def is_turning(space: Space, row: Array) -> bool:
    """Whether a card has been turned on the way to this row."""
    turning = False
    for index in range(space.game.width):
        turning |= space.columns[row[index]].last == MYSTERY
    return turning


@kernel
def odds_of(space: Space, forecaster: Forecaster, row: Array) -> int:
    notes = forecaster.notes
    setting = notes.settings[int(is_turning(space, row))]
    ranked = plus(load(notes.unseen[0]), load(setting[_LANES:]))
    suited = plus(load(notes.unseen[1]), load(setting[_LANES + LANES :]))
    for index in range(space.game.width):
        share = notes.shares[_slot_of(space, forecaster, row[index])]
        ranked, suited = plus(ranked, load(share[0])), plus(suited, load(share[1]))
    total = _weighed(ranked, suited, setting[_LANE_WEIGHTS:])
    for unit in range(UNITS):
        drive = _weighed(ranked, suited, forecaster.network.layer[unit]) // WEIGHT_ONE
        total += max(0, drive + setting[_UNITS + unit]) * setting[_UNIT_WEIGHTS + unit]
    return total // (LANE_ONE * WEIGHT_ONE // ODDS_ONE)
