"""The blind player's search: the best table that it can be sure of reaching before it deals.

The terms order the search, and the network judges each table that it expands. It goes on past a
turned card as if that fitted nowhere, so a plan counts on no luck.
"""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.blind.chance import ODDS_ONE, OUTLOOK, Forecaster, begin, is_turning, odds_of
from solver.engine.blind.sums import score_of, sums_after, sums_of
from solver.engine.blind.terms import Scorer
from solver.engine.board.columns import (
    EMPTY,
    MYSTERY,
    Space,
    forget_columns,
    length_of,
    settled,
    stacked,
)
from solver.engine.board.moves import (
    columns_after,
    copy_row,
    depth_of,
    generate,
    move_of,
    play,
    splits_run,
)
from solver.engine.runtime.bits import wipe
from solver.engine.runtime.kernel import Array, Struct, entry, inlined, kernel
from solver.engine.runtime.queue import Queues, clear, push
from solver.engine.runtime.sizes import MAX_BLIND_WIDTH
from solver.engine.runtime.status import EXHAUSTED, PAUSED
from solver.engine.score.novelty import Shape, repetition, staleness
from solver.engine.win.best_first import best_first
from solver.engine.win.frontier import Frontier, add_row, is_new

# A line's *ending* is the column in which it first turns a card, or DEALS if it turns none.
DEALS = MAX_BLIND_WIDTH
_ENDING = MAX_BLIND_WIDTH  # the word of a row that notes it: the first column that no such game has
_EACH_MOVE = 1  # comes off the odds, since a person has to make it
_LEAST_NODES = 2500
BEST = np.dtype([("odds", "i8"), ("row", "i8")])  # for each ending; row 0 if there is none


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
    sums = sums_of(space, scorer, row)
    for child in range(generate(space, row, moves, state.splits)):
        move = moves.codes[child]
        source, target = columns_after(space, row, move)
        after = sums_after(space, scorer, row, sums, move, source, target)
        if is_new(seen, after.key | 1):
            shape = Shape(after.classes, after.breaks, after.lasts & 15)
            priority = score_of(terms, after) + staleness(terms, met, shape, depth_of(row))
            priority += repetition(terms, met, shape, source, target)
            push(queues, 0, priority + terms.split * splits_run(space, row, move), node, move)


@kernel
def _worth(space: Space, forecaster: Forecaster, row: Array) -> int:
    return int(odds_of(space, forecaster, row) - _EACH_MOVE * depth_of(row))


@kernel
def _worth_searching(budget: int, odds: int) -> int:
    """From a chance of about 94% on, the budget halves whenever the risk does."""
    halvings = max(0, odds - 2 * ODDS_ONE) * 3 // (2 * ODDS_ONE)
    return max(_LEAST_NODES, budget >> min(halvings, 8))


@kernel
def _best_filling(
    space: Space, frontier: Frontier, forecaster: Forecaster, row: Array, gap: int
) -> int:
    """The best move into the empty column `gap`, or 0."""
    trial, best, best_odds = frontier.rows[0], 0, -1 << 30
    for source in range(space.game.width):
        column = space.columns[row[source]]
        if row[source] == EMPTY or column.last == MYSTERY:
            continue
        for count in range(1, length_of(column.run) + 1):
            move = move_of(source, gap, count)
            copy_row(row, trial)
            play(space, trial, move)
            if trial[source] != EMPTY and trial[gap] != EMPTY:
                odds = odds_of(space, forecaster, trial)
                if odds > best_odds:
                    best, best_odds = move, odds
    return best


@kernel
def _fill_for_deal(space: Space, frontier: Frontier, forecaster: Forecaster, node: int) -> int:
    """Fill the empty columns greedily, which no search would do unasked. 0 if that fails."""
    for gap in range(space.game.width):
        if frontier.rows[node, gap] == EMPTY and not is_turning(space, frontier.rows[node]):
            move = _best_filling(space, frontier, forecaster, frontier.rows[node], gap)
            if move == 0:
                return 0
            node = add_row(space, frontier, node, move)
    return node


@kernel
def _intern_row(space: Space, runs: Array, row: Array) -> None:
    """From the columns card by card, with a 0 after each."""
    index, column = 0, EMPTY
    for run in runs:
        if run:
            column = stacked(space, column, run)
        else:
            row[index] = settled(space, column)
            index, column = index + 1, EMPTY


@kernel
def _forget(space: Space, frontier: Frontier, best: Array) -> None:
    forget_columns(space)
    wipe(frontier.seen)
    wipe(frontier.met)
    for ending in best:
        ending.row = 0


class _Tools(NamedTuple):
    scorer: Scorer
    forecaster: Forecaster
    best: Array
    deals_left: int


@kernel
def _must_fill(space: Space, deals_left: int) -> bool:
    return bool(deals_left > 0 and space.game.strict)


@inlined
def _visit(space: Space, frontier: Frontier, queues: Queues, tools: _Tools, budget: int) -> int:
    state, (scorer, forecaster, best, deals_left) = frontier.state, tools
    state.expanded, state.nodes = state.rows, state.nodes + 1
    row = frontier.rows[state.rows]
    _note_turn(space, row)
    if not _must_fill(space, deals_left) or _cards(space, row) >= space.game.width:
        if deals_left or row[_ENDING] != DEALS:
            odds, ending = _worth(space, forecaster, row), best[row[_ENDING]]
            if ending.row == 0 or odds > ending.odds:
                ending.odds, ending.row = odds, state.rows
                state.enough = min(state.enough, _worth_searching(budget, odds))
        _expand(space, frontier, scorer, queues, state.rows)
    return EXHAUSTED if state.nodes >= state.enough else PAUSED


_loop = best_first(_visit)


@entry
def look_ahead(
    space: Space,
    frontier: Frontier,
    scorer: Scorer,
    forecaster: Forecaster,
    queues: Queues,
    outlook: Annotated[Struct, OUTLOOK],
    cards: Annotated[Array, np.uint16],
    best: Annotated[Array, BEST],
    budget: int,
) -> int:
    """Search best-first from row 1, whose deals left are 0: unseen stock gives columns no identity.

    If it must fill every column to deal, it keeps enough cards, and fills them in the end.
    Returns the nodes spent.
    """
    rows, state, deals_left = frontier.rows, frontier.state, outlook.deals_left
    scorer.known[0] = 1
    _forget(space, frontier, best)
    _intern_row(space, cards, rows[1])
    begin(forecaster, outlook, cards)
    rows[1, _ENDING] = DEALS
    queues.state.used, state.rows, state.expanded, state.nodes, state.enough = 0, 1, 0, 0, budget
    _loop(space, frontier, queues, _Tools(scorer, forecaster, best, deals_left), budget)
    clear(queues)
    if _must_fill(space, deals_left) and best[DEALS].row:
        best[DEALS].row = _fill_for_deal(space, frontier, forecaster, best[DEALS].row)
        best[DEALS].odds = _worth(space, forecaster, rows[best[DEALS].row])
    return int(state.nodes)
