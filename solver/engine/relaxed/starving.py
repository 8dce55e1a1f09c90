"""A quick test that an outline with no spare column will never have one.

`docs/proofs.md` has the argument, and `checker/starving.py` says the same in plain Python. An *end*
is a card that ends a column. Undoing a break spends an end and uncovers another. Each column digs
as deep as the ends allow, while the others lend it the most that they could ever uncover.
"""

import numpy as np

from solver.engine.board.columns import ACE, KING, NO_CARD
from solver.engine.relaxed.covers import FIRST_PILE
from solver.engine.relaxed.histograms import ranks_of
from solver.engine.relaxed.outline import (
    BARE,
    EXPOSED,
    LOOSE,
    ROWS,
    any_child,
    any_parent,
    marked,
    suits_of,
)
from solver.engine.relaxed.piles import as_pile
from solver.engine.runtime.bits import popcount, wide
from solver.engine.runtime.kernel import Array, Struct, kernel

DIGGING = np.dtype(
    [
        ("supply", "i8"),  # a histogram of the most ends that there may be
        ("cards", "i8"),  # this and the next are as a cover's, of all that was uncovered
        ("joins", "i8"),
        # By rank:
        ("firsts", "u1", (16,)),  # the cards that may be alone on the bare table
        ("heads", "u1", (16,)),  # those that may come to head the run at the end of a column
        # By column:
        ("dug", "i8", (16,)),  # the deepest cover that was uncovered, or 0
        ("debt", "i8", (16,)),  # a histogram of how far its ends are below its share of the supply
    ]
)


@kernel
def _begin(outline: Struct, digging: Struct) -> None:
    digging.supply, digging.cards, digging.joins = outline.ends, 0, 0
    for rank in range(ACE, KING + 1):
        housed = any_child(outline.parents[rank])
        are_seated = popcount(housed) <= outline.exposed >> 4 * rank + 4 & 15
        digging.firsts[rank] = marked(outline, rank, LOOSE) & ~(housed * are_seated)
    for column in range(16):
        digging.dug[column] = digging.debt[column] = 0


@kernel
def _find_heads(outline: Struct, digging: Struct, ever: int) -> bool:
    """Those with a parent among the ranks that are `ever` ends. True if one is a first card."""
    heads, firsts = marked(outline, ACE, EXPOSED), 0
    for rank in range(ACE, KING + 1):
        may_move = -(ever >> 4 * rank + 4 & 1)
        digging.heads[rank] = heads & may_move
        firsts |= heads & may_move & digging.firsts[rank]
        pairs = outline.parents[rank] & (outline.alike[rank] | may_move)
        heads = any_parent(pairs & ROWS[heads]) | marked(outline, rank + 1, BARE)
    return firsts != 0


@kernel
def _uncover(covers: Array, digging: Struct, column: int, index: int, spent: int) -> None:
    cover, debt = covers[index], digging.debt[column] + spent
    repaid = cover.may_end & ranks_of(debt)
    digging.dug[column], digging.debt[column] = index, debt - repaid
    digging.supply += cover.may_end - repaid & ~(digging.supply >> 3)  # a rank has 8 cards at most
    digging.cards, digging.joins = digging.cards | cover.cards, digging.joins | cover.joins


@kernel
def _dig(covers: Array, outline: Struct, digging: Struct, column: int) -> bool:
    """As deep as it can now. True if that empties the column."""
    if not digging.dug[column]:
        rank = wide(outline.rank[column])
        if not digging.heads[rank] & outline.slot[column]:
            return False
        if outline.cover[column] < FIRST_PILE:
            return True
        _uncover(covers, digging, column, outline.cover[column], 1 << 4 * rank + 4)
    while True:
        cover, ends = covers[digging.dug[column]], ranks_of(digging.supply - digging.debt[column])
        if cover.mixed & ~ends or not cover.may_head << 4 & ends:
            return False
        if cover.beneath < FIRST_PILE:
            return True
        _uncover(covers, digging, column, cover.beneath, cover.must_head << 4)


@kernel
def _may_empty(game: Struct, covers: Array, outline: Struct, digging: Struct, deal: int) -> bool:
    """Dig until the supply stops growing, with the cards of this `deal` on their columns."""
    supply = ever = -1
    while supply != digging.supply:
        supply = digging.supply
        if ever != ranks_of(supply):
            ever = ranks_of(supply)
            if _find_heads(outline, digging, ever):
                return True
        for column in range(game.width):
            card = game.stock[deal, column] if deal else NO_CARD
            is_clear = card == NO_CARD or ever >> 4 * (card & 15) + 4 & 1
            if is_clear and _dig(covers, outline, digging, column):
                return True
    return False


@kernel
def _may_finish(outline: Struct, digging: Struct) -> bool:
    """Whether some suit has, in each rank, a card that may come to lie beneath its child."""
    suits = 15
    for rank in range(KING, ACE, -1):
        if digging.supply >> 4 * rank & 15:
            suits &= digging.cards >> 4 * rank | suits_of(outline, rank, 255)
        else:
            joined = any_parent(outline.parents[rank - 1] & outline.alike[rank - 1])
            suits &= digging.joins >> 4 * rank | suits_of(outline, rank, joined)
        if not suits:
            return False
    return True


@kernel
def is_starved(game: Struct, covers: Array, outline: Struct, digging: Struct) -> bool:
    """For a trimmed outline with no spare column, and no stock but a short deal."""
    _begin(outline, digging)
    if _may_empty(game, covers, outline, digging, 0):
        return False
    if outline.deals_left:
        for card in game.stock[1, : game.width]:
            pile = as_pile(card) * (card != NO_CARD)
            digging.supply, digging.cards = digging.supply + ranks_of(pile), digging.cards | pile
        if _may_empty(game, covers, outline, digging, 1):
            return False
    return not _may_finish(outline, digging)
