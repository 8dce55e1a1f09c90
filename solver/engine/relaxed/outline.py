"""Outlines: sets of positions that differ only in which parent each loose card lies on.

`docs/proofs.md` defines the terms and has the argument. `checker/outlines.py` says the same with
plain sets, and is what these kernels are tested against.

The exposed cards of a rank, at most eight, have a *slot* each. A set of them is then a byte, and
who may lie on whom is an 8 by 8 bit matrix in one word, with a byte for each child.
"""

from typing import Annotated, TypeAlias

import numpy as np

from solver.engine.board.columns import ACE, KING, OWN_COLUMN
from solver.engine.relaxed.histograms import EACH_BYTE, bytes_in_use, excess, ranks_of, total
from solver.engine.runtime.bits import lowest_bit, popcount, random_words, wide
from solver.engine.runtime.kernel import Array, Struct, kernel
from solver.engine.runtime.sizes import MAX_DEALS

# Where each set of cards stands in a rank's word of marks. Four suits follow `SUIT`.
LOOSE, BARE, GROUNDED, EXPOSED, SUIT = 0, 8, 16, 24, 32
CHOICES = 255 << BARE | 255 << GROUNDED  # the marks in which outlines with one key differ
NO_BREAK = 511  # in place of a column's cover

OUTLINE = np.dtype(
    [
        # By rank:
        ("parents", "i8", (16,)),
        ("marks", "i8", (KING + 2,)),
        ("tags", "i8", (KING + 2,)),  # a byte a slot, rising: its suits, then its first column
        ("alike", "i8", (KING + 2,)),  # the pairs that may be of one suit
        ("movable", "u1", (16,)),
        ("reached", "u1", (16,)),  # this and the next are scratch for listing piles
        ("standing", "u1", (16,)),
        # By column: the card on the last break, and what it covers.
        ("rank", "u1", (16,)),
        ("slot", "u1", (16,)),
        ("cover", "u2", (16,)),
        # By deal: the columns whose piles are still open, and the cards of each rank in those.
        ("open", "u2", (8,)),
        ("needs", "i8", (MAX_DEALS + 1,)),
        ("deals_left", "i8"),
        ("exposed", "i8"),  # a histogram of the cards
        ("hashes", "i8", (2,)),  # of their ranks and suits
        ("ends", "i8"),  # a histogram of those that the loose cards cannot cover
        ("floors", "i8"),  # columns with no break
        ("spare", "i8"),
        ("leaving", "i8"),  # the kings that may head a finished run
        # For the search:
        ("key", "i8"),
        ("check", "i8"),
        ("column", "i8"),
        ("passed", "i8"),  # columns
        ("choice", "i8"),
        ("ways", "i8"),
        ("dealt", "i8"),  # the cards of a short deal that have landed, while it is under way
        ("began", "i8"),
    ],
    align=True,
)
Outline: TypeAlias = Annotated[Struct, OUTLINE]
Outlines: TypeAlias = Annotated[Array, OUTLINE]

_CARD_KEYS = random_words(7, 512).reshape(16, 16, 2)  # by rank and suits
ROWS = np.array(
    [[255 * (cards >> slot & 1) for slot in range(8)] for cards in range(256)], np.uint8
).view("<i8")[:, 0]


@kernel
def marked(outline: Struct, rank: int, mark: int) -> int:
    return int(outline.marks[rank] >> mark & 255)


@kernel
def any_parent(matrix: int) -> int:
    matrix |= matrix >> 32 & 0xFFFFFFFF
    matrix |= matrix >> 16
    return (matrix | matrix >> 8) & 255


@kernel
def any_child(matrix: int) -> int:
    halves = (matrix | matrix >> 4) & 15 * EACH_BYTE
    return ((halves + 15 * EACH_BYTE) >> 4 & EACH_BYTE) * 0x0102040810204080 >> 56 & 255


@kernel
def clear(outline: Struct) -> None:
    """Leave no card exposed."""
    outline.parents[15] = 0
    for rank in range(KING + 2):
        outline.parents[rank] = outline.marks[rank] = outline.tags[rank] = outline.alike[rank] = 0
    outline.floors = outline.exposed = outline.hashes[0] = outline.hashes[1] = 0


@kernel
def _alike(outline: Struct, rank: int) -> int:
    pairs = 0
    for suit in range(SUIT, 64, 8):
        pairs |= ROWS[marked(outline, rank, suit)] & marked(outline, rank + 1, suit) * EACH_BYTE
    return pairs


@kernel
def match_suits(outline: Struct, rank: int) -> None:
    """After a change of this rank's cards."""
    outline.alike[rank], outline.alike[rank - 1] = _alike(outline, rank), _alike(outline, rank - 1)


@kernel
def suits_of(outline: Struct, rank: int, cards: int) -> int:
    suits = 0
    for suit in range(4):
        suits |= (marked(outline, rank, SUIT + 8 * suit) & cards != 0) << suit
    return suits


@kernel
def head_of(pile: int) -> int:
    head = lowest_bit(pile) >> 2
    while pile >> 4 * head + 4:
        head += 1
    return head


@kernel
def _with_gap(word: int, below: int, width: int) -> int:
    return word & below | (word & ~below) << width


@kernel
def count_card(outline: Struct, rank: int, suits: int, sign: int) -> None:
    outline.exposed += sign << 4 * rank
    for index in range(2):
        outline.hashes[index] += sign * _CARD_KEYS[rank, suits, index]


