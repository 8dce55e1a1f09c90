"""The complete depth-first search: it proves losses and counts positions."""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import EMPTY, KING, Space, length_of
from solver.engine.board.keys import key_of
from solver.engine.board.moves import (
    DEAL,
    DEALS_LEFT,
    FREELY,
    MOST_MOVES,
    OFF_TABLE,
    MoveList,
    Rows,
    copy_row,
    generate,
    has_room,
    is_won,
    may_deal,
    play,
    source_of,
    target_of,
)
from solver.engine.relaxed.journal import HELD_NOTE, POSITION_NOTE, is_full, note_row
from solver.engine.relaxed.relaxed_game import DEAD, HOPEFUL, OPEN, RelaxedTables, ask
from solver.engine.runtime.bits import prefetch
from solver.engine.runtime.fingerprints import Prints, home_of, insert, is_free, slot_of
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, inlined, kernel
from solver.engine.runtime.sizes import MAX_DEALS
from solver.engine.runtime.status import EXHAUSTED, FULL, NEEDS_COLUMNS, PAUSED, REFERRED, WON
from solver.engine.score.judge import Judge, find_effect, score_after, take_in_hand, tend_effects
from solver.engine.score.novelty import LEVELS_TO_A_DEAL

STATE = np.dtype(
    [
        ("counts", "i8"),  # whether to go on past a win
        ("prunes", "i8"),  # whether it asks the relaxed game
        ("refers", "i8"),  # whether its hope for a position with no stock needs a second opinion
        ("opinion", "i8"),  # the caller's; OPEN while there is none
        ("asking", "i8"),  # whether the position in hand awaits its answer
        ("cards", "i8"),  # at the start
        ("capacity", "i8"),
        ("positions", "i8"),
        ("positions_at", "i8", (MAX_DEALS + 1,)),  # by the deals left
        ("nodes", "i8"),
        ("depth", "i8"),
        ("open", "i8"),  # the children of the position in hand that may be unvisited
        ("children", "i8", (MOST_MOVES,)),  # those that are unvisited
        ("effects", "u2", (MOST_MOVES,)),  # of the moves in hand
    ],
    align=True,
)
# A step has the two columns before its move, and a bit for each other child that was unvisited
# then. A child that was visited stays so, and need not be made again when the search comes back.
STEP = np.dtype([("source", "u4"), ("target", "u4"), ("move", "u2"), ("others", "u2")])
_LAST_BIT, _ALL = 15, 0xFFFF  # the last bit stands for all further children and for the deal
# Row n holds the position on the path from which a deal was made with n deals left.
IN_HAND = MAX_DEALS + 1


@bundle
class Walk(NamedTuple):
    """The tables of the search."""

    visited: Prints
    path: Annotated[Array, STEP]
    rows: Rows
    moves: MoveList
    state: Annotated[Struct, STATE]
    judge: Judge


@kernel
def _bit_of(child: int) -> int:
    return 1 << min(child, _LAST_BIT)


@kernel
def _is_unvisited(visited: Array, key: int, check: int) -> bool:
    return is_free(visited, slot_of(visited, key, check | 1))


@inlined
def _list_unvisited(space: Space, walk: Walk, sums: Struct) -> int:
    """Put the unvisited children in `state.children`, and return their number."""
    visited, _, rows, moves, state, judge = walk
    row, effects, listed, kept = rows[IN_HAND], judge.notes.effects, 0, 0
    tend_effects(judge.notes)
    for child in range(generate(space, row, moves, FREELY)):
        if state.open & _bit_of(child):
            state.effects[child] = number = find_effect(space, judge, row, moves.codes[child])
            state.children[listed], listed = child, listed + 1
            prefetch(visited, home_of(visited, sums.key + effects[number].key))
    for child in state.children[:listed]:
        effect = effects[state.effects[child]]
        if _is_unvisited(visited, sums.key + effect.key, sums.check + effect.check):
            state.children[kept], kept = child, kept + 1
    return kept


