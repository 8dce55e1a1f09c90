"""Hints that never go round in a circle, though nothing is kept between them.

A *shuffle* is a move that can be taken straight back. Any other move undoes a break, deals or takes
off a run, and no later move restores that. So only shuffles can make a circle. They do if each hint
is simply the first move of a fresh search: from table A the search moves a six to give table B, and
from B it happens to begin by moving the six back.

So a hint looks ahead. It makes the first move, searches again from there, and goes on until a move
is no shuffle. If it comes back to a table, the tables on the way are one *circle*. A circle is left
along the line of its own that has the fewest moves to go, and may become part of a larger one.

The way out of a circle depends only on its tables, and not on where it was entered. So the next
hint, which looks ahead from one move further on, finds the same circles and the same ways out.
(This is how Edmonds' algorithm for branchings contracts cycles, in whatever order they are met.)
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from solver.game.errors import IllegalMoveError, InputError
from solver.game.moves import Line, Move, Shift
from solver.game.position import Position


class _Way(NamedTuple):
    """A line, and the tables along it for as long as its moves are shuffles."""

    tables: list[Position]
    line: Line


def onward(start: Position, line: Line, search: Callable[[Position], Line]) -> Line:
    """A line from `start` whose first moves are those of the next hints, up to one that is no
    shuffle. `search` must always give a table the same line, or none; it gave `line` for `start`.
    """
    if not line:
        return ()
    circles = [{start: _way(start, line)}]
    while ahead := _way_out(circles[-1]).tables[1:]:
        met = next((n for n, circle in enumerate(circles) if ahead[0] in circle), None)
        if met is not None:
            circles[met:] = [{table: way for one in circles[met:] for table, way in one.items()}]
        elif line := search(ahead[0]):
            circles.append({ahead[0]: _way(ahead[0], line)})
        else:
            break
    here, moves = start, Line()
    for circle in circles[:-1]:
        out = _way_out(circle)
        moves += _moves_within(circle, here, out.tables[0]) + out.line[:1]
        here = out.tables[1]
    out = _way_out(circles[-1])
    return moves + _moves_within(circles[-1], here, out.tables[0]) + out.line


def after_shuffle(table: Position, move: Move) -> Position | None:
    """None if the move is no shuffle, or needs a card that is unknown."""
    if isinstance(move, Shift):
        with suppress(IllegalMoveError, InputError):
            after = table.play(move)
            if after.play(Shift(move.target, move.source, move.count)) == table:
                return after
    return None


def _way(start: Position, line: Line) -> _Way:
    tables = [start]
    for move in line:
        if (after := after_shuffle(tables[-1], move)) is None:
            break
        tables.append(after)
    return _Way(tables, line)


def _way_out(circle: dict[Position, _Way]) -> _Way:
    """The shortest of its lines, each taken from where it leaves the circle for the last time."""
    rests = []
    for tables, line in circle.values():
        last = max(n for n, table in enumerate(tables) if table in circle)
        rests.append(_Way(tables[last:], line[last:]))
    return min(rests, key=lambda way: (len(way.line), way.tables[0].columns, repr(way.line)))


def _moves_within(circle: dict[Position, _Way], start: Position, goal: Position) -> Line:
    """The fewest, of the shuffles that its lines make."""
    shuffles: dict[Position, dict[Position, Move]] = {table: {} for table in circle}
    for tables, line in circle.values():
        for before, after, move in zip(tables, tables[1:], line, strict=False):
            if before in circle and after in circle:
                shuffles[before][after] = move
    routes, reached = {start: Line()}, [start]
    for table in reached:
        for after in sorted(shuffles[table].keys() - routes.keys(), key=lambda p: p.columns):
            routes[after] = (*routes[table], shuffles[table][after])
            reached.append(after)
    return routes[goal]
