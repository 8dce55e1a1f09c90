"""Of a line that turns several cards, the moves that turn one and commit the player least.

Moves that share no column can be made in either order. So a line that tidies two columns, then
turns a card into a hole and last turns one onto a parent is played from its end: whatever that
card is, the rest of the line is still there to be played.
"""

from solver.engine.board.columns import EMPTY, MYSTERY, Space
from solver.engine.board.moves import (
    OFF_TABLE,
    PARENT,
    MoveCodes,
    Rows,
    last_move_of,
    source_of,
    splits_run,
    target_of,
)
from solver.engine.runtime.kernel import Array, entry, kernel

_FOR_GOOD = 16  # the cost of a move that cannot be taken back; any other costs 1


@kernel
def _cost(space: Space, row: Array, move: int) -> int:
    if target_of(move) == OFF_TABLE:
        return _FOR_GOOD
    if splits_run(space, row, move) or not space.columns[row[source_of(move)]].stuck:
        return 1
    return _FOR_GOOD * (2 if row[target_of(move)] == EMPTY else 1)


@kernel
def _needed(space: Space, rows: Array, node: int, line: Array) -> tuple[int, int]:
    """The cost and the number of the moves that the last one needs. `line` gets them, reversed."""
    columns, cost, count = -1, 0, 0
    while node > 1:
        move, node = last_move_of(rows[node]), rows[node, PARENT]
        touched = 1 << source_of(move) | 1 << target_of(move)
        if touched & columns:
            columns = touched | (columns if count else 0)
            line[count], count = move, count + 1
            cost += _cost(space, rows[node], move)
    return cost, count


@kernel
def _turns_card(space: Space, rows: Array, node: int) -> bool:
    turns = False
    for index in range(space.game.width):
        changed = rows[node, index] != rows[rows[node, PARENT], index]
        turns |= changed and space.columns[rows[node, index]].last == MYSTERY
    return turns


@entry
def first_turn(space: Space, rows: Rows, node: int, line: MoveCodes) -> int:
    """Write those moves of the line to `node` into `line`, reversed, and return their number."""
    best, least = 1, 1 << 30
    while node > 1:
        if _turns_card(space, rows, node):
            cost = _needed(space, rows, node, line)[0]
            if cost <= least:
                best, least = node, cost
        node = rows[node, PARENT]
    return _needed(space, rows, best, line)[1]
