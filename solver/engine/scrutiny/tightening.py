"""Taking out of an outline the pairs and marks that none of its positions can have.

Suppose that an outline lets the 6♥ lie on the 7♠ or the 7♣, and the 6♦ only on the 7♠. With no
spare column both sixes lie on sevens, so the 6♥ is on the 7♣, and neither seven is bare.
`docs/proofs.md` has the argument, and `checker/tightening.py` says the same with plain sets.
"""

from solver.engine.board.columns import ACE, KING
from solver.engine.relaxed.histograms import EACH_BYTE
from solver.engine.relaxed.outline import (
    BARE,
    EXPOSED,
    ROWS,
    any_child,
    any_parent,
    marked,
    trim,
)
from solver.engine.runtime.bits import lowest_bit, popcount, wide
from solver.engine.runtime.kernel import Struct, kernel

MOVED = 15  # the column under which an outline notes the card that has just moved


@kernel
def _fill_parents(outline: Struct, rank: int) -> bool:
    """Given that each card with a parent lies on one: if `n` cards have `n` parents between them,
    those have no other child, and are not bare. False if they have fewer."""
    untried = any_child(outline.parents[rank])
    while untried:
        pairs = outline.parents[rank]
        parents = pairs >> 8 * lowest_bit(untried) & 255
        children = any_child(pairs) & ~any_child(pairs & ~(parents * EACH_BYTE))
        if popcount(children) > popcount(parents):
            return False
        if popcount(children) == popcount(parents):
            outline.parents[rank] &= ROWS[children] | ~(parents * EACH_BYTE)
            outline.marks[rank + 1] &= ~(parents << BARE)
        untried &= untried - 1 & any_child(pairs ^ parents * EACH_BYTE)
    return True


@kernel
def _use_children(outline: Struct, rank: int) -> bool:
    """A card that is not bare has a child. If `n` such cards have `n` children between them, those
    lie on no other. False if they have fewer."""
    untried = covered = marked(outline, rank + 1, EXPOSED) & ~marked(outline, rank + 1, BARE)
    while untried:
        pairs = outline.parents[rank]
        children = any_child(pairs & EACH_BYTE << lowest_bit(untried))
        parents = covered & ~any_parent(pairs & ~ROWS[children])
        if popcount(parents) > popcount(children):
            return False
        if popcount(parents) == popcount(children):
            outline.parents[rank] &= ~ROWS[children] | parents * EACH_BYTE
        untried &= untried - 1 & any_parent(pairs ^ ROWS[children])
    return True


@kernel
def _count_rank(outline: Struct, rank: int) -> bool:
    """Until nothing more goes."""
    pairs = marks = -1
    while pairs != outline.parents[rank] or marks != outline.marks[rank + 1]:
        pairs, marks = outline.parents[rank], outline.marks[rank + 1]
        fits = popcount(any_child(pairs)) <= popcount(marked(outline, rank + 1, EXPOSED))
        if outline.spare == 0 and fits and not _fill_parents(outline, rank):
            return False
        if not _use_children(outline, rank):
            return False
    return True


@kernel
def _count(game: Struct, outline: Struct) -> bool:
    spare = -1
    while trim(game, outline):
        if spare == outline.spare:
            return True
        spare = outline.spare
        for rank in range(ACE, KING):
            if not _count_rank(outline, rank):
                return False
    return False


@kernel
def _keep_run(outline: Struct) -> bool:
    """The card that has just moved heads the run that ends its column."""
    top, card, heads = wide(outline.rank[MOVED]), wide(outline.slot[MOVED]), outline.reached
    heads[ACE] = marked(outline, ACE, EXPOSED)
    for rank in range(ACE, top):
        in_suit = outline.parents[rank] & outline.alike[rank] & ROWS[heads[rank]]
        heads[rank + 1] = any_parent(in_suit) | marked(outline, rank + 1, BARE)
    if not heads[top] & card:
        return False
    for rank in range(top - 1, 0, -1):
        outline.parents[rank] &= outline.alike[rank] & ROWS[heads[rank]] | ~(card * EACH_BYTE)
        child = any_child(outline.parents[rank] & card * EACH_BYTE)
        if marked(outline, rank + 1, BARE) & card or popcount(child) > 1:
            break
        outline.parents[rank] &= ~ROWS[child] | card * EACH_BYTE
        card = child
    return True


@kernel
def tighten(game: Struct, outline: Struct) -> bool:
    """For an outline with no stock that is yet to be closed. False if it holds no position."""
    if outline.rank[MOVED] and not (_count(game, outline) and _keep_run(outline)):
        return False
    return _count(game, outline)
