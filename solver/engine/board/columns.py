"""Interned columns: every distinct column met so far, as a trie of same-suit runs.

A column is an id: the column beneath it plus its last run. Its record caches its Zobrist hashes
and some counts, so a move costs two look-ups however tall the columns are.
"""

from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from solver.engine.runtime.bits import mix, random_words, wipe
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, inlined, kernel
from solver.engine.runtime.sizes import MAX_DEALS

ACE, KING = 1, 13
MYSTERY = 14  # the rank of a card that the blind player has not seen
NO_CARD = 15  # in the stock, where a short last deal does not reach; it fits on nothing
EMPTY = 0  # the id of the empty column
AUTOMATIC, MANUAL, OWN_COLUMN = range(3)
CLASS_MASK = (1 << 28) - 1  # four spare bits keep a sum of 13 from carrying into the other class

# A card is `suit << 4 | rank`. A run is `face_down << 10 | length << 6 | high card`; each
# face-down card is a run of its own.
FACE_DOWN = 1 << 10
ONE_CARD = 1 << 6

COLUMN = np.dtype(
    [
        ("hash", "i8"),
        ("check", "i8"),  # an independent second hash, for proofs
        ("classes", "i8"),  # the coarse novelty class above the fine one, 32 bits each
        ("beneath", "u4"),
        ("uncovered", "u4"),  # `beneath` once cards have turned and runs have left
        ("run", "u2"),
        ("ranks", "u2"),  # a bit for each rank present
        ("head", "u1"),  # rank of the run's high card
        ("last", "u1"),  # rank of the last card; 0 in the empty column
        ("stuck", "u1"),  # whether the run is on a break or the bare table
        ("runs", "u1"),
        ("breaks", "u1"),
        ("cards", "u1"),
        ("owed", "u1"),  # moves that its cards must make in any win
    ],
    align=True,
)
GAME = np.dtype(
    [
        ("width", "i8"),
        ("removal", "i8"),
        ("strict", "i8"),
        ("decks", "i8"),
        ("kept", "i8"),  # cards that may still be in play when the goal is met
        ("in_stock", "i8", (MAX_DEALS + 1,)),  # cards, by deals left
        ("used", "i8"),  # columns interned so far
        ("stock", "u1", (MAX_DEALS + 1, 16)),  # by deals left, then column
    ],
    align=True,
)
PackedGame: TypeAlias = Annotated[Struct, GAME]

_ZOBRIST = random_words(1, 2 * FACE_DOWN)
_ZOBRIST_CHECK = random_words(2, 2 * FACE_DOWN)


@bundle
class Space(NamedTuple):
    """What one search knows of its game."""

    columns: Annotated[Array, COLUMN]
    slots: Annotated[Array, np.uint32]  # an open-addressed index of `columns`
    game: PackedGame


@kernel
def length_of(run: int) -> int:
    return run >> 6 & 15


@kernel
def suit_of(run: int) -> int:
    return run >> 4 & 3


@kernel
def is_parent(below: Struct, head: int) -> bool:
    """Whether a column ends in a face-up card of the rank above `head`."""
    return bool(below.last == head + 1 and not below.run & FACE_DOWN)


@kernel
def _describe(new: Struct, below: Struct, run: int) -> None:
    """Fill in all that a column caches."""
    head, length = run & 15, length_of(run)
    linked = is_parent(below, head)
    broken = below.cards > 0 and not linked
    new.hash = mix(below.hash ^ _ZOBRIST[run])
    new.check = mix(below.check ^ _ZOBRIST_CHECK[run])
    new.run, new.head, new.last = run, head, head - length + 1
    new.ranks = below.ranks | ((1 << length) - 1) << new.last
    new.stuck = not linked
    new.runs = below.runs + 1
    new.breaks = below.breaks + broken
    new.cards = below.cards + length
    # The fine class skips every linked card; the coarse one skips the column's first card too.
    fine, coarse = below.classes & CLASS_MASK, below.classes >> 32
    if not linked:
        fine = mix(fine ^ _ZOBRIST[run & 63]) & CLASS_MASK
    if broken:
        coarse = mix(coarse ^ _ZOBRIST[run & 63] ^ below.last) & CLASS_MASK
    new.classes = coarse << 32 | fine


