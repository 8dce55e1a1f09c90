"""The cache of dead outlines. What it forgets is only worked out again.

Outlines with the same cards exposed and the same covers have one *key*, and one entry. Entries
stand in pairs: the one that took most work, then the latest.

Outlines that are dead only case by case are *kept apart*, since their union would not be dead. The
first has a key made from theirs, the second one made from that, and so on.

Threads share the cache without locks, so one may read an entry that another is half way through
writing. An entry's check therefore includes a digest of its content, and is tested on a copy.
"""

import threading
from collections import defaultdict
from contextlib import suppress

import numpy as np

from solver.engine.board.columns import KING
from solver.engine.relaxed.journal import new_facts
from solver.engine.relaxed.outline import BARE, CHOICES, NO_BREAK
from solver.engine.runtime.bits import fold, mix, random_words, wide
from solver.engine.runtime.kernel import Array, Struct, kernel, struct
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.sizes import MAX_DEALS

ENTRY = np.dtype(
    [
        ("key", "i8"),
        ("check", "i8"),
        ("question", "u4"),
        ("work", "u4"),
        ("parents", "i8", (KING,)),
        ("choices", "u2", (16,)),
    ]
)
COUNTS = np.dtype([("questions", "i8"), ("costly", "i8"), ("apart", "i8")])
_FIRST_SLOTS = 1 << 10
_MOST_SHARE = 0.4  # of the memory
_MOST_APART = 256
_KEYS = random_words(5, KING + 2)


@kernel
def fingerprint(width: int, covers: Array, outline: Struct) -> None:
    key, check = outline.hashes[0] + outline.deals_left, outline.hashes[1] + outline.deals_left
    for deal in range(1, MAX_DEALS + 1):
        key += fold(outline.needs[deal] ^ _KEYS[2 * deal], _KEYS[0])
        check += fold(outline.needs[deal] ^ _KEYS[2 * deal + 1], _KEYS[1])
    for column in range(width):
        if outline.cover[column] != NO_BREAK:
            cover, card = (
                covers[outline.cover[column]],
                outline.rank[column] << 8 | outline.slot[column],
            )
            key += fold(cover.hash ^ card, _KEYS[0])
            check += fold(cover.check ^ card, _KEYS[1])
    outline.key, outline.check = mix(key), mix(check)


@kernel
def _digest(entry: Struct) -> int:
    digest = 0
    for index in range(KING):
        word = entry.parents[index] + entry.choices[index] * _KEYS[1]
        digest += fold(word ^ _KEYS[index + 2], _KEYS[0])
    return digest


@kernel
def recall(known: Array, outline: Struct, copy: Array) -> bool:
    """Whether the cache has this outline's key. If so, its entry is left in `copy[0]`."""
    first = outline.key & len(known) - 2
    for slot in range(first, first + 2):
        if known[slot].key == outline.key:
            copy[0] = known[slot]
            return bool(copy[0].check == outline.check ^ _digest(copy[0]))
    return False


@kernel
def remember(known: Array, outline: Struct, question: int, steps: int, copy: Array) -> None:
    """`steps` is how many it took to find the outline dead."""
    new, slot = copy[0], outline.key & len(known) - 2
    new.key, new.question, new.work = outline.key, question, min(steps, 1 << 31)
    for index in range(KING):
        new.parents[index] = outline.parents[index + 1]
        new.choices[index] = (outline.marks[index + 1] & CHOICES) >> BARE
    new.check = outline.check ^ _digest(new)
    if known[slot].key == new.key or known[slot + 1].key == new.key:
        slot += known[slot].key != new.key
        new.work = max(new.work, known[slot].work)
    elif known[slot].key & len(known) - 2 == slot:  # not just a copy that growth left here
        if known[slot].work > new.work:
            slot += 1
        else:
            known[slot + 1] = known[slot]
    known[slot] = new


@kernel
def is_within(outline: Struct, kept: Struct) -> bool:
    beyond = 0
    for index in range(KING):
        beyond |= outline.parents[index + 1] & ~kept.parents[index]
        beyond |= outline.marks[index + 1] & CHOICES & ~(wide(kept.choices[index]) << BARE)
    return beyond == 0


@kernel
def merge(outline: Struct, kept: Struct) -> None:
    for index in range(KING):
        outline.parents[index + 1] |= kept.parents[index]
        outline.marks[index + 1] |= wide(kept.choices[index]) << BARE


@kernel
def is_known_apart(known: Array, outline: Struct, copy: Array) -> bool:
    """Whether one of the outlines that are kept apart holds this one. Its key is moved on to that
    one's, or else to the first that is free."""
    for _ in range(_MOST_APART):
        outline.key = mix(outline.key + 1)
        if not recall(known, outline, copy):
            break
        if is_within(outline, copy[0]):
            return True
    return False


class Known:
    """The cache, which grows with its costly outlines, and the facts of all that entered it."""

    def __init__(self, memory: Memory) -> None:
        self._memory, self._owner = memory, threading.get_ident()
        self._most_bytes = _MOST_SHARE * memory.limit
        self._table = memory.zeros("known", _FIRST_SLOTS, ENTRY)
        self.counts = struct(COUNTS)
        self.facts: defaultdict[int, Struct] = defaultdict(new_facts)  # by thread

    @property
    def table(self) -> Array:
        """Only its owner's thread makes it grow. What others write meanwhile may be forgotten."""
        size = len(self._table)
        factor = 4 if size < _FIRST_SLOTS << 6 else 2
        fits = factor * self._table.nbytes <= self._most_bytes
        if fits and 2 * self.counts["costly"] > size and threading.get_ident() == self._owner:
            with suppress(OutOfRoomError):
                self._table = self._memory.tiled("known", self._table, factor)
        return self._table
