"""The position in hand and what its moves would do, worked out from as little as has changed.

All that a search asks of a position is a *sum* over its columns and its stock: the network's
vector, the hash keys and some counts. The next position mostly differs in two columns, so only
their terms are replaced. A move's *effect* is what it adds to the sums. That depends on its two
columns alone, so it is cached: while a search plays in columns 1 to 4, the move from column 5 to
column 6 is offered at every node, and worked out once.
"""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import EMPTY, PackedGame, Space
from solver.engine.board.keys import STOCK_KEYS, placed
from solver.engine.board.moves import (
    DEALS_LEFT,
    MOST_MOVES,
    MOVE_BITS,
    OFF_TABLE,
    ROW_WORDS,
    columns_after,
    dealt_onto,
    source_of,
    target_of,
)
from solver.engine.runtime.bits import lowest_bit, wide, wipe
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, inlined, kernel
from solver.engine.runtime.lanes import LANES, load, minus, plus, store
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.sizes import MAX_DEALS
from solver.engine.score.network import (
    NETWORK,
    SHARES,
    column_part,
    forget_shares,
    score_of,
    stock_part,
)
from solver.engine.score.novelty import LEVELS_TO_A_DEAL
from solver.engine.score.weights import WEIGHTS

NO_EFFECT = 0
_KEPT_EFFECTS = 1 << 9  # with more, all are forgotten
_EFFECT_SLOTS = 1 << 12
_STOCK_CLASS = 0x9E377900C2B2AE

# Each record is a whole number of 64-byte cache lines, so that no vector straddles two.
_SUMS = np.dtype(
    [
        ("vector", "i2", (LANES,)),
        ("key", "i8"),
        ("check", "i8"),
        ("classes", "i8"),
        ("level", "i4"),  # as in a `Shape`
        ("empties", "i4"),
        ("owed", "i4"),
        # Of an effect alone:
        ("move", "i4"),  # with the deals left
        ("columns", "i8"),  # the two that it applies to
        ("source", "u4"),  # the two columns that it leaves
        ("target", "u4"),
        ("padding", "i8"),
    ]
)
_HAND = np.dtype(
    [
        ("sums", _SUMS),
        ("terms", _SUMS, (DEALS_LEFT + 1,)),  # of each word of the row
        ("row", "u4", (ROW_WORDS,)),
    ]
)
_NOTES = np.dtype(
    [
        ("hands", _HAND, (2,)),  # the position in hand, and the same after a deal
        ("stocks", _SUMS, (MAX_DEALS + 1,)),  # the stock's term, by deals left
        ("scratch", _SUMS),
        ("effects", _SUMS, (1 + _KEPT_EFFECTS + MOST_MOVES,)),
        ("output", "i2", (LANES,)),  # the network's last layer, or a variation on it
        ("slots", "u2", (_EFFECT_SLOTS,)),  # an index of the effects
        ("used", "i8"),
        ("weights", WEIGHTS),
    ]
)


@bundle
class Judge(NamedTuple):
    """A network, and what one search has worked out with it."""

    network: Annotated[Struct, NETWORK]
    shares: Annotated[Struct, SHARES]
    notes: Annotated[Struct, _NOTES]


def new_judge(network: Struct, memory: Memory) -> Judge:
    """One that has yet to `begin`."""
    return Judge(network, memory.empty("shares", 1, SHARES)[0], memory.empty("notes", 1, _NOTES)[0])


@inlined
def _clear(sums: Struct) -> None:
    store(sums.vector, minus(load(sums.vector), load(sums.vector)))
    sums.key = sums.check = sums.classes = sums.level = sums.empties = sums.owed = sums.move = 0


@inlined
def _add_counts(sums: Struct, term: Struct, sign: int) -> None:
    """All of a term but its vector."""
    sums.key += sign * term.key
    sums.check += sign * term.check
    sums.classes += sign * term.classes
    sums.level += sign * term.level
    sums.empties += sign * term.empties
    sums.owed += sign * term.owed


@inlined
def _set_counts(space: Space, term: Struct, column: int, index: int, deals_left: int) -> None:
    top = space.columns[column]
    term.key, term.check = placed(top.hash, index, deals_left), placed(top.check, index, deals_left)
    term.classes, term.level, term.empties, term.owed = (
        top.classes,
        top.breaks,
        column == EMPTY,
        top.owed,
    )


