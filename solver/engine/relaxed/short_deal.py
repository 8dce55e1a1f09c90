"""A last deal that reaches only the first columns. Its cards land one at a time.

Each takes its column's pile out of the outline, and the other columns keep their choices open.
"""

from solver.engine.board.columns import ACE, KING, NO_CARD
from solver.engine.relaxed.covers import FIRST_PILE, FITTING, dealt_cover, seal
from solver.engine.relaxed.histograms import EACH_BYTE
from solver.engine.relaxed.outline import (
    BARE,
    GROUNDED,
    LOOSE,
    NO_BREAK,
    ROWS,
    add_card,
    any_child,
    any_parent,
    count_card,
    expose,
    head_of,
    marked,
    match_suits,
    suits_of,
)
from solver.engine.relaxed.piles import as_pile, ascend, cover_beneath, descend, fits_on, list_piles
from solver.engine.runtime.bits import lowest_bit, popcount
from solver.engine.runtime.kernel import Array, Struct, kernel

_TOP_ROW, _TOP_SLOTS = -1 << 56, ~(127 * EACH_BYTE)


@kernel
def is_short(game: Struct, deal: int) -> bool:
    return bool(game.stock[deal, game.width - 1] == NO_CARD)


@kernel
def _without_gap(word: int, below: int, width: int, top: int) -> int:
    return word & below | word >> width & ~(below | top)


@kernel
def _drop_card(outline: Struct, rank: int, index: int) -> None:
    count_card(outline, rank, outline.tags[rank] >> 8 * index + 4 & 15, -1)
    rows_below, slots_below = (1 << 8 * index) - 1, ((1 << index) - 1) * EACH_BYTE
    outline.tags[rank] = _without_gap(outline.tags[rank], rows_below, 8, _TOP_ROW)
    outline.parents[rank] = _without_gap(outline.parents[rank], rows_below, 8, _TOP_ROW)
    outline.parents[rank - 1] = _without_gap(outline.parents[rank - 1], slots_below, 1, _TOP_SLOTS)
    outline.marks[rank] = _without_gap(outline.marks[rank], slots_below, 1, _TOP_SLOTS)
    for other in range(16):
        moved = (outline.rank[other] == rank) & (outline.slot[other] > 1 << index)
        outline.slot[other] >>= moved


@kernel
def _withdraw(outline: Struct, rank: int, cards: int) -> None:
    """Take away one of these cards. Nobody knows which, so each that stays may be any of them."""
    suits, parents = suits_of(outline, rank, cards), any_parent(outline.parents[rank] & ROWS[cards])
    children = any_child(outline.parents[rank - 1] & cards * EACH_BYTE)
    marks = 1 << LOOSE
    for mark in (BARE, GROUNDED):
        marks |= (marked(outline, rank, mark) & cards != 0) << mark
    for index in range(7, -1, -1):
        if cards >> index & 1:
            _drop_card(outline, rank, index)
    for _ in range(popcount(cards) - 1):
        slot = add_card(outline, rank, suits, 0)
        outline.marks[rank] |= slot * marks
        outline.parents[rank] |= ROWS[slot] & parents * EACH_BYTE
        outline.parents[rank - 1] |= ROWS[children] & slot * EACH_BYTE
    match_suits(outline, rank)


@kernel
def _lift(outline: Struct, column: int, pile: int) -> None:
    head, last = head_of(pile), lowest_bit(pile) >> 2
    descend(outline, column, head)
    ascend(outline, head, last)
    for rank in range(last, head + 1):
        _withdraw(outline, rank, outline.standing[rank])


@kernel
def _end_stock(game: Struct, outline: Struct) -> None:
    """A column's place matters no more, so no first card is on a break."""
    outline.deals_left = outline.dealt = 0
    for rank in range(ACE, KING + 1):
        outline.marks[rank] &= ~(255 << GROUNDED)
    for column in range(game.width):
        if outline.cover[column] < FIRST_PILE:
            outline.marks[outline.rank[column]] |= outline.slot[column] << LOOSE
            expose(outline, column, 0, column)


@kernel
def prepare_card(game: Struct, covers: Array, outline: Struct) -> int:
    """List the piles on which the next card may land, and return their number."""
    listed = covers[dealt_cover(1, outline.dealt) + FITTING]
    list_piles(game, outline, outline.dealt, listed)
    return int(listed.count)


@kernel
def deal_card(game: Struct, covers: Array, outline: Struct) -> None:
    """Land it on the pile that is the outline's `choice`."""
    column, index = outline.dealt, dealt_cover(1, outline.dealt)
    pile, card = covers[index + FITTING].piles[outline.choice], game.stock[1, column]
    beneath = cover_beneath(outline, column)
    if pile:
        _lift(outline, column, pile)
    outline.floors -= outline.cover[column] == NO_BREAK
    outline.dealt += 1
    covers[index].count, covers[index].piles[0] = not fits_on(card, pile), pile
    seal(covers, index, beneath, 0)
    if fits_on(card, pile):
        expose(outline, column, pile | as_pile(card), beneath)
    else:
        expose(outline, column, as_pile(card), index)
    if game.stock[1, outline.dealt] == NO_CARD:
        _end_stock(game, outline)