@inlined
def _choose(space: Space, walk: Walk) -> tuple[int, int]:
    """The best-scoring move to an unvisited position, or 0, and the bits of the other such moves.
    The deal comes last."""
    visited, _, rows, moves, state, judge = walk
    row, sums = rows[IN_HAND], take_in_hand(space, judge, rows[IN_HAND], 0)
    total, deals = _list_unvisited(space, walk, sums), False
    if may_deal(space, row, moves):
        dealt = take_in_hand(space, judge, row, 1)
        deals = _is_unvisited(visited, dealt.key, dealt.check)
    if total == 0:
        return DEAL * deals, 0
    best, best_score, others = state.children[0], 1 << 30, deals << _LAST_BIT
    if total > 1:
        for child in state.children[:total]:
            score = score_after(judge.notes, sums, judge.notes.effects[state.effects[child]])
            if score < best_score:
                best, best_score = child, score
        for child in state.children[:total]:
            others |= _bit_of(child) * (child != best)
    return int(moves.codes[best]), others


@kernel
def _advance(space: Space, walk: Walk, move: int, others: int) -> None:
    row, step = walk.rows[IN_HAND], walk.path[walk.state.depth]
    walk.state.depth += 1
    step.move, step.source, step.target = move, row[source_of(move)], row[target_of(move)]
    step.others = others
    if move == DEAL:
        copy_row(row, walk.rows[row[DEALS_LEFT]])
    play(space, row, move)


@kernel
def _retreat(walk: Walk) -> bool:
    """Take moves back to a position that may have an unvisited child. False if there is none."""
    row = walk.rows[IN_HAND]
    while walk.state.depth > 0:
        walk.state.depth -= 1
        step = walk.path[walk.state.depth]
        if step.move == DEAL:
            copy_row(walk.rows[row[DEALS_LEFT] + 1], row)
        else:
            row[source_of(step.move)] = step.source
            if target_of(step.move) != OFF_TABLE:
                row[target_of(step.move)] = step.target
        if step.others:
            walk.state.open = step.others
            return True
    return False


@kernel
def _survey(space: Space, walk: Walk, facts: Struct) -> int:
    """Note the facts of the position in hand, and return a number that changes with its breaks."""
    row, breaks = walk.rows[IN_HAND], 0
    cards = space.game.in_stock[row[DEALS_LEFT]]
    for index in range(space.game.width):
        column = space.columns[row[index]]
        breaks, cards = breaks + column.breaks, cards + column.cards
        facts.empties |= row[index] == EMPTY
        facts.finishes |= length_of(column.run) == KING
    walk.state.cards = max(walk.state.cards, cards)
    facts.finishes |= cards < walk.state.cards
    return int(breaks + LEVELS_TO_A_DEAL * row[DEALS_LEFT])


@entry
def exhaust(space: Space, walk: Walk, relaxed: RelaxedTables, until: int) -> int:
    """Search until `until` nodes are spent. After WON the path is the winning line."""
    row, state, journal = walk.rows[IN_HAND], walk.state, relaxed.journal
    while not is_full(journal):
        # 1. Turn back where the relaxed game is lost.
        if state.asking:
            answer, state.opinion = state.opinion, OPEN
            if answer == OPEN:
                before = relaxed.state.steps
                answer = ask(space, row, relaxed, until - state.nodes)
                state.nodes += relaxed.state.steps - before
                if answer == OPEN:
                    return PAUSED
                if answer == HOPEFUL and state.refers and row[DEALS_LEFT] == 0:
                    return REFERRED
            state.asking = False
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
            move, others = _choose(space, walk)
            if move == 0:
                if not _retreat(walk):
                    return EXHAUSTED
                continue
            if state.nodes >= until:
                return PAUSED
            before = _survey(space, walk, journal.facts) if state.prunes else 0
            _advance(space, walk, move, others)
        key, check = key_of(space, row)
        insert(walk.visited, key, check | 1)
        state.open = _ALL
        state.positions += 1
        state.positions_at[row[DEALS_LEFT]] += 1
        state.nodes += 1
        # 4. Stop at a win. Only a change of breaks can change what the relaxed game says.
        if is_won(space, row):
            if not state.counts:
                return WON
        elif state.prunes and _survey(space, walk, journal.facts) != before:
            state.asking = True
        else:
            note_row(journal, POSITION_NOTE, row)
    return PAUSED
