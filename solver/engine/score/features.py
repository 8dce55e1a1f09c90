"""What the network is told about a run, the stock and a move.

A *feature* is a row of one of the tables below. Suits appear only as "the same or not".
"""

from itertools import accumulate
from math import prod

from solver.engine.board.columns import EMPTY, KING, Space, is_parent, suit_of
from solver.engine.board.moves import (
    DEAL,
    OFF_TABLE,
    PARENT,
    last_move_of,
    source_of,
    splits_run,
    target_of,
)
from solver.engine.runtime.bits import wide
from solver.engine.runtime.kernel import Array, Struct, kernel
from solver.engine.runtime.sizes import MAX_DEALS

RANKS = 14  # 0 is no card
# Each table is indexed by a rank, a second rank and a context. It need not use both ranks.
TABLES = (
    (RANKS, RANKS, 1),  # a run's high card and its last card
    (RANKS, RANKS, 1),  # its high card and the card beneath that
    (RANKS, 1, 16),  # its high card; its footing, and whether it buries a parent or a child
    (1, 1, 4 * 8 * 12),  # its footing, and the breaks and the runs of the column so far
    (RANKS, RANKS, 3),  # the card that a column is dealt next and its last card; how they fit
    (RANKS, 1, 8),  # the card that a column is dealt next; how far the column is from empty
    (RANKS, 1, 3 * MAX_DEALS),  # a card of the stock; how soon it comes and fits the one before
    (1, 1, 2 * (MAX_DEALS + 1)),  # the decks and the deals left
)
_RUN, _JOINT, _BURIAL, _HEIGHT, _LANDING, _DEPTH, _STOCK, _STAGE, FEATURES = (
    0,
    *accumulate(map(prod, TABLES)),
)

# A run's footing is what it lies on: the bare table, a parent, a face-down parent, or else.
ON_TABLE, ON_PARENT, ON_HIDDEN_PARENT, ON_BREAK = range(4)
GATES = 8

# A move is told by the kind of the move before, its own kind, and when its columns last changed.
DEALING, _REMOVING, _KINDS = 12, 13, 14
_AGES = 6
HABITS = (_KINDS, _KINDS, _AGES, _AGES)
_ALL_OLD = 0x5555555555555555


@kernel
def _footing(below: Struct, head: int) -> int:
    if below.last == head + 1:
        return ON_PARENT if is_parent(below, head) else ON_HIDDEN_PARENT
    return ON_BREAK if below.cards else ON_TABLE


@kernel
def run_features(columns: Array, column: int) -> tuple[int, int, int, int, int]:
    """The gate and the four features of a column's last run."""
    top = columns[column]
    below, head = columns[top.beneath], wide(top.head)
    footing = _footing(below, head)
    buried = 2 * (below.ranks >> head + 1 & 1) + (below.ranks >> head - 1 & 1)
    return (
        2 * footing + (head == KING),
        _RUN + head * RANKS + top.last,
        _JOINT + head * RANKS + below.last,
        _BURIAL + head * 16 + footing * 4 + buried,
        _HEIGHT + (footing * 8 + min(wide(top.breaks), 7)) * 12 + min(wide(top.runs), 11),
    )


@kernel
def _fit(last: int, suit: int, card: int) -> int:
    """How a card lies on another: 0 not at all, 1 by rank alone, 2 in suit."""
    return (last == (card & 15) + 1) * (1 + (suit == suit_of(card)))


@kernel
def _rank(card: int) -> int:
    return card & 15 if card & 15 <= KING else 0


@kernel
def landing_features(space: Space, column: int, index: int, deals_left: int) -> tuple[int, int]:
    """How a column that stands at `index` will take its next card from the stock."""
    top, card = space.columns[column], space.game.stock[deals_left, index]
    fit = _fit(top.last, suit_of(top.run), card)
    return (
        _LANDING + (_rank(card) * RANKS + top.last) * 3 + fit,
        _DEPTH + _rank(card) * 8 + min(top.breaks + (column != EMPTY), 7),
    )


@kernel
def stock_feature(game: Struct, deals_left: int, wait: int, index: int) -> int:
    """Of the card that goes to column `index` after `wait` other deals."""
    card, fit = game.stock[deals_left - wait, index], 0
    if wait:
        before = game.stock[deals_left - wait + 1, index]
        fit = _fit(before & 15, suit_of(before), card)
    return _STOCK + (_rank(card) * MAX_DEALS + wait) * 3 + fit


@kernel
def stage_feature(game: Struct, deals_left: int) -> int:
    return int(_STAGE + 2 * deals_left + game.decks - 1)


@kernel
def kind_of(space: Space, row: Array, move: int) -> int:
    """What a move parts its cards from, and what it puts them on."""
    if move == DEAL or target_of(move) == OFF_TABLE:
        return DEALING if move == DEAL else _REMOVING
    source, target = space.columns[row[source_of(move)]], space.columns[row[target_of(move)]]
    # In sums, since no branch here could be foreseen.
    parted = 1 + source.stuck + (source.beneath == EMPTY)
    joined = (target.cards > 0) * (1 + (suit_of(target.run) != suit_of(source.run)))
    return int(3 * parted * (not splits_run(space, row, move)) + joined)


@kernel
def history_of(space: Space, rows: Array, node: int) -> tuple[int, int]:
    """The kind of the move that led to a row, and four bits for the age of each column.

    Ages 0 and 1 are that move's source and target, 2 and 3 those of the move before, 4 either
    of the one before that, and 5 all others.
    """
    kind, ages = DEALING, _ALL_OLD
    for back in range(3):
        if node == 1:
            break
        move, node = last_move_of(rows[node]), rows[node, PARENT]
        kind = kind_of(space, rows[node], move) if back == 0 else kind
        for index, age in ((source_of(move), 2 * back), (target_of(move), min(2 * back + 1, 4))):
            ages -= max(0, (ages >> 4 * index & 15) - age) << 4 * index
    return kind, ages


@kernel
def habit_of(history: tuple[int, int], move: int, kind: int) -> int:
    """A move's place in the table of habits, given the history of its row."""
    before, ages = history
    kinds = before * _KINDS + kind
    source, target = ages >> 4 * source_of(move) & 15, ages >> 4 * target_of(move) & 15
    return (kinds * _AGES + source) * _AGES + target
