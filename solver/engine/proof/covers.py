"""What lies beneath an outline's breaks, and how a deal covers an outline.

A *pile* is cards that descend rank by rank. In a word it has four bits for each rank: the suits
that its card of that rank may have. A *cover* is the pile beneath a break, on the cover beneath it.
One made by a deal is *open*: it lists each pile that the column may have held, and which it was is
decided only when the dealt card moves. Counts by rank have four bits a rank too.
"""

import numpy as np

from solver.engine.board.columns import ACE, EMPTY, KING, NO_CARD, Space, suit_of
from solver.engine.board.moves import DEALS_LEFT
from solver.engine.proof.outline import (
    BARE,
    EACH_BYTE,
    EXPOSED,
    GROUNDED,
    NO_BREAK,
    ROWS,
    SUIT,
    any_child,
    any_parent,
    clear,
    expose,
    marked,
)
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
        ("count", "i8"),
        ("piles", "i8", (_MOST_PILES,)),
    ]
)
# The covers are the bare table of each column, then the piles of the position asked about. Last
# come two for each deal and column: the piles that its card does not fit on, and those it does.
FIRST_PILE = 16
FIRST_DEALT = FIRST_PILE + MAX_CARDS
COVERS = FIRST_DEALT + 32 * MAX_DEALS
_FITTING = 16
MOST_WAYS = 1 << 10  # for the cards of one deal to fit or not; the most that can be listed

_EACH_NIBBLE = 0x1111111111111111
_SALTS = random_words(6, 32)


@kernel
def dealt_cover(deal: int, column: int) -> int:
    return FIRST_DEALT + 32 * (deal - 1) + column


@kernel
def _ranks(pile: int) -> int:
    pairs = pile | pile >> 2
    return (pairs | pairs >> 1) & _EACH_NIBBLE


@kernel
def _at_least(counts: int, others: int) -> bool:
    """Rank by rank. Each count borrows from a guard bit of its own."""
    nibbles, guards = 15 * EACH_BYTE, 16 * EACH_BYTE
    even = (counts & nibbles | guards) - (others & nibbles)
    odd = (counts >> 4 & nibbles | guards) - (others >> 4 & nibbles)
    return even & odd & guards == guards


@kernel
def _seal(covers: Array, index: int, beneath: int, deal: int) -> None:
    """Fill in the rest of a cover whose piles are listed."""
    cover, below = covers[index], covers[beneath]
    cover.beneath, cover.deal, cover.height = beneath, deal * (cover.count > 1), below.height
    cover.hash, cover.check = below.hash + cover.deal, below.check + cover.deal
    cover.must, cover.may = -1, 0
    for number in range(cover.count):
        pile = cover.piles[number]
        cover.hash, cover.check = mix(cover.hash ^ pile << 4), mix(cover.check + (pile << 4))
        cover.must &= _ranks(pile)
        cover.may |= _ranks(pile)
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
    outline.deals_left = row[DEALS_LEFT]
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
            _seal(covers, cover, beneath, 0)
            covers[cover].height += popcount(covers[cover].may)
            beneath = cover
        expose(outline, index, exposed, beneath)
    return used


@kernel
def _can_hold(covers: Array, deal: int, columns: int, needs: int, taken: int) -> bool:
    """Whether these columns' open covers can hold just the cards that are needed and not taken."""
    least = most = taken
    while columns:
        cover = covers[dealt_cover(deal, lowest_bit(columns))]
        least, most, columns = least + cover.must, most + cover.may, columns & columns - 1
    return _at_least(needs, least) and _at_least(most, needs)


@kernel
def uncover(covers: Array, outline: Struct, column: int, choice: int) -> bool:
    """Expose one of the piles of a column's cover. False if the counts rule that one out."""
    cover = covers[outline.cover[column]]
    pile, deal = cover.piles[choice], cover.deal
    if deal:
        outline.open[deal] &= ~(1 << column)
        if not _can_hold(covers, deal, outline.open[deal], outline.needs[deal], _ranks(pile)):
            return False
        outline.needs[deal] -= _ranks(pile)
    expose(outline, column, pile, cover.beneath)
    return True


@kernel
def _suits(outline: Struct, rank: int, cards: int) -> int:
    suits = 0
    for suit in range(4):
        suits |= (marked(outline, rank, SUIT + 8 * suit) & cards != 0) << suit
    return suits


@kernel
def _list_piles(
    outline: Struct, head: int, cards: int, dealt: int, misfits: Struct, fits: Struct
) -> None:
    """List the piles that begin with one of these cards: one for each rank that they may end in."""
    for last in range(head, 0, -1):
        outline.reached[last] = cards
        ends, pile = cards & marked(outline, last, BARE), 0
        if ends:
            for rank in range(last, head + 1):
                ends &= outline.reached[rank]
                pile |= _suits(outline, rank, ends) << 4 * rank
                ends = any_parent(outline.parents[rank] & ROWS[ends])
            cover = fits if dealt == NO_CARD or last == (dealt & 15) + 1 else misfits
            cover.piles[cover.count] = pile
            cover.count += 1
        cards = any_child(outline.parents[last - 1] & cards * EACH_BYTE)


@kernel
def prepare_deal(game: Struct, covers: Array, outline: Struct) -> int:
    """List each column's piles. Returns the ways in which the dealt cards may fit or not."""
    deal, ways = outline.deals_left, 1
    for column in range(game.width):
        index, dealt = dealt_cover(deal, column), game.stock[deal, column]
        misfits, fits, beneath = covers[index], covers[index + _FITTING], outline.cover[column]
        misfits.count = fits.count = 0
        if beneath != NO_BREAK:
            _list_piles(outline, outline.rank[column], outline.slot[column], dealt, misfits, fits)
        else:
            beneath, fits.piles[0], fits.count = column, 0, outline.spare > 0 and not game.strict
            for rank in range(ACE, KING + 1):
                _list_piles(outline, rank, marked(outline, rank, GROUNDED), dealt, misfits, fits)
        _seal(covers, index, beneath, deal)
        ways = min(ways * (fits.count + (misfits.count > 0)), MOST_WAYS)
    return ways


@kernel
def deal_onto(game: Struct, covers: Array, outline: Struct, way: int) -> bool:
    """Make a prepared deal in one of its ways. False if the counts rule that one out."""
    deal, needs, taken, still_open = outline.deals_left, 0, 0, 0
    for rank in range(ACE, KING + 1):
        needs += popcount(marked(outline, rank, EXPOSED)) << 4 * rank
    clear(outline)
    outline.deals_left -= 1
    for column in range(game.width):
        index, dealt = dealt_cover(deal, column), game.stock[deal, column]
        misfits, fits = covers[index], covers[index + _FITTING]
        way, choice = divmod(way, fits.count + (misfits.count > 0))
        card = 0 if dealt == NO_CARD else 1 << 4 * (dealt & 15) + suit_of(dealt)
        fitted = fits.piles[choice] if choice < fits.count else 0
        if choice < fits.count or misfits.count == 1:
            taken += _ranks(fitted) if choice < fits.count else misfits.may
        else:
            still_open |= 1 << column
        if not _at_least(needs, taken):  # or a rank might run out of slots
            return False
        expose(outline, column, fitted | card, misfits.beneath if choice < fits.count else index)
    outline.open[deal], outline.needs[deal] = still_open, needs - taken
    return _can_hold(covers, deal, still_open, needs, taken)
