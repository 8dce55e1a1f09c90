"""What one won search teaches: its line should have scored better than all that was tried beside.

The *steps* are the positions of the tidied line. Their *rivals* are the other children of steps,
and the positions that the search expanded in vain. A rival competes with every step from its
`entry` on that has as many deals left, as it would while it waited in that queue.
"""

from typing import NamedTuple

import numpy as np

from solver.engine.board.columns import Space, suit_of
from solver.engine.board.keys import key_of
from solver.engine.board.moves import (
    DEAL,
    DEALS_LEFT,
    LAST_MOVE,
    MOST_MOVES,
    MOVE_BITS,
    MOVES,
    OFF_TABLE,
    PARENT,
    ROW_WORDS,
    count_of,
    follow,
    generate,
    has_room,
    last_move_of,
    may_deal,
    moves_owed,
    source_of,
    target_of,
)
from solver.engine.board.packing import encode_line
from solver.engine.runtime.building.jit import jitted
from solver.engine.runtime.kernel import Array, Struct, struct
from solver.engine.runtime.sizes import MAX_DEALS, MAX_WIDTH
from solver.engine.score.features import (
    FEATURES,
    habit_of,
    history_of,
    kind_of,
    landing_features,
    run_features,
    stage_feature,
    stock_feature,
)
from solver.engine.shorten.beam import Beam
from solver.engine.shorten.tidy import tidied
from solver.engine.win.attempt import Attempt
from solver.engine.win.frontier import is_new
from solver.game.position import Position

NO_FEATURE = FEATURES
_MOST_ROWS = 1 << 13
# A child counts for little if the line makes its move soon after: mostly either order would do.
_SOON, _EARLY = 24, 0.3
_CHILDREN, _IN_VAIN = 700, 500  # the most rivals of each sort; a sample stands for the rest


class Lesson(NamedTuple):
    """Positions by their features: first the steps, then the rivals."""

    runs: Array  # of each column: its gate, four features, the column beneath and its height
    parts: Array  # of each column where it stands: its number and its two landing features
    stages: Array  # the stock's features, by deals left
    positions: Array  # the parts of each
    deals_left: Array
    habits: Array
    owed: Array  # moves, as the lower bound counts them
    entries: Array  # of the rivals
    counts: Array  # how many each rival stands for
    weights: Array  # of the steps: more for those that waited while nodes were spent in vain


@jitted
def _replay(space: Space, rows: Array, line: Array) -> None:
    """Play a line from row 1 into the next rows."""
    for step in range(len(line)):
        follow(space, rows, step + 1, line[step], step + 2)


@jitted
def _note_cards(space: Space, rows: Array, nodes: Array, cards: Array) -> None:
    """For the move to each node: 64 times its high card, plus the card that it goes onto."""
    for index, node in enumerate(nodes):
        row, move = rows[rows[node, PARENT]], last_move_of(rows[node])
        if move != DEAL:
            source = space.columns[row[source_of(move)]]
            target = space.columns[row[target_of(move)] * (target_of(move) != OFF_TABLE)]
            card = 16 * suit_of(source.run) + source.last + count_of(move) - 1
            cards[index] = 64 * card + 16 * suit_of(target.run) + target.last


def _cards(space: Space, rows: Array, nodes: Array) -> Array:
    cards = np.zeros(len(nodes), np.int64)
    _note_cards(space, rows, nodes, cards)
    return cards


@jitted
def _add_children(
    space: Space, rows: Array, steps: int, seen: Array, moves: Struct, splits: int
) -> int:
    """Add the new children of a line that was replayed, and return the last row."""
    last = steps + 1
    for node in range(1, last + 1):
        is_new(seen, key_of(space, rows[node])[0] | 1)
    for node in range(1, steps + 1):
        if last + MOST_MOVES < len(rows) and has_room(space):
            total = generate(space, rows[node], moves, splits)
            moves.codes[total] = DEAL
            for child in range(total + may_deal(space, rows[node], moves)):
                follow(space, rows, node, moves.codes[child], last + 1)
                last += is_new(seen, key_of(space, rows[last + 1])[0] | 1)
    return last


@jitted
def _note_habits(space: Space, rows: Array, nodes: Array, habits: Array) -> None:
    for index, node in enumerate(nodes):
        parent, move = rows[node, PARENT], last_move_of(rows[node])
        kind = kind_of(space, rows[parent], move)
        habits[index] = habit_of(history_of(space, rows, parent), move, kind)