@kernel
def take_in_hand(space: Space, judge: Judge, row: Array, deals: int) -> Annotated[Struct, _SUMS]:
    """The sums of a row after so many deals, 0 or 1. Effects are those of the last row with 0."""
    hand, left, changed = judge.notes.hands[deals], row[DEALS_LEFT] - deals, 0
    for word in range(DEALS_LEFT + 1):
        changed |= (hand.row[word] != row[word]) << word
    if changed >> DEALS_LEFT:
        changed, stock = (1 << space.game.width) - 1, judge.notes.stocks[left]
        _replace_stock(hand, stock)
        hand.row[DEALS_LEFT] = row[DEALS_LEFT]
    while changed:
        index, changed = lowest_bit(changed), changed & changed - 1
        term, hand.row[index] = hand.terms[index], row[index]
        column = dealt_onto(space, row, index) if deals else wide(row[index])
        part = column_part(space, judge.network, judge.shares, column, index, left)
        store(hand.sums.vector, plus(load(hand.sums.vector), minus(part, load(term.vector))))
        store(term.vector, part)
        _add_counts(hand.sums, term, -1)
        _set_counts(space, term, column, index, left)
        _add_counts(hand.sums, term, 1)
    return hand.sums


@kernel
def _replace_stock(hand: Struct, stock: Struct) -> None:
    sums, old = hand.sums, hand.terms[DEALS_LEFT]
    store(sums.vector, plus(load(sums.vector), minus(load(stock.vector), load(old.vector))))
    _add_counts(sums, old, -1)
    _add_counts(sums, stock, 1)
    hand.terms[DEALS_LEFT] = stock


@kernel
def tend_effects(notes: Struct) -> None:
    """Make room for the effects of one row's moves. Until the next call, none is forgotten."""
    if notes.used > _KEPT_EFFECTS:
        notes.used = 0
        wipe(notes.slots)


@inlined
def _work_out_effect(space: Space, judge: Judge, row: Array, move: int, effect: Struct) -> None:
    network, shares, notes = judge
    source, target = columns_after(space, row, move)
    giver, taker, left = source_of(move), target_of(move), row[DEALS_LEFT]
    given = notes.hands[0].terms[giver]
    change = minus(column_part(space, network, shares, source, giver, left), load(given.vector))
    _set_counts(space, effect, source, giver, left)
    _add_counts(effect, given, -1)
    if taker != OFF_TABLE:
        taken, term = notes.hands[0].terms[taker], notes.scratch
        part = column_part(space, network, shares, target, taker, left)
        change = plus(change, minus(part, load(taken.vector)))
        _set_counts(space, term, target, taker, left)
        _add_counts(effect, term, 1)
        _add_counts(effect, taken, -1)
    store(effect.vector, change)
    effect.source, effect.target = source, target


@inlined
def find_effect(space: Space, judge: Judge, row: Array, move: int) -> int:
    """The number of the effect of a move, other than a deal, from the row in hand."""
    notes, tagged = judge.notes, row[DEALS_LEFT] << MOVE_BITS | move
    columns = row[source_of(move)] << 32 | row[target_of(move)]
    slot = (columns + (tagged << 48)) * 0x2545F4914F6CDD1D >> 52 & _EFFECT_SLOTS - 1
    effect = notes.effects[notes.slots[slot]]
    if (effect.columns ^ columns) | (effect.move ^ tagged):
        notes.used += 1
        notes.slots[slot], effect = notes.used, notes.effects[notes.used]
        _work_out_effect(space, judge, row, move, effect)
        effect.columns, effect.move = columns, tagged
    return int(notes.slots[slot])


@inlined
def score_after(notes: Struct, sums: Struct, effect: Struct) -> int:
    return score_of(plus(load(sums.vector), load(effect.vector)), notes.output)


@entry
def begin(game: PackedGame, judge: Judge, deals_left: int) -> None:
    """Empty the caches and the hands, and work out the stock's terms."""
    notes = judge.notes
    forget_shares(judge.shares)
    notes.used = _KEPT_EFFECTS + 1
    tend_effects(notes)
    _clear(notes.effects[NO_EFFECT])
    for deals in range(2):
        hand = notes.hands[deals]
        _clear(hand.sums)
        for word in range(DEALS_LEFT + 1):
            _clear(hand.terms[word])
            hand.row[word] = EMPTY
        hand.row[DEALS_LEFT] = MAX_DEALS + 1  # unlike every row's
    for left in range(deals_left + 1):
        stock = notes.stocks[left]
        _clear(stock)
        store(stock.vector, stock_part(game, judge.network, left))
        stock.key = stock.check = STOCK_KEYS[left]
        stock.classes, stock.level = left * _STOCK_CLASS, LEVELS_TO_A_DEAL * left
