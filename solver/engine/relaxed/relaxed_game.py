"""The relaxed game, searched depth first. To ask it a *question* is to search it from one position.

Within one question, outlines with the same key are merged, so that a key is searched again only
when its outline grows.
"""

import threading
from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import Space
from solver.engine.relaxed.covers import (
    COVER,
    COVERS,
    FIRST_PILE,
    Covers,
    dealt_cover,
    draw,
    may_uncover,
    uncover,
)
from solver.engine.relaxed.full_deal import deal_onto, prepare_deal, ways_ruled_out
from solver.engine.relaxed.journal import (
    Journal,
    is_full,
    note_cover,
    note_covered,
    note_dug,
    note_outline,
)
from solver.engine.relaxed.known import (
    COUNTS,
    ENTRY,
    Known,
    fingerprint,
    is_known_apart,
    is_within,
    merge,
    recall,
    remember,
)
from solver.engine.relaxed.outline import (
    OUTLINE,
    Outlines,
    can_unbreak,
    close,
    has_hope,
    trim,
    unbreak,
)
from solver.engine.relaxed.short_deal import deal_card, is_short, prepare_card
from solver.engine.relaxed.starving import DIGGING, is_starved
from solver.engine.runtime.bits import mix, prefetch
from solver.engine.runtime.kernel import Array, Struct, bundle, kernel, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.sizes import MAX_DEALS

OPEN, HOPEFUL, DEAD = range(3)
# Why a question ends in hope.
HOPES = "hope: a relaxed win", "hope: a finished run with stock left", "hope: enough room"
_RELAXED_WIN, _FINISHED_RUN, _ENOUGH_ROOM = range(len(HOPES))
COUNTERS = "questions", "cache look-ups", "cache hits", "starved", *HOPES

STATE = np.dtype(
    [
        ("question", "i8"),
        ("is_about_start", "i8"),  # the next question is, and so is the same for every thread
        ("worker", "i8"),
        ("most_spare", "i8"),
        ("is_open", "i8"),
        ("depth", "i8"),
        ("starving_from", "i8"),  # the step from which starved outlines are dead at once
        ("digging", DIGGING),
        ("steps", "i8"),
        ("enough", "i8"),  # spare columns that count as hope
        ("trusts_cases", "i8"),  # whether an outline that scrutiny found lost counts as dead
        ("questions", "i8"),  # this and the rest are counters
        ("look_ups", "i8"),
        ("hits", "i8"),
        ("starved", "i8"),
        ("hopes", "i8", (len(HOPES),)),
        ("steps_at", "i8", (MAX_DEALS + 1,)),  # by the deals left
    ]
)
_DEEPEST = 256  # each step undoes a break or deals
COSTLY = 64  # steps. Working a cheaper outline out again costs less than the memory to keep it.
_NOTE_WORDS = 1 << 19


@bundle
class RelaxedTables(NamedTuple):
    """What the kernels of the relaxed game work in."""

    covers: Covers
    path: Outlines
    copy: Annotated[Array, ENTRY]  # of one entry of the cache
    known: Annotated[Array, ENTRY]
    counts: Annotated[Struct, COUNTS]
    state: Annotated[Struct, STATE]
    journal: Journal


@kernel
def _hope(state: Struct, reason: int) -> int:
    state.hopes[reason] += 1
    return HOPEFUL


@kernel
def bury(game: Struct, relaxed: RelaxedTables, outline: Struct, steps: int) -> None:
    """Keep an outline that was found dead in so many steps."""
    note_outline(relaxed.journal, game.width, relaxed.covers, outline)
    remember(relaxed.known, outline, relaxed.state.question, steps, relaxed.copy)
    relaxed.counts.costly += steps >= COSTLY


@kernel
def _starves(game: Struct, relaxed: RelaxedTables, outline: Struct) -> bool:
    covers, state = relaxed.covers, relaxed.state
    if outline.spare or state.steps < state.starving_from:
        return False
    if outline.deals_left and not is_short(game, outline.deals_left):
        return False
    if not is_starved(game, covers, outline, state.digging):
        return False
    state.starved += 1
    note_dug(relaxed.journal, game.width, covers, state.digging)
    bury(game, relaxed, outline, 0)
    return True


