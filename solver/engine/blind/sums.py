"""What a position adds up to: its key, novelty classes and hand-made score, move by move."""

from typing import NamedTuple

from solver.engine.blind.terms import Scorer, catch_up
from solver.engine.board.columns import Space
from solver.engine.board.moves import OFF_TABLE, source_of, target_of
from solver.engine.runtime.bits import popcount
from solver.engine.runtime.kernel import Array, Struct, inlined, kernel

_NIBBLES = 0x1111111111111111
_TWO_TO_KING = 0x0011111111111100


class Sums(NamedTuple):
    """Sums over a row's columns. From `lasts` on they hold a four-bit count for each rank."""

    key: int
    classes: int
    breaks: int
    score: int
    lasts: int  # rank 0 counts the empty columns
    heads: int
    stuck: int
    bases: int
    seconds: int


@inlined
def _counted(space: Space, scorer: Scorer, sums: Sums, number: int, sign: int) -> Sums:
    """With the column of this `number` added, or taken away."""
    column, facts = space.columns[number], scorer.facts[number]
    return Sums(
        sums.key + sign * column.hash,
        sums.classes + sign * column.classes,
        sums.breaks + sign * column.breaks,
        sums.score + sign * facts.score,
        sums.lasts + (sign << 4 * column.last),
        sums.heads + (sign << 4 * column.head),
        sums.stuck + (sign << 4 * facts.stuck),
        sums.bases + (sign << 4 * facts.base),
        sums.seconds + (sign << 4 * facts.second),
    )


@kernel
def sums_of(space: Space, scorer: Scorer, row: Array) -> Sums:
    catch_up(space, scorer)
    sums = Sums(0, 0, 0, 0, 0, 0, 0, 0, 0)
    for index in range(space.game.width):
        sums = _counted(space, scorer, sums, row[index], 1)
    return sums


@inlined
def sums_after(
    space: Space, scorer: Scorer, row: Array, sums: Sums, move: int, source: int, target: int
) -> Sums:
    catch_up(space, scorer)
    sums = _counted(space, scorer, sums, row[source_of(move)], -1)
    sums = _counted(space, scorer, sums, source, 1)
    if target_of(move) != OFF_TABLE:
        sums = _counted(space, scorer, sums, row[target_of(move)], -1)
        sums = _counted(space, scorer, sums, target, 1)
    return sums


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
def score_of(terms: Struct, sums: Sums) -> int:
    empties = sums.lasts & 15
    return int(
        sums.score
        + terms.open_rank * popcount(_open_ranks(sums.lasts))
        + terms.mobile_run * _welcomed(sums.heads, sums.lasts)
        + terms.mobile_break * _welcomed(sums.stuck, sums.lasts)
        + terms.welcome_base * _welcomed(sums.bases, sums.lasts)
        + terms.welcome_second * _welcomed(sums.seconds, sums.lasts)
        + terms.first_empty * (empties >= 1)
        + terms.second_empty * (empties >= 2)
        + terms.further_empty * max(0, empties - 2)
    )
