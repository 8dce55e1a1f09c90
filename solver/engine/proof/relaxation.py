"""A relaxed game that forgets which choice of parents was made. `docs/proofs.md` has the argument.

With the stock gone, a move either undoes a break for good or can be taken back. An *outline*
stands for all positions with the same breaks: for each loose card it holds every parent on which
the card might lie. So `k` independent choices cost one outline, not `2^k` positions.

The eight cards of a rank have a slot each. A set of them is a byte, and who may lie on whom is an
8 by 8 bit matrix in one word, with a byte for each child.
"""

import numpy as np

from solver.engine.board.columns import (
    EMPTY,
    FACE_DOWN,
    KING,
    MAX_WIDTH,
    OWN_COLUMN,
    Space,
    length_of,
    suit_of,
)
from solver.engine.runtime.bits import fold, mix, popcount, random_words
from solver.engine.runtime.kernel import Array, Struct, kernel, struct
from solver.game.cards import DECK_SUITS, SUITS

MOST_CARDS = 104

OUTLINE = np.dtype(
    [
        ("parents", "i8", (KING + 1,)),  # by the child's rank
        ("exposed", "u1", (16,)),  # by rank: cards on or above their column's last break
        ("loose", "u1", (16,)),  # exposed cards that are not themselves on a break
        ("bare", "u1", (16,)),  # exposed cards that may end a column
        ("movable", "u1", (16,)),
        ("base", "u1", (16,)),  # by column: the height of its last break, 0 if it has none
        ("floors", "i8"),  # columns with no break
        ("key", "i8"),
        ("check", "i8"),
        ("next_column", "i8"),
    ],
    align=True,
)
CARD = np.dtype(
    [("beneath", "u4"), ("rank", "u1"), ("suit", "u1"), ("slot", "u1"), ("linked", "u1")]
)
LAYOUT = np.dtype(
    [
        ("same_suit", "i8"),
        ("dead", "i8", (2,)),  # outlines that the exact and the merging test have finished
        ("slots", "u1", (4,)),  # by suit
        ("taken", "u1", (16,)),  # by rank: the slots given out
        ("habit", "u1", (MAX_WIDTH, MOST_CARDS)),  # the slot last given to a covered card
    ],
    align=True,
)

_EACH_BYTE = 0x0101010101010101
_ROWS = np.array(
    [[255 * (cards >> slot & 1) for slot in range(8)] for cards in range(256)], np.uint8
).view("<i8")[:, 0]
_RANK_KEYS = random_words(5, 2 * (KING + 1))


def new_layout(suits: int) -> Struct:
    """Each suit has as many slots as two decks have runs of it."""
    layout, runs = struct(LAYOUT), sorted(DECK_SUITS[suits] * 2, key=SUITS.index)
    slots = {suit: sum(1 << i for i, run in enumerate(runs) if run == suit) for suit in SUITS}
    layout["slots"] = list(slots.values())
    layout["same_suit"] = int.from_bytes(bytes(map(slots.__getitem__, runs)), "little", signed=True)
    return layout


@kernel
def _any_parent(matrix: int) -> int:
    matrix |= matrix >> 32 & 0xFFFFFFFF
    matrix |= matrix >> 16
    return (matrix | matrix >> 8) & 255


@kernel
def _seated(matrix: int) -> int:
    """How many children have some parent. The others are sure to stand on the bare table."""
    halves = (matrix | matrix >> 4) & 15 * _EACH_BYTE
    return popcount(halves + 15 * _EACH_BYTE & 16 * _EACH_BYTE)


@kernel
def _give_slot(layout: Struct, card: Struct, wish: int) -> None:
    free = layout.slots[card.suit] & ~int(layout.taken[card.rank])
    card.slot = wish if wish & free else free & -free
    layout.taken[card.rank] |= card.slot


