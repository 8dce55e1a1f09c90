"""An estimate of the moves to a goal short of the win. It orders a beam, and proves nothing.

The networks know how near the whole win is, but not which suit is nearly finished. So each card is
given a *price*: its share of the moves that bring its run into play. In the column `9♠ 8♠ 7♠ 2♦`
the 2♦ must move and then the spades, so each spade costs a third of two moves. A card of the stock
costs more the later it comes. A finished run needs one card of each rank, and the *distance* is
the price of the cheapest such sets.

Prices are held as lanes, one for each card.
"""

import numpy as np

from solver.engine.board.columns import ACE, EMPTY, KING, NO_CARD, Space, length_of
from solver.engine.board.moves import DEALS_LEFT, runs_to_go
from solver.engine.runtime.bits import wide
from solver.engine.runtime.kernel import Array, Struct, inlined, kernel
from solver.engine.runtime.lanes import LANES, Lanes, least, load, minus, plus, store, weighed
from solver.engine.runtime.sizes import MAX_DEALS

MOVE = 64  # the price of one
_ABSENT = 8 * MOVE
_CACHED = 1 << 10
_MOST_RUNS = 8
_SUITS = np.array(
    [
        [lane >> 4 == suit and ACE <= lane & 15 <= KING for lane in range(LANES)]
        for suit in range(4)
    ],
    np.int16,
)

PRICES = np.dtype(
    [
        ("columns", "i2", (_CACHED, LANES)),  # a cache
        # The lowest price of each card, the second lowest and so on. First by the deals left:
        ("stocks", "i2", (MAX_DEALS + 1, _MOST_RUNS, LANES)),
        ("lowest", "i2", (_MOST_RUNS, LANES)),
        ("owners", "i8", (_CACHED,)),  # the column whose prices each slot holds
        ("sets", "i8", (4,)),  # by suit: the price of its next set
    ]
)


@kernel
def _price_nothing(lanes: Array) -> None:
    for lane in range(LANES):
        lanes[lane] = _ABSENT


@kernel
def _price_column(space: Space, weights: Struct, column: int, lanes: Array) -> None:
    _price_nothing(lanes)
    digging = 0
    while column != EMPTY:
        top = space.columns[column]
        length, high = length_of(top.run), wide(top.run & 63)
        price = (MOVE + digging * (weights.dig + weights.long_dig * (length - 1)) // MOVE) // length
        for card in range(high - length + 1, high + 1):
            lanes[card] = min(lanes[card], price)
        digging += MOVE + weights.king_dig * (top.head == KING) + weights.break_dig * top.stuck
        column = wide(top.beneath)


@inlined
def _sort_in(lowest: Array, runs: int, prices: Lanes) -> None:
    for place in range(runs):
        old = load(lowest[place])
        lower = least(old, prices)
        store(lowest[place], lower)
        prices = minus(plus(old, prices), lower)


@kernel
def begin_pricing(game: Struct, weights: Struct, prices: Struct, deals_left: int) -> None:
    for slot in range(_CACHED):
        prices.owners[slot] = -1
    one_card = prices.lowest[0]
    for left in range(deals_left + 1):
        for place in range(_MOST_RUNS):
            _price_nothing(prices.stocks[left, place])
        for wait in range(left):
            for index in range(game.width):
                card = game.stock[left - wait, index]
                if card != NO_CARD:
                    _price_nothing(one_card)
                    one_card[card] = weights.dealt + weights.wait * wait
                    _sort_in(prices.stocks[left], _MOST_RUNS, load(one_card))


@kernel
def _cheapest_sets(prices: Struct, runs: int) -> int:
    """Each further set is of the suit in which it costs least. `taken` has four bits a suit."""
    for suit in range(4):
        prices.sets[suit] = weighed(load(prices.lowest[0]), load(_SUITS[suit]))
    total, taken = 0, 0
    for _ in range(runs):
        best = 0
        for suit in range(1, 4):
            best = suit if prices.sets[suit] < prices.sets[best] else best
        total, taken = total + prices.sets[best], taken + (1 << 4 * best)
        place = min(taken >> 4 * best & 15, runs - 1)
        prices.sets[best] = weighed(load(prices.lowest[place]), load(_SUITS[best]))
    return total


@kernel
def distance_of(space: Space, weights: Struct, prices: Struct, row: Array) -> int:
    runs = max(0, runs_to_go(space, row))
    for place in range(runs):
        store(prices.lowest[place], load(prices.stocks[row[DEALS_LEFT], place]))
    for index in range(space.game.width):
        column = wide(row[index])
        slot = column & _CACHED - 1
        if prices.owners[slot] != column:
            prices.owners[slot] = column
            _price_column(space, weights, column, prices.columns[slot])
        _sort_in(prices.lowest, runs, load(prices.columns[slot]))
    return _cheapest_sets(prices, runs)
