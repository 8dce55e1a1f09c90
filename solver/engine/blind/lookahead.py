"""The blind player's search: the best table that it can be sure of reaching before it deals.

The search goes on past a turned card as if that fitted nowhere. So a move that will keep is left
until the card has been seen, instead of being made early for the sake of a better-looking table.
"""

import numpy as np

from solver.engine.blind.sums import score_of, sums_after, sums_of
from solver.engine.blind.terms import Scorer
from solver.engine.board.columns import EMPTY, MYSTERY, Space
from solver.engine.board.moves import LAST_MOVE, copy_row, play, splits_run
from solver.engine.runtime.kernel import Array, entry, inlined, kernel
from solver.engine.runtime.queue import Queues, clear, push
from solver.engine.runtime.status import PAUSED
from solver.engine.score.novelty import repetition, shape_after, shape_of, staleness
from solver.engine.win.frontier import Frontier, add_row, hash_children, is_new, make_move, shortage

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


@inlined
def _expand(space: Space, frontier: Frontier, scorer: Scorer, queues: Queues, node: int) -> None:
    rows, seen, met, moves, state = frontier
    row, terms = rows[node], scorer.terms
    total = hash_children(space, frontier, row)
    sums, shape = sums_of(space, scorer, row), shape_of(space, row)
    for child in range(total):
        if is_new(seen, state.keys[child]):
            move, source, target = moves.codes[child], state.sources[child], state.targets[child]
            after = shape_after(space, row, shape, move, source, target)
            priority = score_of(terms, sums_after(space, scorer, row, sums, move, source, target))
            priority += staleness(terms, met, after, row[LAST_MOVE] >> 12)
            priority += repetition(terms, met, after, source, target)
            push(queues, 0, priority + terms.split * splits_run(space, row, move), node, move)


@kernel
def _best_filling(space: Space, frontier: Frontier, scorer: Scorer, row: Array, gap: int) -> int:
    """The move into the empty column `gap` that looks best, or 0."""
    trial, best, best_score = frontier.rows[0], 0, 1 << 30
    for source in range(space.game.width):
        column = space.columns[row[source]]
        count = column.head - column.last + (column.beneath != EMPTY)
        if row[source] == EMPTY or count == 0:
            continue
        move = count << 8 | gap << 4 | source
        copy_row(row, trial)
        play(space, trial, move)
        if trial[source] == EMPTY or trial[gap] == EMPTY:
            continue
        score = score_of(scorer.terms, sums_of(space, scorer, trial))
        if score < best_score:
            best, best_score = move, score
    return best


@kernel
def _fill_for_deal(space: Space, frontier: Frontier, scorer: Scorer, node: int) -> int:
    """Fill the empty columns greedily, which no score would do unasked. 0 if that fails."""
    for gap in range(space.game.width):
        if frontier.rows[node, gap] == EMPTY:
            move = _best_filling(space, frontier, scorer, frontier.rows[node], gap)
            if move == 0:
                return 0
            node = add_row(space, frontier, node, move)
    return node


@entry
def look_ahead(
    space: Space,
    frontier: Frontier,
    scorer: Scorer,
    queues: Queues,
    best: Array,
    must_fill: bool,
    budget: int,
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
            score = 16 * score_of(scorer.terms, sums_of(space, scorer, row)) + (
                row[LAST_MOVE] >> 12
            )
            ending = best[row[_ENDING]]
            if ending.row == 0 or score < ending.score:
                ending.score, ending.row = score, node
            _expand(space, frontier, scorer, queues, node)
        if state.nodes >= budget or queues.state.waiting[0] == 0:
            break
        if shortage(space, frontier, queues) != PAUSED:
            break
        node = make_move(space, frontier, queues, 0)
    clear(queues)
    if must_fill and best[DEALS].row:
        best[DEALS].row = _fill_for_deal(space, frontier, scorer, best[DEALS].row)