@kernel
def _unpack(space: Space, column: int, cards: Array) -> int:
    """Write out a column card by card, and return the height of its last break."""
    base = 0
    while column != EMPTY:
        top = space.columns[column]
        below = space.columns[top.beneath]
        for offset in range(length_of(top.run)):
            card = cards[below.cards + offset]
            card.beneath, card.rank, card.suit = top.beneath, top.head - offset, suit_of(top.run)
            card.linked = offset > 0 or (below.last == top.head + 1 and not below.run & FACE_DOWN)
        if base == 0 and not cards[below.cards].linked:
            base = below.cards
        column = top.beneath
    return base


@kernel
def _expose(outline: Struct, cards: Array, column: int, height: int) -> None:
    """Bring into play the descending pile that ends a column of `height` cards."""
    while height > 0:
        card = cards[height - 1]
        outline.exposed[card.rank] |= card.slot
        if card.linked or height == 1:
            outline.loose[card.rank] |= card.slot
        height -= 1
        if not card.linked:
            break
        outline.parents[card.rank] |= _ROWS[card.slot] & cards[height - 1].slot * _EACH_BYTE
    outline.base[column] = height
    outline.floors += height == 0


@kernel
def _uncover(outline: Struct, cards: Array, column: int, height: int) -> None:
    if height > 0:
        outline.bare[cards[height - 1].rank] |= cards[height - 1].slot
    _expose(outline, cards, column, height)


@kernel
def draw_outline(space: Space, row: Array, layout: Struct, cards: Array, outline: Struct) -> None:
    """The outline that holds just this position."""
    for rank in range(KING + 1):
        layout.taken[rank] = outline.parents[rank] = 0
        outline.exposed[rank] = outline.loose[rank] = outline.bare[rank] = 0
    outline.floors = 0
    # Any labelling is sound. Covered cards keep their slots so that outlines recur.
    for column in range(space.game.width):
        base = _unpack(space, row[column], cards[column])
        outline.base[column] = base + (base > 0)
        for height in range(outline.base[column]):
            _give_slot(layout, cards[column, height], layout.habit[column, height])
            layout.habit[column, height] = cards[column, height].slot
    for column in range(space.game.width):
        total = space.columns[row[column]].cards
        for height in range(outline.base[column], total):
            _give_slot(layout, cards[column, height], 0)
        _uncover(outline, cards[column], column, total)


@kernel
def _spare_floors(outline: Struct) -> int:
    """The columns left over when as many loose cards as can be lie on parents."""
    spare: int = outline.floors
    for rank in range(1, KING + 1):
        seated = min(_seated(outline.parents[rank]), popcount(outline.exposed[rank + 1]))
        spare -= popcount(outline.loose[rank]) - seated
    return spare


@kernel
def _sweep(outline: Struct, same_suit: int, floors: int) -> bool:
    """Add all that loose cards can do, from the aces up, given `floors` spare columns.

    Returns whether a card found its first parent, which changes the counts.
    """
    # Cards that may head the run at the end of a column: `free` ones with no spare column in use.
    heads = free = outline.exposed[1] | 0
    recount = False
    for rank in range(1, KING + 1):
        parents, bare = outline.parents[rank], outline.bare[rank + 1] | 0
        seated = _seated(parents)
        roomy = popcount(outline.exposed[rank + 1]) > seated
        room = floors + roomy
        outline.movable[rank] = heads if room >= 2 else free if room == 1 else 0
        movers = _ROWS[outline.movable[rank] & outline.loose[rank]]
        bare = bare | _any_parent(parents & movers) if room > 0 else 0
        parents |= movers & bare * _EACH_BYTE
        outline.parents[rank], outline.bare[rank + 1] = parents, bare
        recount |= _seated(parents) != seated
        if rank < KING:
            heads = _any_parent(parents & same_suit & _ROWS[heads]) | bare
            free = _any_parent(parents & same_suit & _ROWS[free]) | (bare if roomy else 0)
    return recount


