"""What lies beneath an outline's breaks.

A *pile* is cards that descend rank by rank. In a word it has four bits for each rank: the suits
that its card of that rank may have. A *cover* is the pile beneath a break, on the cover beneath it.
One made by a deal is *open*: it lists each pile that the column may have held, and which it was is
decided only when the dealt card moves.
"""

from typing import Annotated, TypeAlias

import numpy as np

from solver.engine.board.columns import EMPTY, KING, Space, suit_of
from solver.engine.board.moves import DEALS_LEFT
from solver.engine.relaxed.histograms import at_least, ranks_of
from solver.engine.relaxed.outline import clear, expose
from solver.engine.runtime.bits import lowest_bit, mix, popcount, random_words
from solver.engine.runtime.kernel import Array, Struct, kernel
from solver.engine.runtime.sizes import MAX_CARDS, MAX_DEALS

_MOST_PILES = KING * (KING + 1) // 2 + 1
COVER = np.dtype(
    [
        ("hash", "i8"),
        ("check", "i8"),
        ("beneath", "i8"),
        ("deal", "i8"),  # the deals left before the one that made it; 0 unless it is open
        ("height", "i8"),  # the cards in it and beneath it that were covered from the start
        ("must", "i8"),  # the ranks that all of its piles have
        ("may", "i8"),  # and those that any has
        *[(f"{mood}_{verb}", "i8") for verb in ("head", "end") for mood in ("must", "may")],
        ("mixed", "i8"),  # the ranks at which all have a child of another suit
        ("cards", "i8"),  # that any has, as one pile
        ("joins", "i8"),  # those of them that may have a child of their own suit
        ("count", "i8"),
        ("piles", "i8", (_MOST_PILES,)),
    ]
)
Covers: TypeAlias = Annotated[Array, COVER]
# The covers are the bare table of each column, then the piles of the position asked about. Last
# come two for each deal and column: the piles that its card does not fit on, and those it does.
FIRST_PILE = 16
FIRST_DEALT = FIRST_PILE + MAX_CARDS
COVERS = FIRST_DEALT + 32 * MAX_DEALS
FITTING = 16

_SALTS = random_words(6, 32)


@kernel
def dealt_cover(deal: int, column: int) -> int:
    return FIRST_DEALT + 32 * (deal - 1) + column


@kernel
def seal(covers: Array, index: int, beneath: int, deal: int) -> None:
    """Fill in the rest of a cover whose piles are listed."""
    cover, below = covers[index], covers[beneath]
    cover.beneath, cover.deal, cover.height = beneath, deal * (cover.count > 1), below.height
    cover.hash, cover.check = below.hash + cover.deal, below.check + cover.deal
    cover.must = cover.must_head = cover.must_end = cover.mixed = -1
    cover.may = cover.may_head = cover.may_end = cover.cards = cover.joins = 0
    for pile in cover.piles[: cover.count]:
        cover.hash, cover.check = mix(cover.hash ^ pile << 4), mix(cover.check + (pile << 4))
        ranks = ranks_of(pile)
        head, last = ranks & ~(ranks >> 4), ranks & -ranks
        cover.mixed &= ranks - last & ~ranks_of(pile & pile << 4)
        cover.cards, cover.joins = cover.cards | pile, cover.joins | pile & pile << 4
        cover.must, cover.may = cover.must & ranks, cover.may | ranks
        cover.must_head, cover.may_head = cover.must_head & head, cover.may_head | head
        cover.must_end, cover.may_end = cover.must_end & last, cover.may_end | last
    cover.hash, cover.check = mix(cover.hash), mix(cover.check)


@kernel
def _last_pile(space: Space, column: int) -> tuple[int, int]:
    """The pile that ends a column, and the column beneath it."""
    pile = 0
    while column != EMPTY:
        top = space.columns[column]
        for rank in range(top.last, top.head + 1):
            pile |= 1 << 4 * rank + suit_of(top.run)
        column = top.beneath
        if top.stuck:
            break
    return pile, column


@kernel
def draw(space: Space, row: Array, covers: Array, outline: Struct) -> int:
    """The outline that holds just this position. Returns the number of covers that it took."""
    clear(outline)
    outline.deals_left, outline.dealt = row[DEALS_LEFT], 0
    for deal in range(MAX_DEALS + 1):
        outline.open[deal] = outline.needs[deal] = 0
    used = 16
    for index in range(space.game.width):
        table = covers[index]
        table.hash, table.check, table.count = _SALTS[index], _SALTS[16 + index], 1
        table.beneath = table.deal = table.height = table.piles[0] = 0
        exposed, column = _last_pile(space, row[index])
        first, beneath = used, index
        while column != EMPTY:
            covers[used].count = 1
            covers[used].piles[0], column = _last_pile(space, column)
            used += 1
        for cover in range(used - 1, first - 1, -1):
            seal(covers, cover, beneath, 0)
            covers[cover].height += popcount(covers[cover].may)
            beneath = cover
        expose(outline, index, exposed, beneath)
    return used


@kernel
def can_hold(covers: Array, deal: int, columns: int, needs: int) -> bool:
    """Whether these columns' open covers may hold just so many cards of each rank."""
    least = most = least_heads = most_heads = least_lasts = most_lasts = 0
    while columns:
        cover, columns = covers[dealt_cover(deal, lowest_bit(columns))], columns & columns - 1
        least, most = least + cover.must, most + cover.may
        least_heads, most_heads = least_heads + cover.must_head, most_heads + cover.may_head
        least_lasts, most_lasts = least_lasts + cover.must_end, most_lasts + cover.may_end
    # As many sevens end no pile as sixes head none, since those lie on them.
    return (
        at_least(needs, 0, least)
        and at_least(most, 0, needs)
        and at_least(needs - least_lasts, most_heads << 4, needs << 4)
        and at_least(needs - least_heads << 4, most_lasts, needs)
    )


@kernel
def may_uncover(covers: Array, outline: Struct, column: int, choice: int) -> bool:
    """Whether the counts allow one of the piles of a column's cover."""
    cover = covers[outline.cover[column]]
    if not cover.deal:
        return True
    needs, taken = outline.needs[cover.deal], ranks_of(cover.piles[choice])
    others = outline.open[cover.deal] & ~(1 << column)
    return at_least(needs, 0, taken) and can_hold(covers, cover.deal, others, needs - taken)


@kernel
def uncover(covers: Array, outline: Struct, column: int, choice: int) -> None:
    cover = covers[outline.cover[column]]
    if cover.deal:
        outline.open[cover.deal] &= ~(1 << column)
        outline.needs[cover.deal] -= ranks_of(cover.piles[choice])
    expose(outline, column, cover.piles[choice], cover.beneath)
