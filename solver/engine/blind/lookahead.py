"""The blind player's search: the best table that it can be sure of reaching before it deals.

The search goes on past a turned card as if that fitted nowhere. So a move that will keep is left
until the card has been seen, instead of being made early for the sake of a better-looking table.
"""

import numpy as np

from solver.engine.board.columns import MYSTERY, Space
from solver.engine.board.moves import LAST_MOVE
from solver.engine.runtime.kernel import Array, entry, kernel
from solver.engine.runtime.queue import Queues, clear
from solver.engine.runtime.status import PAUSED
from solver.engine.score.sums import score_of, sums_of
from solver.engine.win.frontier import Frontier, expand, fill_for_deal, make_move, shortage

# A line is played only until it turns a card in one of up to ten columns, or else ends in a deal.
# One of a row's spare columns notes which.
DEALS = 10
_ENDING = 12
BEST = np.dtype([("score", "i8"), ("row", "i8")])  # for each ending; row 0 if there is none


@kernel
def _note_turn(space: Space, row: Array) -> None:
    for column in range(space.game.width):
        if row[_ENDING] == DEALS and space.columns[row[column]].last == MYSTERY:
            row[_ENDING] = column


@kernel
def _cards(space: Space, row: Array) -> int:
    cards = 0
    for column in range(space.game.width):
        cards += space.columns[row[column]].cards
    return cards


@entry
def look_ahead(
    space: Space, frontier: Frontier, queues: Queues, best: Array, must_fill: bool, budget: int
) -> None:
    """Search best-first from row 1, whose deals left are 0: unseen stock gives columns no identity.

    If it `must_fill` every column to deal, it keeps enough cards, and fills them in the end.
    """
    rows, state = frontier.rows, frontier.state
    rows[1, _ENDING] = DEALS
    queues.state.used, state.rows, state.nodes, node = 0, 1, 0, 1
    while True:
        state.nodes += 1
        row = rows[node]
        _note_turn(space, row)
        if not must_fill or _cards(space, row) >= space.game.width:
            score = 16 * score_of(space.weights, sums_of(space, row)) + (row[LAST_MOVE] >> 12)
            ending = best[row[_ENDING]]
            if ending.row == 0 or score < ending.score:
                ending.score, ending.row = score, node
            expand(space, frontier, queues, node)
        if state.nodes >= budget or queues.state.waiting[0] == 0:
            break
        if shortage(space, frontier, queues) != PAUSED:
            break
        node = make_move(space, frontier, queues, 0)
    clear(queues)
    if must_fill and best[DEALS].row:
        best[DEALS].row = fill_for_deal(space, frontier, best[DEALS].row)