@kernel
def _leaving(space: Space, outline: Struct, same_suit: int) -> int:
    """The kings that may head a finished run, and leave the table with it."""
    heads = outline.exposed[1] | 0
    for rank in range(1, KING):
        heads = _any_parent(outline.parents[rank] & same_suit & _ROWS[heads])
        if heads == 0:
            break
    return int(heads & outline.loose[KING] if space.game.removal == OWN_COLUMN else heads)


@kernel
def close(space: Space, layout: Struct, outline: Struct) -> bool:
    """Widen an outline until no move of a loose card leaves it. True if two columns might be
    emptied, which every win does, and after which few games are lost."""
    kings = _leaving(space, outline, layout.same_suit)
    while True:
        # A run that leaves is treated as moving to a new column of its own.
        floors = _spare_floors(outline) + popcount(kings & outline.loose[KING])
        if floors >= 2:
            return True
        recount = _sweep(outline, layout.same_suit, max(floors, 0))
        before, kings = kings, _leaving(space, outline, layout.same_suit)
        if kings == before and not recount:
            outline.movable[KING] |= kings
            return False


@kernel
def can_unbreak(outline: Struct, cards: Array, column: int) -> bool:
    card = cards[column, outline.base[column]]
    return bool(outline.base[column] > 0 and outline.movable[card.rank] & card.slot)


@kernel
def unbreak(layout: Struct, outline: Struct, cards: Array, column: int) -> None:
    """Move the card on a column's last break to a parent or a spare column."""
    card = cards[column, outline.base[column]]
    outline.loose[card.rank] |= card.slot
    outline.parents[card.rank] |= _ROWS[card.slot] & outline.bare[card.rank + 1] * _EACH_BYTE
    # It has just moved, so no card of another suit lies on it.
    outline.parents[card.rank - 1] &= layout.same_suit | ~(card.slot * _EACH_BYTE)
    _uncover(outline, cards[column], column, outline.base[column])


@kernel
def fingerprint_breaks(space: Space, outline: Struct, cards: Array) -> tuple[int, int]:
    """Two hashes of all but the choices: which cards are exposed, and what is still covered."""
    key = check = int(outline.floors)
    for rank in range(1, KING + 1, 4):
        sets = 0
        for near in range(rank, rank + 3 + (rank < KING)):
            sets = sets << 16 | outline.exposed[near] << 8 | outline.loose[near]
        key += fold(sets ^ _RANK_KEYS[2 * rank], _RANK_KEYS[0])
        check += fold(sets ^ _RANK_KEYS[2 * rank + 1], _RANK_KEYS[1])
    for column in range(space.game.width):
        if outline.base[column] > 0:
            card = cards[column, outline.base[column]]
            covered, label = space.columns[card.beneath], card.rank << 8 | card.slot
            key += fold(covered.hash ^ label, _RANK_KEYS[0])
            check += fold(covered.check ^ label, _RANK_KEYS[1])
    return mix(key), mix(check)


@kernel
def fingerprint(space: Space, outline: Struct, cards: Array) -> tuple[int, int]:
    key, check = fingerprint_breaks(space, outline, cards)
    for rank in range(1, KING + 1):
        first, second = _RANK_KEYS[2 * rank], _RANK_KEYS[2 * rank + 1]
        key += fold(fold(outline.parents[rank] ^ first, second) ^ outline.bare[rank], first)
        check += fold(fold(outline.parents[rank] ^ second, first) ^ outline.bare[rank], second)
    return key, check


@kernel
def absorb(outline: Struct, other: Struct) -> bool:
    """Add the choices of another outline with the same breaks. True if it had all of them."""
    beyond = 0
    for rank in range(1, KING + 1):
        beyond |= outline.parents[rank] & ~other.parents[rank]
        beyond |= outline.bare[rank] & ~int(other.bare[rank])
        outline.parents[rank] |= other.parents[rank]
        outline.bare[rank] |= other.bare[rank]
    return beyond == 0