@inlined
def _slot_of(space: Space, beneath: int, run: int) -> int:
    """Where the index holds this column, or the free slot where it belongs."""
    mask = len(space.slots) - 1
    slot = (beneath << 11 | run) * 0x2545F4914F6CDD1D >> 32 & mask
    while space.slots[slot] != EMPTY:
        column = space.columns[space.slots[slot]]
        if column.beneath == beneath and column.run == run:
            break
        slot = slot + 1 & mask
    return slot


@kernel
def _moves_owed(removal: int, beneath: int, run: int) -> int:
    """A run's share of the lower bound, which `docs/lines.md` proves."""
    if run & 15 != KING:
        return 1
    return int(removal != AUTOMATIC) + int(removal == OWN_COLUMN and beneath != EMPTY)


@kernel
def _add(space: Space, slot: int, beneath: int, run: int) -> int:
    column: int = space.game.used
    space.game.used += 1
    space.slots[slot] = column
    new = space.columns[column]
    _describe(new, space.columns[beneath], run)
    new.beneath = new.uncovered = beneath
    new.owed = space.columns[beneath].owed + _moves_owed(space.game.removal, beneath, run)
    return column


@kernel
def settled(space: Space, column: int) -> int:
    """A column after its last card has turned up, or its finished run has left."""
    top = space.columns[column]
    if top.run & FACE_DOWN:
        slot = _slot_of(space, top.beneath, top.run ^ FACE_DOWN)
        if space.slots[slot] == EMPTY:
            twin = _add(space, slot, top.beneath, top.run ^ FACE_DOWN)
            space.columns[twin].uncovered = top.uncovered
        return int(space.slots[slot])
    if length_of(top.run) == KING and space.game.removal == AUTOMATIC:
        return int(top.uncovered)
    return column


@kernel
def _create(space: Space, slot: int, beneath: int, run: int) -> int:
    column = _add(space, slot, beneath, run)
    space.columns[column].uncovered = settled(space, beneath)
    return column


@inlined
def intern(space: Space, beneath: int, run: int) -> int:
    slot = _slot_of(space, beneath, run)
    if space.slots[slot] == EMPTY:
        return _create(space, slot, beneath, run)
    return int(space.slots[slot])


@inlined
def stacked(space: Space, column: int, run: int) -> int:
    """A column with a run put on it, which joins the run there if it continues it."""
    top = space.columns[column]
    if top.last == (run & 15) + 1 and suit_of(top.run) == suit_of(run) and top.run < FACE_DOWN:
        column, run = top.beneath, top.run + (run & 15 << 6)
    return intern(space, column, run)


@inlined
def put(space: Space, column: int, run: int) -> int:
    """`stacked`, then settled."""
    result = stacked(space, column, run)
    top = space.columns[result]
    if length_of(top.run) == KING and space.game.removal == AUTOMATIC:
        return int(top.uncovered)
    return result


@inlined
def take(space: Space, column: int, count: int) -> int:
    """A column without its last `count` cards, which are of one run."""
    top = space.columns[column]
    if count == length_of(top.run):
        return int(top.uncovered)
    return intern(space, top.beneath, top.run - count * ONE_CARD)


@kernel
def forget_columns(space: Space) -> None:
    """All but the empty one."""
    wipe(space.slots)
    space.game.used = 1


@entry
def reindex(space: Space) -> None:
    """Enter every column into an index that has just been enlarged and cleared."""
    for column in range(1, space.game.used):
        top = space.columns[column]
        space.slots[_slot_of(space, top.beneath, top.run)] = column
