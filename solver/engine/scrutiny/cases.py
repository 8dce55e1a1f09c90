"""A closer search of the relaxed game, for a position with no stock in which that has hope.

It merges no outlines, and tightens each. It takes only the steps for which the relaxed game has
hope. When a course that it finds needs a frozen card in two places, it goes back to that outline,
and splits it into a *case* for each place. So it ends with a definite course, or with a proof.
"""

from collections.abc import Generator, Iterator
from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import PackedGame, Space
from solver.engine.board.moves import Row
from solver.engine.relaxed.covers import Covers, draw
from solver.engine.relaxed.histograms import ranks_of
from solver.engine.relaxed.known import fingerprint, is_known_apart
from solver.engine.relaxed.outline import OUTLINE, Outline, Outlines, can_unbreak, close
from solver.engine.relaxed.relaxed_game import (
    COSTLY,
    DEAD,
    HOPEFUL,
    OPEN,
    RelaxedGame,
    RelaxedTables,
    ask_about_outline,
    bury,
)
from solver.engine.runtime.bits import popcount
from solver.engine.runtime.kernel import Array, Struct, entry, kernel, struct
from solver.engine.runtime.search import SLICE
from solver.engine.scrutiny.course import (
    Course,
    is_in_the_clear,
    make_definite,
    parents_of,
    seat,
    step_on,
)
from solver.engine.scrutiny.tightening import MOVED, tighten

_TABLE = 0  # as a parent
_PYTHONS_NODES = 50  # as long as its part of a step takes
_JITTERS = 16, 64, 1024  # how far chance may add to the room of a step


class _Fork(NamedTuple):
    """An outline on the path, with its steps or else its cases that are still to be tried."""

    outline: Struct
    closed: Struct | None  # None once it is split
    untried: Iterator[Struct]


@entry
def _draw(space: Space, row: Row, covers: Covers, outline: Outline) -> None:
    draw(space, row, covers, outline)
    outline.rank[MOVED] = 0


@entry
def _list_steps(
    game: PackedGame,
    covers: Covers,
    closed: Outline,
    steps: Outlines,
    room: Annotated[Array, np.int64],
) -> None:
    """By column: the outline after its break is undone, and how much room that has, or else -1."""
    for column in range(game.width):
        room[column] = -1
        if can_unbreak(closed, column):
            steps[column] = closed
            step_on(covers, steps[column], column)
            if tighten(game, steps[column]):
                steps[game.width] = steps[column]
                close(game, steps[game.width])
                room[column] = _room_of(game, steps[game.width])


@kernel
def _room_of(game: Struct, closed: Struct) -> int:
    """Spare columns come first, then columns with no break, breaks that can be undone, and ends."""
    room: int = 64 * closed.spare + 4 * closed.floors
    for column in range(game.width):
        room += 2 * can_unbreak(closed, column)
    return room + popcount(ranks_of(closed.ends) >> 8)


@entry
def _seat(outline: Outline, rank: int, card: int, parent: int) -> bool:
    if parent & ~parents_of(outline, rank, card):
        return False
    seat(outline, rank, card, parent)
    return True


@entry
def _size_up(game: PackedGame, relaxed: RelaxedTables, outline: Outline, closed: Outlines) -> int:
    """Tighten an outline, and close a copy. DEAD if it is known to be, HOPEFUL if it may end a
    course, and else OPEN. The relaxed game is then ready to be asked."""
    fingerprint(game.width, relaxed.covers, outline)
    if not tighten(game, outline):
        return DEAD
    closed[0] = outline
    close(game, closed[0])
    relaxed.path[0] = closed[0]
    if is_known_apart(relaxed.known, relaxed.path[0], relaxed.copy):
        return DEAD
    return HOPEFUL if is_in_the_clear(game, closed[0]) else OPEN


@entry
def _ask(game: PackedGame, relaxed: RelaxedTables, steps: int) -> int:
    return ask_about_outline(game, relaxed, steps)


@entry
def _keep_apart(game: PackedGame, relaxed: RelaxedTables, outline: Outline) -> None:
    is_known_apart(relaxed.known, outline, relaxed.copy)
    bury(game, relaxed, outline, COSTLY)
    relaxed.counts.apart += 1


def seek_course(
    space: Space, row: Array, relaxed_game: RelaxedGame, chance: "np.random.Generator", most: int
) -> Generator[int, None, Array | bool]:
    """A definite course from a row, or else whether it was proved lost within `most` nodes. Yields
    the nodes as it spends them."""
    game, covers, start = space.game, relaxed_game.tables.covers, struct(OUTLINE)
    _draw(space, row, covers, start)
    path, jitter = [_Fork(start, None, iter([start]))], chance.choice(_JITTERS)
    paid = first = relaxed_game.steps
    while path and paid < first + most:
        yield relaxed_game.steps + _PYTHONS_NODES - paid
        paid, relaxed, copy = relaxed_game.steps, relaxed_game.tables, np.empty(1, OUTLINE)
        if (new := next(path[-1].untried, None)) is None:
            if (closed := path.pop().closed) is not None:
                _keep_apart(game, relaxed, closed)
        elif (outlook := _size_up(game, relaxed, new, copy)) != DEAD:
            while (answer := _ask(game, relaxed_game.tables, SLICE)) == OPEN:
                yield relaxed_game.steps - paid
                paid = relaxed_game.steps
            if answer == HOPEFUL:
                steps = _steps(game, covers, copy[0], jitter * chance.random(game["width"]))
                path.append(_Fork(new, copy[0], steps))
                course = _seat_or_split(game, relaxed_game, path) if outlook == HOPEFUL else None
                if course is not None:
                    yield relaxed_game.steps - paid
                    return course
    return not path


def _steps(game: Struct, covers: Array, closed: Struct, jitter: Array) -> Iterator[Struct]:
    """The roomiest first, since a course that keeps room needs few cards in one place."""
    steps, room = np.empty(game["width"] + 1, OUTLINE), np.empty(game["width"], np.int64)
    _list_steps(game, covers, closed, steps, room)
    return (steps[column] for column in np.argsort(-room - jitter) if room[column] >= 0)


def _cases(outline: Struct, rank: int, card: int) -> Iterator[Struct]:
    for parent in (*(1 << slot for slot in range(8)), _TABLE):
        if _seat(case := outline.copy(), rank, card, parent):
            yield case


def _seat_or_split(game: Struct, relaxed_game: RelaxedGame, path: list[_Fork]) -> Array | None:
    """For a path that ends in hope: its definite course, or None once it is cut back to a split."""
    relaxed = relaxed_game.tables
    forks = [index for index, fork in enumerate(path) if fork.closed is not None]
    given = np.fromiter((path[index].outline for index in forks), OUTLINE)
    trial = np.empty(len(given) + 1, OUTLINE)
    course = Course(given, given.copy(), trial, given[0].copy(), relaxed.covers, relaxed.state)
    if make_definite(game, course, blamed := np.empty(3, np.int64)):
        return course.seated
    step, rank, card = blamed.tolist()
    path[forks[step] :] = [_Fork(given[step], None, _cases(given[step], rank, card))]
    return None