@kernel
def _judge(game: Struct, relaxed: RelaxedTables, outline: Struct) -> int:
    """Say what is known of a new outline without searching, and close it if nothing is."""
    fingerprint(game.width, relaxed.covers, outline)
    prefetch(relaxed.known, outline.key & len(relaxed.known) - 2)
    if not trim(game, outline):
        return DEAD
    relaxed.state.look_ups += 1
    if recall(relaxed.known, outline, relaxed.copy):
        kept = relaxed.copy[0]
        if is_within(outline, kept):
            relaxed.state.hits += 1
            return DEAD
        # What another question left may come from positions that this one cannot reach.
        if kept.question == relaxed.state.question:
            merge(outline, kept)
            trim(game, outline)
    if _starves(game, relaxed, outline):
        return DEAD
    close(game, outline)
    relaxed.state.most_spare = max(relaxed.state.most_spare, outline.spare)
    outline.passed, outline.choice, outline.began = 0, 0, relaxed.state.steps
    # Threads on one question begin at different columns, and so share the work between them.
    outline.column = 0
    if relaxed.state.worker:
        outline.column = (mix(outline.key + relaxed.state.worker) & 0xFFFF) % game.width
    if has_hope(game, outline):
        return _hope(relaxed.state, _FINISHED_RUN if outline.deals_left else _RELAXED_WIN)
    return _hope(relaxed.state, _ENOUGH_ROOM) if outline.spare >= relaxed.state.enough else OPEN


@kernel
def _seek_step(game: Struct, relaxed: RelaxedTables, outline: Struct) -> bool:
    """Move `column` and `choice` on to a step not yet taken. The deal follows the last column."""
    covers = relaxed.covers
    while outline.passed < game.width:
        if can_unbreak(outline, outline.column):
            while outline.choice < covers[outline.cover[outline.column]].count:
                if may_uncover(covers, outline, outline.column, outline.choice):
                    return True
                outline.choice += 1
        outline.column = outline.column + 1 if outline.column + 1 < game.width else 0
        outline.passed, outline.choice = outline.passed + 1, 0
    if outline.deals_left > 0 and outline.choice == 0:
        if is_short(game, outline.deals_left):
            outline.ways = prepare_card(game, covers, outline)
        else:
            outline.ways = prepare_deal(game, covers, outline)
            for column in range(game.width):
                note_cover(relaxed.journal, covers, dealt_cover(outline.deals_left, column))
    return bool(outline.deals_left > 0 and outline.choice < outline.ways)


@kernel
def _take_step(game: Struct, relaxed: RelaxedTables, outline: Struct, child: Struct) -> int:
    """Make an outline's next child, and judge that."""
    covers, is_dealing = relaxed.covers, outline.passed == game.width
    if is_dealing and not is_short(game, outline.deals_left):
        ruled_out = ways_ruled_out(game, covers, outline)
        outline.choice += ruled_out
        if ruled_out:
            return DEAD
    relaxed.path[relaxed.state.depth + 1] = outline
    outline.choice += 1
    if not is_dealing:
        unbreak(child, child.column)
        uncover(covers, child, child.column, child.choice)
    elif not is_short(game, outline.deals_left):
        if not deal_onto(game, covers, child):
            return DEAD
    else:
        deal_card(game, covers, child)
        note_cover(relaxed.journal, covers, dealt_cover(1, outline.dealt))
        if child.dealt:
            child.choice = 0
            return OPEN if trim(game, child) else DEAD
    return _judge(game, relaxed, child)


@kernel
def _pose(game: Struct, relaxed: RelaxedTables) -> int:
    counts, state = relaxed.counts, relaxed.state
    counts.questions += 1
    state.questions += 1
    state.depth, state.question = 0, 1 if state.is_about_start else 1 + counts.questions
    state.is_about_start = False
    return _judge(game, relaxed, relaxed.path[0])


