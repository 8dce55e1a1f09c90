"""The lower bound on the moves to the goal, as `game/bound.py` has it and `docs/lines.md` argues.

A *tally* has four bits for each rank of one suit: how many such cards lie on a parent in suit.
"""

from solver.engine.board.columns import AUTOMATIC, EMPTY, KING, Space, suit_of
from solver.engine.board.moves import DEALS_LEFT, moves_owed, runs_to_go
from solver.engine.runtime.bits import popcount, wide, wipe
from solver.engine.runtime.kernel import Array, kernel

_ACE_TO_QUEEN = 0x1111111111110  # a count of one for each


@kernel
def _missing_joins(tallies: Array, runs: int) -> int:
    """Each further run is of the suit that lacks fewest. `taken` has four bits for each suit."""
    total, taken = 0, 0
    for _ in range(runs):
        fewest, best = KING, 0
        for suit in range(4):
            earlier = taken >> 4 * suit & 15
            # A count reaches 8, its top bit, if it is more than the earlier runs have used.
            joins = popcount(tallies[suit] + (7 - earlier) * _ACE_TO_QUEEN & 8 * _ACE_TO_QUEEN)
            if KING - 1 - joins < fewest:
                fewest, best = KING - 1 - joins, suit
        total, taken = total + fewest, taken + (1 << 4 * best)
    return total


@kernel
def _tally_table(space: Space, row: Array, tallies: Array) -> None:
    wipe(tallies)
    for index in range(space.game.width):
        column = wide(row[index])
        while column != EMPTY:
            top = space.columns[column]
            for rank in range(top.last, top.head):
                tallies[suit_of(top.run)] += 1 << 4 * rank
            column = wide(top.beneath)


@kernel
def owed_for_goal(space: Space, row: Array, tallies: Array) -> int:
    """No move lowers it by more than one. `tallies` is room for four."""
    if not space.game.kept:
        return moves_owed(space, row)
    runs = max(0, runs_to_go(space, row))
    _tally_table(space, row, tallies)
    owed = _missing_joins(tallies, runs)
    for deals in range(1, row[DEALS_LEFT] + 1):
        for index in range(space.game.width):
            card = wide(space.game.stock[row[DEALS_LEFT] + 1 - deals, index])
            tallies[suit_of(card)] += (card & 15 < KING) << 4 * (card & 15)
        owed = min(owed, deals + _missing_joins(tallies, runs))
    return owed + runs * int(space.game.removal != AUTOMATIC)
