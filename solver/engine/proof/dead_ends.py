"""The dead-end test: a depth-first search of the relaxed game, with a cache of its answers.

It comes in two strengths. The *exact* one keeps every outline apart. The *merging* one unites all
outlines that have the same breaks: far fewer to search, but it can fail where the other succeeds.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solver.engine.board.columns import KING, MAX_WIDTH, Space
from solver.engine.proof.relaxation import (
    CARD,
    MOST_CARDS,
    OUTLINE,
    absorb,
    can_unbreak,
    close,
    draw_outline,
    fingerprint,
    fingerprint_breaks,
    new_layout,
    unbreak,
)
from solver.engine.runtime.kernel import Array, Struct, entry, kernel
from solver.engine.runtime.memory import Memory, OutOfRoomError

_UNSEEN, _HOPEFUL, _DEAD = range(3)
_ANSWER = np.dtype([("key", "i8"), ("check", "i8")])  # a hopeful outline's check is inverted
_UNION = np.dtype([*_ANSWER.descr, ("parents", "i8", (KING + 1,)), ("bare", "u1", (16,))])
_FIRST_SLOTS = 1 << 10
_BYTES_PER_SLICE = 4 << 20
_SHARE = 3  # no cache takes more than this part of the memory


class DeadEnds(NamedTuple):
    """The test's working memory. The caches are direct-mapped: what they forget is only worked
    out again."""

    layout: Struct
    cards: Array
    outlines: Array  # the path of the depth-first search
    answers: Array  # of the exact test
    unions: Array  # of the merging test: for each set of breaks, an outline known to be dead


@kernel
def _remember(dead_ends: DeadEnds, outline: Struct, verdict: int, merges: bool) -> None:
    if not merges:
        answer = dead_ends.answers[outline.key & len(dead_ends.answers) - 1]
        answer.key, answer.check = outline.key, outline.check
        if verdict == _HOPEFUL:
            answer.check = ~outline.check
    elif verdict == _DEAD:
        union = dead_ends.unions[outline.key & len(dead_ends.unions) - 1]
        union.key, union.check = outline.key, outline.check
        for rank in range(KING + 1):
            union.parents[rank], union.bare[rank] = outline.parents[rank], outline.bare[rank]


@kernel
def _judge(space: Space, dead_ends: DeadEnds, outline: Struct, merges: bool) -> int:
    """Close an outline, and say what is known of it without searching."""
    outline.next_column = 0
    if close(space, dead_ends.layout, outline):
        return _HOPEFUL
    if merges:
        outline.key, outline.check = fingerprint_breaks(space, outline, dead_ends.cards)
        union = dead_ends.unions[outline.key & len(dead_ends.unions) - 1]
        if union.key != outline.key or union.check != outline.check:
            return _UNSEEN
        if absorb(outline, union):
            return _DEAD
        return _HOPEFUL if close(space, dead_ends.layout, outline) else _UNSEEN
    outline.key, outline.check = fingerprint(space, outline, dead_ends.cards)
    answer = dead_ends.answers[outline.key & len(dead_ends.answers) - 1]
    if answer.key != outline.key:
        return _UNSEEN
    if answer.check == outline.check:
        return _DEAD
    return _HOPEFUL if answer.check == ~outline.check else _UNSEEN


@entry
def is_dead(
    space: Space, row: Array, dead_ends: DeadEnds, allowance: int, merges: bool
) -> tuple[bool, int]:
    """Whether a row with cards but no stock is proved lost, and how many outlines that took."""
    layout, cards, outlines = dead_ends.layout, dead_ends.cards, dead_ends.outlines
    draw_outline(space, row, layout, cards, outlines[0])
    verdict = _judge(space, dead_ends, outlines[0], merges)
    if verdict != _UNSEEN:
        return verdict == _DEAD, 0
    # Every step undoes a break, so there are no cycles and a finished outline is dead.
    depth = spent = 0
    while depth >= 0:
        outline = outlines[depth]
        column = outline.next_column
        outline.next_column += 1
        if column == space.game.width:
            _remember(dead_ends, outline, _DEAD, merges)
            layout.dead[int(merges)] += 1
            depth -= 1
        elif can_unbreak(outline, cards, column):
            if spent >= allowance:
                return False, spent
            spent += 1
            outlines[depth + 1] = outline
            unbreak(layout, outlines[depth + 1], cards, column)
            verdict = _judge(space, dead_ends, outlines[depth + 1], merges)
            if verdict == _HOPEFUL:
                for ancestor in range(depth + 1):
                    _remember(dead_ends, outlines[ancestor], _HOPEFUL, merges)
                return False, spent
            depth += verdict == _UNSEEN
    return True, spent


class Oracle:
    """The dead-end test with caches that outlive each question."""

    def __init__(self, suits: int, memory: Memory) -> None:
        self._memory = memory
        layout = new_layout(suits)
        self._dead = layout["dead"]
        self._growth: Iterator[bool] = iter(())
        self._dead_ends = DeadEnds(
            layout,
            np.empty((MAX_WIDTH, MOST_CARDS), CARD),
            np.zeros(MOST_CARDS + 1, OUTLINE),  # nothing ever clears the rank above the king
            memory.zeros(f"answers {_FIRST_SLOTS}", _FIRST_SLOTS, _ANSWER),
            memory.zeros("unions 16", 16, _UNION),
        )

    @property
    def dead_ends(self) -> DeadEnds:
        """The arrays, with caches that grow with the work done."""
        if not next(self._growth, False):
            self._growth = self._grow()
            next(self._growth, False)
        return self._dead_ends

    def ask(self, space: Space, row: Array, allowance: int, merges: bool) -> tuple[bool, int]:
        """As `is_dead`. Asking again after the allowance ran out goes on from the answers kept."""
        return is_dead(space, row, self.dead_ends, allowance, merges)

    def _grow(self) -> Iterator[bool]:
        """A cache stays in use while it is copied in slices, and loses what it learns meanwhile."""
        for name, entries in zip(("answers", "unions"), self._dead.tolist(), strict=True):
            old = getattr(self._dead_ends, name)
            size = max(2 * len(old), 4 * _FIRST_SLOTS)
            if 2 * entries <= len(old) or size * old.itemsize > self._memory.limit // _SHARE:
                continue
            with suppress(OutOfRoomError):
                new = self._memory.empty(f"{name} {size}", size, old.dtype)
                words, copies = old.view("i8"), new.view("i8").reshape(size // len(old), -1)
                step = _BYTES_PER_SLICE // old.itemsize * old.itemsize // 8
                for start in range(0, len(words), step):
                    if start:
                        yield True
                    copies[:, start : start + step] = words[start : start + step]
                self._dead_ends = self._dead_ends._replace(**{name: new})
                self._memory.drop(f"{name} {len(old)}")
