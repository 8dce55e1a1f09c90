"""What a position adds up to: its score and its lower bound, updated move by move."""

from typing import NamedTuple

from solver.engine.board.columns import Space, suit_of
from solver.engine.board.moves import DEALS_LEFT, OFF_TABLE, source_of, target_of
from solver.engine.runtime.bits import popcount
from solver.engine.runtime.kernel import Array, Struct, inlined, kernel

_NIBBLES = 0x1111111111111111
_TWO_TO_KING = 0x0011111111111100


class Sums(NamedTuple):
    """Sums over a row's columns. From `lasts` on they hold a four-bit count for each rank."""

    score: int
    classes: int
    breaks: int
    lasts: int  # rank 0 counts the empty columns
    heads: int
    stuck: int
    bases: int
    seconds: int


@kernel
def _readiness(space: Space, column: Struct, index: int, deals_left: int) -> int:
    """The score of a column for how it will take its next card from the stock."""
    if deals_left == 0:
        return 0
    card, weights = space.game.stock[deals_left, index], space.weights
    score = weights.ready + weights.ready_last * (deals_left == 1)
    score += weights.ready_suit * (suit_of(column.run) == suit_of(card))
    return int(score * (column.last == (card & 15) + 1))


@inlined
def _counted(space: Space, row: Array, sums: Sums, index: int, number: int, sign: int) -> Sums:
    """With the column of this `number` added at `index`, or taken away."""
    column = space.columns[number]
    return Sums(
        sums.score + sign * (column.score + _readiness(space, column, index, row[DEALS_LEFT])),
        sums.classes + sign * column.classes,
        sums.breaks + sign * column.breaks,
        sums.lasts + (sign << 4 * column.last),
        sums.heads + (sign << 4 * column.head),
        sums.stuck + (sign << 4 * column.stuck),
        sums.bases + (sign << 4 * column.base),
        sums.seconds + (sign << 4 * column.second),
    )


@kernel
def sums_of(space: Space, row: Array) -> Sums:
    sums = Sums(0, row[DEALS_LEFT] * 0x9E377900C2B2AE, 0, 0, 0, 0, 0, 0)
    for index in range(space.game.width):
        sums = _counted(space, row, sums, index, row[index], 1)
    return sums


@inlined
def sums_after(space: Space, row: Array, sums: Sums, move: int, source: int, target: int) -> Sums:
    giver, taker = source_of(move), target_of(move)
    sums = _counted(space, row, sums, giver, row[giver], -1)
    sums = _counted(space, row, sums, giver, source, 1)
    if taker != OFF_TABLE:
        sums = _counted(space, row, sums, taker, row[taker], -1)
        sums = _counted(space, row, sums, taker, target, 1)
    return sums


@kernel
def moves_owed(space: Space, row: Array) -> int:
    """No win from here is shorter, and no move lowers this by more than one."""
    owed = row[DEALS_LEFT] + 0
    for index in range(space.game.width):
        owed += space.columns[row[index]].owed
    return int(owed)


@kernel
def _open_ranks(lasts: int) -> int:
    """The lowest bit of each nibble whose rank ends some column, aces aside."""
    pairs = lasts | lasts >> 2
    return (pairs | pairs >> 1) & _TWO_TO_KING


@kernel
def _welcomed(counts: int, lasts: int) -> int:
    """How many of the counted cards have a last card to go onto."""
    return (counts & (_open_ranks(lasts) >> 4) * 15) * _NIBBLES >> 60 & 15


@kernel
def score_of(weights: Struct, sums: Sums) -> int:
    empties = sums.lasts & 15
    return int(
        sums.score
        + weights.open_rank * popcount(_open_ranks(sums.lasts))
        + weights.mobile_run * _welcomed(sums.heads, sums.lasts)
        + weights.mobile_break * _welcomed(sums.stuck, sums.lasts)
        + weights.welcome_base * _welcomed(sums.bases, sums.lasts)
        + weights.welcome_second * _welcomed(sums.seconds, sums.lasts)
        + weights.first_empty * (empties >= 1)
        + weights.second_empty * (empties >= 2)
        + weights.further_empty * max(0, empties - 2)
    )