@kernel
def add_card(outline: Struct, rank: int, suits: int, column: int) -> int:
    """Returns its slot. Slots are kept sorted, so that they do not depend on the order of play."""
    tag, index, count = suits << 4 | column, 0, popcount(marked(outline, rank, EXPOSED))
    while index < count and outline.tags[rank] >> 8 * index & 255 <= tag:
        index += 1
    slot = 1 << index
    rows_below, slots_below = (1 << 8 * index) - 1, (slot - 1) * EACH_BYTE
    outline.tags[rank] = _with_gap(outline.tags[rank], rows_below, 8) | tag << 8 * index
    outline.parents[rank] = _with_gap(outline.parents[rank], rows_below, 8)
    outline.parents[rank - 1] = _with_gap(outline.parents[rank - 1], slots_below, 1)
    marks = _with_gap(outline.marks[rank], slots_below, 1) | slot << EXPOSED
    for suit in range(4):
        marks |= (suits >> suit & 1) * slot << SUIT + 8 * suit
    outline.marks[rank] = marks
    for other in range(16):
        moved = (outline.rank[other] == rank) & (outline.slot[other] >= slot)
        outline.slot[other] <<= moved
    match_suits(outline, rank)
    count_card(outline, rank, suits, 1)
    return slot


@kernel
def expose(outline: Struct, column: int, pile: int, cover: int) -> None:
    """Bring a pile into play, which lies on this cover. Covers up to 15 are the bare table."""
    # While there is stock a column's place matters, so its first card counts as on a break.
    has_break = pile != 0 and (cover >= 16 or outline.deals_left > 0)
    outline.cover[column], outline.rank[column] = cover if has_break else NO_BREAK, 0
    outline.floors += not has_break
    if pile == 0:
        return
    head, last, parent = head_of(pile), lowest_bit(pile) >> 2, 0
    for rank in range(head, last - 1, -1):
        slot = add_card(outline, rank, pile >> 4 * rank & 15, column)
        outline.parents[rank] |= ROWS[slot] & parent * EACH_BYTE
        if rank == head and has_break:
            outline.rank[column], outline.slot[column] = rank, slot
        else:
            outline.marks[rank] |= slot << LOOSE
        parent = slot
    outline.marks[last] |= parent << BARE


@kernel
def _count_room(game: Struct, outline: Struct) -> None:
    """Work out `leaving`, `ends` and `spare`."""
    kings = marked(outline, ACE, EXPOSED)
    for rank in range(ACE, KING):
        if not kings:
            break
        kings = any_parent(outline.parents[rank] & outline.alike[rank] & ROWS[kings])
    loose_kings = kings & marked(outline, KING, LOOSE)
    own_column = game.removal == OWN_COLUMN and outline.deals_left == 0
    outline.leaving = loose_kings if own_column else kings
    outline.ends = excess(outline.exposed, bytes_in_use(outline.parents) << 4)
    # Each end takes a column. A run that leaves is treated as moving to a new one.
    outline.spare = game.width + popcount(loose_kings) - total(outline.ends)


@kernel
def trim(game: Struct, outline: Struct) -> bool:
    """Unmark the bare cards that counting rules out. False if it rules out every position."""
    _count_room(game, outline)
    if outline.spare == 0:
        ends = ranks_of(outline.ends)
        for rank in range(ACE + 1, KING + 1):
            outline.marks[rank] &= ~(255 << BARE) | -(ends >> 4 * rank & 1)
    return bool(outline.spare >= 0)


@kernel
def _sweep(outline: Struct) -> None:
    """Add all that loose cards can do, from the aces up."""
    # Cards that may head the run at the end of a column: `free` ones with no spare column in use.
    heads = free = marked(outline, ACE, EXPOSED)
    grounds = outline.spare > 0 and outline.deals_left > 0
    for rank in range(ACE, KING + 1):
        roomy = outline.ends >> 4 * rank + 4 & 15 != 0
        room = outline.spare + roomy
        outline.movable[rank] = heads if room >= 2 else free if room == 1 else 0
        movers = outline.movable[rank] & marked(outline, rank, LOOSE)
        bare = marked(outline, rank + 1, BARE) | any_parent(outline.parents[rank] & ROWS[movers])
        outline.parents[rank] |= ROWS[movers] & bare * EACH_BYTE
        outline.marks[rank] |= grounds * movers << GROUNDED
        outline.marks[rank + 1] |= bare << BARE
        in_suit = outline.parents[rank] & outline.alike[rank]
        heads = any_parent(in_suit & ROWS[heads]) | bare
        free = any_parent(in_suit & ROWS[free]) | (bare if roomy else 0)


@kernel
def close(game: Struct, outline: Struct) -> None:
    """Widen a trimmed outline until no move of a loose card leaves it."""
    spare = -1
    while spare != outline.spare:
        spare = outline.spare
        _sweep(outline)
        _count_room(game, outline)
    outline.movable[KING] |= outline.leaving


@kernel
def has_hope(game: Struct, outline: Struct) -> bool:
    """Whether it may hold a win. Before the last deal, a finished run is not followed further."""
    if outline.deals_left > 0:
        return bool(outline.leaving != 0)
    return bool(outline.floors == game.width and outline.spare >= 2)


@kernel
def can_unbreak(outline: Struct, column: int) -> bool:
    rank = outline.rank[column]
    return bool(rank > 0 and outline.movable[rank] & outline.slot[column])


@kernel
def unbreak(outline: Struct, column: int) -> None:
    """Move the card on a column's last break to a parent or a spare column."""
    rank, slot = wide(outline.rank[column]), wide(outline.slot[column])
    grounds = outline.spare > 0 and outline.deals_left > 0
    outline.marks[rank] |= slot << LOOSE | grounds * slot << GROUNDED
    outline.parents[rank] |= ROWS[slot] & marked(outline, rank + 1, BARE) * EACH_BYTE
    # It has just moved, so no card of another suit lies on it.
    outline.parents[rank - 1] &= outline.alike[rank - 1] | ~(slot * EACH_BYTE)
