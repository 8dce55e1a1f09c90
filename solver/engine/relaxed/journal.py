"""What a proof leaves behind: facts that hold in all of its positions and, if they are wanted,
the notes from which `certificate` writes it down."""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import ACE, KING
from solver.engine.board.moves import DEALS_LEFT
from solver.engine.relaxed.outline import NO_BREAK
from solver.engine.runtime.kernel import Array, Struct, bundle, kernel, struct
from solver.engine.runtime.sizes import MAX_DEALS

_FACTS = np.dtype(
    [
        ("covered", "i8", (16,)),  # by column: the fewest cards beneath its last break
        ("empties", "i8"),  # whether a column may be emptied
        ("finishes", "i8"),  # whether a run may be finished
        ("noted", "i8"),  # words
    ]
)
# Each note is one of these, its length, and then its words.
COVER_NOTE, OUTLINE_NOTE, POSITION_NOTE, HELD_NOTE = range(4)
_WORDS_PER_STEP = 4096


@bundle
class Journal(NamedTuple):
    facts: Annotated[Struct, _FACTS]
    notes: Annotated[Array, np.int64]  # empty unless they are wanted


def new_facts() -> Struct:
    facts = struct(_FACTS)
    facts["covered"] = 104
    return facts


@kernel
def is_full(journal: Journal) -> bool:
    return bool(0 < len(journal.notes) < journal.facts.noted + _WORDS_PER_STEP)


@kernel
def _write(journal: Journal, word: int) -> None:
    journal.notes[journal.facts.noted] = word
    journal.facts.noted += 1


@kernel
def _begin(journal: Journal, kind: int, length: int) -> bool:
    if len(journal.notes):
        _write(journal, kind)
        _write(journal, length)
    return len(journal.notes) > 0


@kernel
def note_cover(journal: Journal, covers: Array, index: int) -> None:
    """A bare table is noted as its column, with no piles."""
    cover, count = covers[index], covers[index].count * (index >= 16)
    if cover.count and _begin(journal, COVER_NOTE, 3 + count):
        _write(journal, cover.hash)
        _write(journal, covers[cover.beneath].hash if count else index)
        _write(journal, cover.deal)
        for number in range(count):
            _write(journal, cover.piles[number])


@kernel
def note_covered(journal: Journal, width: int, covers: Array, outline: Struct) -> None:
    for column in range(width):
        height = 0 if outline.cover[column] == NO_BREAK else covers[outline.cover[column]].height
        journal.facts.covered[column] = min(journal.facts.covered[column], height)


@kernel
def note_dug(journal: Journal, width: int, covers: Array, digging: Struct) -> None:
    """All that may be uncovered from a starved outline."""
    for column in range(width):
        if digging.dug[column]:
            height = covers[covers[digging.dug[column]].beneath].height
            journal.facts.covered[column] = min(journal.facts.covered[column], height)


@kernel
def note_outline(journal: Journal, width: int, covers: Array, outline: Struct) -> None:
    """One that has been found dead."""
    note_covered(journal, width, covers, outline)
    journal.facts.empties |= outline.spare > 0
    journal.facts.finishes |= outline.leaving != 0
    if _begin(journal, OUTLINE_NOTE, 2 + 3 * KING + MAX_DEALS + 2 * width):
        _write(journal, outline.key)
        _write(journal, outline.deals_left)
        for rank in range(ACE, KING + 1):
            _write(journal, outline.parents[rank])
            _write(journal, outline.marks[rank])
            _write(journal, outline.tags[rank])
        for deal in range(1, MAX_DEALS + 1):
            _write(journal, outline.needs[deal])
        for column in range(width):
            has_break = outline.cover[column] != NO_BREAK
            _write(journal, covers[outline.cover[column]].hash if has_break else 0)
            _write(journal, outline.rank[column] << 8 | outline.slot[column] if has_break else 0)


@kernel
def note_row(journal: Journal, kind: int, row: Array) -> None:
    if _begin(journal, kind, DEALS_LEFT + 1):
        for word in range(DEALS_LEFT + 1):
            _write(journal, row[word])