@jitted
def _note_parts(space: Space, keys: Array, parts: Array, runs: Array) -> None:
    """Keys are `column << 7 | deals left << 4 | index`. Columns that none needs get no height."""
    for part, key in enumerate(keys):
        column, left = key >> 7, key >> 4 & 7
        parts[part, 0] = column
        if left:
            parts[part, 1], parts[part, 2] = landing_features(space, column, key & 15, left)
        while column and not runs[column, 6]:
            run = runs[column]
            run[0], run[1], run[2], run[3], run[4] = run_features(space.columns, column)
            run[5], run[6] = space.columns[column].beneath, space.columns[column].runs
            column = run[5]


@jitted
def _note_stages(game: Struct, deals_left: int, stages: Array) -> None:
    for left in range(deals_left + 1):
        stages[left, stages.shape[1] - 1] = stage_feature(game, left)
        for card in range(left * game.width):
            stages[left, card] = stock_feature(game, left, card // game.width, card % game.width)


@jitted
def _note_owed(space: Space, rows: Array, owed: Array) -> None:
    for index in range(len(rows)):
        owed[index] = moves_owed(space, rows[index])


@jitted
def _note_new(space: Space, rows: Array, nodes: Array, seen: Array, new: Array) -> None:
    for index, node in enumerate(nodes):
        new[index] = is_new(seen, key_of(space, rows[node])[0] | 1)


class _Played(NamedTuple):
    """A tidied line, played in the space of the search that found it."""

    rows: Array
    steps: Array  # this and the next are numbers of rows
    children: Array
    seen: Array  # the keys of both


def _played(position: Position, attempt: Attempt | Beam) -> _Played | None:
    """None if the line is too long."""
    found = attempt.line()
    if len(found) > _MOST_ROWS // 8:
        return None
    while attempt.space.game["used"] + 2 * _MOST_ROWS > len(attempt.space.columns):
        attempt.widen()
    line, rows = tidied(position, found, _MOST_ROWS), np.empty((_MOST_ROWS, ROW_WORDS), np.uint32)
    rows[1], seen = attempt.rows[1], np.zeros(2 * _MOST_ROWS, np.int64)
    _replay(attempt.space, rows, encode_line(line))
    last = _add_children(attempt.space, rows, len(line), seen, struct(MOVES), attempt.splits)
    return _Played(rows, np.arange(2, len(line) + 2), np.arange(len(line) + 2, last + 1), seen)


def lesson_of(
    position: Position, search: Attempt | Beam, chance: np.random.Generator
) -> Lesson | None:
    """From a search that has won. None if the line is too long or cannot be matched up."""
    if not (played := _played(position, search)):
        return None
    if isinstance(search, Beam):
        return _beam_lesson(search, played, chance)
    return _attempt_lesson(search, played, chance)


def _attempt_lesson(
    attempt: Attempt, played: _Played, chance: np.random.Generator
) -> Lesson | None:
    space, searched, (rows, own, children, _) = attempt.space, attempt.rows, played
    path, cards = _path_to_last(searched), _cards(space, rows, own)
    moved = zip((_cards(space, searched, path) >> 6).tolist(), path.tolist(), strict=True)
    expanded_at = [next((n for c, n in moved if c == card), 0) for card in (cards >> 6).tolist()]
    if not expanded_at[-1]:
        return None
    in_vain = np.setdiff1d(np.arange(2, len(searched)), path, assume_unique=True)
    stages = rows[own, DEALS_LEFT].astype(int)
    born = rows[children, PARENT].astype(int) - 1
    children, child_entries = _rivals(stages, rows, children, born)
    in_vain, entries = _rivals(stages, searched, in_vain, np.searchsorted(expanded_at, in_vain))
    weights = (1 + np.sqrt(np.bincount(entries, minlength=len(own)))) / 2
    near = _sampled_children(space, played, children, child_entries, chance)
    return _lesson(attempt, played, near, _sample(in_vain, entries, _IN_VAIN, chance), weights)


def _beam_lesson(beam: Beam, played: _Played, chance: np.random.Generator) -> Lesson:
    """A rival competes only with the step of its own depth."""
    born = played.rows[played.children, PARENT].astype(int) - 1
    near = _sampled_children(beam.space, played, played.children, born, chance, _CHILDREN // 2)
    entries = (beam.rows[2:, LAST_MOVE] >> MOVE_BITS).astype(int) - 1
    (others,) = np.nonzero(entries < len(played.steps))
    far = _sample(others + 2, entries[others], 2 * _IN_VAIN, chance)
    _note_new(beam.space, beam.rows, far.nodes, played.seen, new := np.empty(len(far.nodes), bool))
    far = _Rivals(*(field[new] for field in far))
    return _lesson(beam, played, near, far, np.ones(len(played.steps)))


class _Rivals(NamedTuple):
    nodes: Array
    entries: Array
    counts: Array


def _sampled_children(
    space: Space,
    played: _Played,
    children: Array,
    entries: Array,
    chance: np.random.Generator,
    most: int = _CHILDREN,
) -> _Rivals:
    near, cards = _sample(children, entries, most, chance), _cards(space, played.rows, played.steps)
    upcoming = cards[np.minimum(near.entries[:, None] + np.arange(_SOON), len(cards) - 1)]
    near.counts[(upcoming == _cards(space, played.rows, near.nodes)[:, None]).any(1)] *= _EARLY
    return near


def _lesson(
    search: Attempt | Beam, played: _Played, near: _Rivals, far: _Rivals, weights: Array
) -> Lesson:
    """The `near` rivals are rows of the played line, and the `far` ones of the search."""
    space, nodes = search.space, np.r_[played.steps, near.nodes]
    rows = np.r_[played.rows[nodes], search.rows[far.nodes]]
    habits, owed = np.empty((2, len(rows)), np.int32)
    _note_habits(space, played.rows, nodes, habits)
    _note_habits(space, search.rows, far.nodes, habits[len(nodes) :])
    _note_owed(space, rows, owed)
    entries, counts = np.r_[near.entries, far.entries], np.r_[near.counts, far.counts]
    return Lesson(*_features(space, rows), habits, owed, entries, counts, weights)


def _path_to_last(rows: Array) -> Array:
    path = [len(rows) - 1]
    while (parent := int(rows[path[-1], PARENT])) > 1:
        path.append(parent)
    return np.array(path[::-1])


def _rivals(stages: Array, rows: Array, nodes: Array, born: Array) -> tuple[Array, Array]:
    """Those nodes that meet a step in their own queue, and the first step that each meets."""
    left = rows[nodes, DEALS_LEFT].astype(int)
    entries = np.maximum(born, np.searchsorted(-stages, -left))
    meets = np.r_[stages, -1][entries] == left
    return nodes[meets], entries[meets]


def _sample(nodes: Array, entries: Array, most: int, chance: np.random.Generator) -> _Rivals:
    """Crowded steps are thinned most."""
    odds = np.bincount(entries)[entries] ** -0.5
    odds = np.minimum(1, odds * most / max(1, odds.sum()))
    kept = chance.random(len(nodes)) < odds
    return _Rivals(nodes[kept], entries[kept], 1 / odds[kept])


def _features(space: Space, rows: Array) -> tuple[Array, Array, Array, Array, Array]:
    width, left = int(space.game["width"]), rows[:, DEALS_LEFT].astype(np.int64)
    places = (left[:, None] << 4 | np.arange(width)) * (left[:, None] > 0)
    keys = np.zeros((len(rows), MAX_WIDTH), np.int64)
    keys[:, :width] = rows[:, :width].astype(np.int64) << 7 | places
    keys, positions = np.unique(keys.ravel(), return_inverse=True)
    parts = np.full((len(keys), 3), NO_FEATURE, np.int32)
    runs = np.zeros((space.game["used"], 7), np.int32)
    _note_parts(space, keys, parts, runs)
    needed = np.r_[0, np.flatnonzero(runs[:, 6])]
    runs = runs[needed]
    runs[:, 5], parts[:, 0] = (np.searchsorted(needed, old) for old in (runs[:, 5], parts[:, 0]))
    stages = np.full((MAX_DEALS + 1, 51), NO_FEATURE, np.int32)
    _note_stages(space.game, int(left.max()), stages)
    return runs, parts, stages, positions.reshape(-1, MAX_WIDTH).astype(np.int32), left
