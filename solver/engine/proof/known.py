"""The cache of dead outlines. What it forgets is only worked out again.

Outlines with the same cards exposed and the same covers have one *key*, and one entry. Entries
stand in pairs: the one that took most work, then the latest.
"""

from contextlib import suppress
from functools import cached_property

import numpy as np

from solver.engine.board.columns import KING
from solver.engine.proof.journal import new_facts
from solver.engine.proof.outline import BARE, CHOICES, NO_BREAK
from solver.engine.runtime.bits import fold, mix, random_words
from solver.engine.runtime.kernel import Array, Struct, kernel, struct
from solver.engine.runtime.memory import Memory, OutOfRoomError
from solver.engine.runtime.queue import MAX_DEALS

_KNOWN = np.dtype(
    [
        ("key", "i8"),
        ("check", "i8"),
        ("question", "u4"),
        ("work", "u4"),
        ("parents", "i8", (KING,)),
        ("choices", "u2", (16,)),
    ]
)
_COUNTS = np.dtype([("questions", "i8"), ("dead", "i8")])
_FIRST_SLOTS = 1 << 10
_MEMORY_SHARE = 0.4
_KEYS = random_words(5, 2 * (KING + MAX_DEALS + 1))


@kernel
def fingerprint(width: int, covers: Array, outline: Struct) -> None:
    key = check = outline.deals_left + 0
    for index in range(1, KING + MAX_DEALS + 1):
        word = outline.marks[index] & ~CHOICES if index <= KING else outline.needs[index - KING]
        key += fold(word ^ _KEYS[2 * index], _KEYS[0])
        check += fold(word ^ _KEYS[2 * index + 1], _KEYS[1])
    key, check = mix(key), mix(check)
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
def find(known: Array, outline: Struct) -> int:
    """Where the cache has this outline's key, or -1."""
    first = outline.key & len(known) - 2
    for slot in range(first, first + 2):
        if known[slot].key == outline.key and known[slot].check == outline.check:
            return slot
    return -1


@kernel
def remember(known: Array, outline: Struct, question: int, steps: int) -> None:
    """`steps` is how many it took to find the outline dead."""
    work = min(steps, 1 << 31)
    slot = find(known, outline)
    if slot >= 0:
        work = max(work, known[slot].work)
    else:
        slot = outline.key & len(known) - 2
        is_at_home = known[slot].key & len(known) - 2 == slot  # growth leaves copies elsewhere
        if is_at_home and known[slot].work > work:
            slot += 1
        elif is_at_home:
            known[slot + 1] = known[slot]
    kept = known[slot]
    kept.key, kept.check, kept.work = outline.key, outline.check, work
    kept.question = question
    for index in range(KING):
        kept.parents[index] = outline.parents[index + 1]
        kept.choices[index] = (outline.marks[index + 1] & CHOICES) >> BARE


@kernel
def is_within(outline: Struct, kept: Struct) -> bool:
    beyond = 0
    for index in range(KING):
        beyond |= outline.parents[index + 1] & ~kept.parents[index]
        beyond |= outline.marks[index + 1] & CHOICES & ~(kept.choices[index] + 0 << BARE)
    return beyond == 0


@kernel
def merge(outline: Struct, kept: Struct) -> None:
    for index in range(KING):
        outline.parents[index + 1] |= kept.parents[index]
        outline.marks[index + 1] |= kept.choices[index] + 0 << BARE


class Known:
    """The cache, which grows with the work done, for all the searches of one thread."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.counts = struct(_COUNTS)
        self.facts = new_facts()

    @cached_property
    def _table(self) -> Array:
        return self._memory.zeros("known", _FIRST_SLOTS, _KNOWN)

    @property
    def table(self) -> Array:
        size = len(self._table)
        factor = 4 if size < _FIRST_SLOTS << 6 else 2
        fits = factor * self._table.nbytes <= _MEMORY_SHARE * self._memory.limit
        if fits and 2 * self.counts["dead"] > size:
            with suppress(OutOfRoomError):
                self._table = self._memory.tiled("known", self._table, factor)
        return self._table
