"""The complete depth-first search: it proves losses and counts positions."""

from typing import NamedTuple

import numpy as np

from solver.engine.board.columns import EMPTY, KING, NO_CARD, Space, length_of
from solver.engine.board.keys import key_change, key_of
from solver.engine.board.moves import (
    DEAL,
    DEALS_LEFT,
    MOST_MOVES,
    OFF_TABLE,
    columns_after,
    copy_row,
    deal,
    generate,
    has_room,
    is_won,
    may_deal,
    play,
    source_of,
    target_of,
)
from solver.engine.proof.dead_ends import DEAD, OPEN, DeadEnds, ask
from solver.engine.proof.journal import HELD_NOTE, POSITION_NOTE, is_full, note_row
from solver.engine.runtime.bits import prefetch
from solver.engine.runtime.fingerprints import home_of, insert, is_free, slot_of
from solver.engine.runtime.kernel import Array, Struct, entry, inlined, kernel
from solver.engine.runtime.status import EXHAUSTED, FULL, NEEDS_COLUMNS, PAUSED, WON
from solver.engine.score.sums import score_of, sums_after, sums_of

STATE = np.dtype(
    [
        ("counts", "i8"),  # whether to go on past a win
        ("prunes", "i8"),  # whether the dead-end test is on
        ("asking", "i8"),  # whether the position in hand awaits its answer
        ("cards", "i8"),  # at the start
        ("capacity", "i8"),
        ("positions", "i8"),
        ("nodes", "i8"),
        ("depth", "i8"),
        ("keys", "i8", (MOST_MOVES,)),  # of the children in hand, with their two new columns
        ("checks", "i8", (MOST_MOVES,)),
        ("sources", "u4", (MOST_MOVES,)),
        ("targets", "u4", (MOST_MOVES,)),
    ],
    align=True,
)
STEP = np.dtype([("source", "u4"), ("target", "u4"), ("move", "u2")])  # the columns before it
LAST_CHILD = 1 << 15  # set in a step's move if its position has no other child to come back for
HERE, SCRATCH = 6, 7  # rows 1 to 5 hold the position from which each deal on the path was made


class Walk(NamedTuple):
    """The tables of the search."""

    visited: Array
    path: Array
    rows: Array
    moves: Struct
    state: Struct


@inlined
def _choose(space: Space, walk: Walk) -> int:
    """The best-scoring move to an unvisited position, or 0. The deal comes last."""
    visited, _, rows, moves, state = walk
    row = rows[HERE]
    total = generate(space, row, moves, True)
    key, check = key_of(space, row)
    for child in range(total):
        source, target = columns_after(space, row, moves.codes[child])
        key_step, check_step = key_change(space, row, moves.codes[child], source, target)
        state.keys[child], state.checks[child] = key + key_step, check + check_step | 1
        state.sources[child], state.targets[child] = source, target
        prefetch(visited, home_of(visited, state.keys[child]))
    best, best_score, choices = 0, 1 << 30, 0
    if may_deal(space, row, moves):
        copy_row(row, rows[SCRATCH])
        deal(space, rows[SCRATCH])
        key, check = key_of(space, rows[SCRATCH])
        if is_free(visited, slot_of(visited, key, check | 1)):
            best, choices = DEAL, 1
    sums = sums_of(space, row)
    for child in range(total):
        if is_free(visited, slot_of(visited, state.keys[child], state.checks[child])):
            move = moves.codes[child]
            after = sums_after(space, row, sums, move, state.sources[child], state.targets[child])
            score = score_of(space.weights, after)
            choices += 1
            if score < best_score:
                best, best_score = move, score
    return best | LAST_CHILD if choices == 1 else best


@kernel
def _advance(space: Space, walk: Walk, marked_move: int) -> None:
    row, move = walk.rows[HERE], marked_move & ~LAST_CHILD
    step = walk.path[walk.state.depth]
    walk.state.depth += 1
    step.move, step.source, step.target = marked_move, row[source_of(move)], row[target_of(move)]
    if move == DEAL:
        copy_row(row, walk.rows[row[DEALS_LEFT]])
    play(space, row, move)


@kernel
def _retreat(walk: Walk) -> bool:
    """Take moves back to a position that may have an unvisited child. False if there is none."""
    row = walk.rows[HERE]
    while walk.state.depth > 0:
        walk.state.depth -= 1
        step = walk.path[walk.state.depth]
        if step.move & ~LAST_CHILD == DEAL:
            copy_row(walk.rows[row[DEALS_LEFT] + 1], row)
        else:
            row[source_of(step.move)] = step.source
            if target_of(step.move) != OFF_TABLE:
                row[target_of(step.move)] = step.target
        if not step.move & LAST_CHILD:
            return True
    return False


@kernel
def _survey(space: Space, walk: Walk, facts: Struct) -> int:
    """Note the facts of the position in hand, and return a number that changes with its breaks."""
    row, breaks, cards = walk.rows[HERE], 0, 0
    for index in range(space.game.width):
        column = space.columns[row[index]]
        breaks, cards = breaks + column.breaks, cards + column.cards
        facts.empties |= row[index] == EMPTY
        facts.finishes |= length_of(column.run) == KING
        for number in range(1, row[DEALS_LEFT] + 1):
            cards += space.game.stock[number, index] != NO_CARD
    walk.state.cards = max(walk.state.cards, cards)
    facts.finishes |= cards < walk.state.cards
    return int(breaks + 128 * row[DEALS_LEFT])


@entry
def exhaust(space: Space, walk: Walk, dead_ends: DeadEnds, until: int) -> int:
    """Search until `until` nodes are spent. After WON the path is the winning line."""
    row, state, journal = walk.rows[HERE], walk.state, dead_ends.journal
    while not is_full(journal):
        # 1. Turn back from a dead end.
        if state.asking:
            before = dead_ends.state.steps
            answer = ask(space, row, dead_ends, until - state.nodes)
            state.nodes += dead_ends.state.steps - before
            state.asking = answer == OPEN
            if state.asking:
                return PAUSED
            note_row(journal, HELD_NOTE if answer == DEAD else POSITION_NOTE, row)
            if answer == DEAD and not _retreat(walk):
                return EXHAUSTED
        # 2. Stop while another step is sure to fit.
        if state.positions >= state.capacity or state.depth == len(walk.path):
            return FULL
        if not has_room(space):
            return NEEDS_COLUMNS
        # 3. Step to an unvisited child, or back if there is none.
        before = -1
        if state.positions > 0:
            move = _choose(space, walk)
            if move == 0:
                if not _retreat(walk):
                    return EXHAUSTED
                continue
            if state.nodes >= until:
                return PAUSED
            before = _survey(space, walk, journal.facts) if state.prunes else 0
            _advance(space, walk, move)
        key, check = key_of(space, row)
        insert(walk.visited, key, check | 1)
        state.positions += 1
        state.nodes += 1
        # 4. Stop at a win. Only a change of breaks can change what the dead-end test says.
        if is_won(space, row):
            if not state.counts:
                return WON
        elif state.prunes and _survey(space, walk, journal.facts) != before:
            state.asking = True
        else:
            note_row(journal, POSITION_NOTE, row)
    return PAUSED