@kernel
def _ponder(game: Struct, relaxed: RelaxedTables, until: int) -> int:
    """Go on with an open question until `until` steps are taken.

    Every step undoes a break or deals, so there are no cycles and a finished outline is dead.
    """
    path, state = relaxed.path, relaxed.state
    while state.steps < until and not is_full(relaxed.journal):
        outline = path[state.depth]
        if _seek_step(game, relaxed, outline):
            state.steps += 1
            state.steps_at[outline.deals_left] += 1
            answer = _take_step(game, relaxed, outline, path[state.depth + 1])
            if answer == HOPEFUL:
                return HOPEFUL
            state.depth += answer == OPEN
        else:
            if not outline.dealt:
                bury(game, relaxed, outline, state.steps - outline.began)
            state.depth -= 1
            if state.depth < 0:
                return DEAD
    return OPEN


@kernel
def ask_about_outline(game: Struct, relaxed: RelaxedTables, steps: int) -> int:
    """Whether the first outline of the path is dead. After OPEN, asking again goes on."""
    state = relaxed.state
    answer = OPEN if state.is_open else _pose(game, relaxed)
    if answer == OPEN:
        answer = _ponder(game, relaxed, state.steps + steps)
    state.is_open = answer == OPEN
    return answer


@kernel
def ask(space: Space, row: Array, relaxed: RelaxedTables, steps: int) -> int:
    """Likewise, whether a row that is not won is lost."""
    covers, path, _, _, _, state, journal = relaxed
    if not state.is_open:
        for index in range(draw(space, row, covers, path[0])):
            if not space.game.width <= index < FIRST_PILE:
                note_cover(journal, covers, index)
        note_covered(journal, space.game.width, covers, path[0])
        if state.trusts_cases and relaxed.counts.apart:
            fingerprint(space.game.width, covers, path[0])
            if is_known_apart(relaxed.known, path[0], relaxed.copy):
                return DEAD
    return ask_about_outline(space.game, relaxed, steps)


def by_deals_left(what: str, counts: Array) -> dict[str, int]:
    return {f"{what}, deals left {n}": int(count) for n, count in enumerate(counts) if count}


class RelaxedGame:
    """The relaxed game, as one search asks it.

    From step `starving_from` on, a starved outline is dead at once. A smaller number of spare
    columns that is `enough` for hope makes it quicker and weaker. The proof's has the number of its
    `worker`, and is first asked about the start. A search whose certificate is to be written
    without scrutiny must not be one that `trusts_cases`.
    """

    def __init__(
        self,
        known: Known,
        memory: Memory,
        starving_from: int = 0,
        *,
        enough: int = 99,
        worker: int | None = None,
        trusts_cases: bool = True,
        keeps_notes: bool = False,
    ) -> None:
        self.known, self._state = known, struct(STATE)
        self._state["enough"], self._state["worker"] = enough, worker or 0
        self._state["starving_from"] = starving_from
        self._state["trusts_cases"] = trusts_cases
        self._state["is_about_start"] = worker is not None
        notes = np.empty(_NOTE_WORDS * keeps_notes, np.int64)
        self.journal = Journal(known.facts[threading.get_ident()], notes)
        self._tables = RelaxedTables(
            memory.empty("covers", COVERS, COVER),
            memory.empty("outlines", _DEEPEST, OUTLINE),
            np.empty(1, ENTRY),
            known.table,
            known.counts,
            self._state,
            self.journal,
        )

    @property
    def steps(self) -> int:
        return int(self._state["steps"])

    @property
    def most_spare(self) -> int:
        return int(self._state["most_spare"])

    @property
    def counts(self) -> dict[str, int]:
        state = self._state
        counts = (
            state["questions"],
            state["look_ups"],
            state["hits"],
            state["starved"],
            *state["hopes"],
        )
        named = dict(zip(COUNTERS, map(int, counts), strict=True))
        return named | by_deals_left("outlines", state["steps_at"])

    @property
    def tables(self) -> RelaxedTables:
        if (known := self.known.table) is not self._tables.known:
            self._tables = self._tables._replace(known=known)
        return self._tables
