"""The piles that a column of an outline may hold when a card is dealt onto it."""

from solver.engine.board.columns import ACE, KING, suit_of
from solver.engine.relaxed.histograms import EACH_BYTE
from solver.engine.relaxed.outline import (
    BARE,
    GROUNDED,
    NO_BREAK,
    ROWS,
    any_child,
    any_parent,
    marked,
    suits_of,
)
from solver.engine.runtime.bits import lowest_bit, wide
from solver.engine.runtime.kernel import Struct, kernel


@kernel
def descend(outline: Struct, column: int, head: int) -> int:
    """Note in `reached` what may stand in a pile with this head. Returns the ranks that may end it,
    a bit each."""
    cards, lasts = outline.slot[column] * (outline.rank[column] == head), 0
    if outline.cover[column] == NO_BREAK:
        cards = marked(outline, head, GROUNDED)
    for rank in range(head, 0, -1):
        if cards == 0:
            break
        outline.reached[rank] = cards
        lasts |= (cards & marked(outline, rank, BARE) != 0) << rank
        cards = any_child(outline.parents[rank - 1] & cards * EACH_BYTE)
    return lasts


@kernel
def ascend(outline: Struct, head: int, last: int) -> int:
    """After `descend`, the pile that ends in a rank. Its cards are left in `standing`."""
    cards, pile = marked(outline, last, BARE), 0
    for rank in range(last, head + 1):
        outline.standing[rank] = cards = cards & outline.reached[rank]
        pile |= suits_of(outline, rank, cards) << 4 * rank
        cards = any_parent(outline.parents[rank] & ROWS[cards])
    return pile


@kernel
def list_piles(game: Struct, outline: Struct, column: int, listed: Struct) -> None:
    """Into a cover: one for each first and last rank."""
    listed.piles[0] = 0
    listed.count = outline.cover[column] == NO_BREAK and outline.spare > 0 and not game.strict
    for head in range(ACE, KING + 1):
        lasts = descend(outline, column, head)
        while lasts:
            listed.piles[listed.count] = ascend(outline, head, lowest_bit(lasts))
            listed.count, lasts = listed.count + 1, lasts & lasts - 1


@kernel
def fits_on(card: int, pile: int) -> bool:
    return pile == 0 or lowest_bit(pile) >> 2 == (card & 15) + 1


@kernel
def as_pile(card: int) -> int:
    return 1 << 4 * (card & 15) + suit_of(card)


@kernel
def cover_beneath(outline: Struct, column: int) -> int:
    return column if outline.cover[column] == NO_BREAK else wide(outline.cover[column])
