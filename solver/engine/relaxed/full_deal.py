"""A deal of a card to every column of an outline.

A column's card fits on one of some piles, or else lies on an open cover that lists the rest. A
*way* to deal is a number with a digit for each column, which says which.
"""

from solver.engine.relaxed.covers import FITTING, can_hold, dealt_cover, seal
from solver.engine.relaxed.histograms import at_least, ranks_of
from solver.engine.relaxed.outline import clear, expose
from solver.engine.relaxed.piles import as_pile, cover_beneath, fits_on, list_piles
from solver.engine.runtime.kernel import Array, Struct, kernel


@kernel
def prepare_deal(game: Struct, covers: Array, outline: Struct) -> int:
    """List each column's piles, and return the number of ways."""
    deal, ways = outline.deals_left, 1
    for column in range(game.width):
        index = dealt_cover(deal, column)
        misfits, fits = covers[index], covers[index + FITTING]
        list_piles(game, outline, column, fits)
        # The `must` and `may` of those that fit are of all the piles.
        count, misfits.count, fits.count, fits.must, fits.may = fits.count, 0, 0, -1, 0
        for number in range(count):
            pile = fits.piles[number]
            fits.must, fits.may = fits.must & ranks_of(pile), fits.may | ranks_of(pile)
            cover = fits if fits_on(game.stock[deal, column], pile) else misfits
            cover.piles[cover.count] = pile
            cover.count += 1
        seal(covers, index, cover_beneath(outline, column), deal)
        ways *= fits.count + (misfits.count > 0)
    return ways


@kernel
def ways_ruled_out(game: Struct, covers: Array, outline: Struct) -> int:
    """How many ways of a prepared deal, from its `choice` on, the counts rule out at a stroke.

    Once a way's first digits fail, so do all that begin with them."""
    needs, least, most = outline.exposed, 0, 0
    for column in range(game.width):
        every = covers[dealt_cover(outline.deals_left, column) + FITTING]
        least, most = least + every.must, most + every.may
    way, alike = outline.choice, outline.ways  # the ways that share its digits so far
    for column in range(game.width):
        index = dealt_cover(outline.deals_left, column)
        misfits, fits = covers[index], covers[index + FITTING]
        alike //= fits.count + (misfits.count > 0)
        digit, way = divmod(way, alike)
        must, may = misfits.must, misfits.may
        if digit < fits.count:
            must = may = ranks_of(fits.piles[digit])
        least, most = least + must - fits.must, most + may - fits.may
        if not (at_least(needs, 0, least) and at_least(most, 0, needs)):
            return int(alike - way)
    return 0


@kernel
def deal_onto(game: Struct, covers: Array, outline: Struct) -> bool:
    """Make a prepared deal in a way, its `choice`, that was not ruled out. False if it now is."""
    deal, needs, still_open = outline.deals_left, outline.exposed, 0
    way, alike = outline.choice, outline.ways
    clear(outline)
    outline.deals_left -= 1
    for column in range(game.width):
        index, card = dealt_cover(deal, column), as_pile(game.stock[deal, column])
        misfits, fits = covers[index], covers[index + FITTING]
        alike //= fits.count + (misfits.count > 0)
        digit, way = divmod(way, alike)
        if digit < fits.count:
            needs -= ranks_of(fits.piles[digit])
            expose(outline, column, fits.piles[digit] | card, misfits.beneath)
        else:
            needs -= misfits.may * (misfits.count == 1)
            still_open |= (misfits.count > 1) << column
            expose(outline, column, card, index)
    outline.open[deal], outline.needs[deal] = still_open, needs
    return can_hold(covers, deal, still_open, needs)
