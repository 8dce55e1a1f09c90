"""Shuffling loose cards into the places that one step of a definite course gives them.

To put the 9♥ on another ten, the 8♥ may first have to take the place of the 8♠ on it, and for that
the sevens may have to change places, and so on. A search that is not told so would wander among
all the shuffles. This one is best-first, by an estimate of those moves, made from the aces up.

A card is a number: 8 times its rank, plus its slot in the outline after the step.
"""

from typing import Annotated, NamedTuple

import numpy as np

from solver.engine.board.columns import ACE, KING, PackedGame
from solver.engine.relaxed.outline import (
    BARE,
    EXPOSED,
    LOOSE,
    Outlines,
    close,
    marked,
    trim,
)
from solver.engine.runtime.bits import lowest_bit, mix, wide, wipe
from solver.engine.runtime.kernel import Array, Struct, bundle, entry, kernel
from solver.engine.runtime.queue import PRIORITY_STEP, Queues, pop, push, restart
from solver.engine.runtime.sizes import MAX_WIDTH
from solver.engine.runtime.status import EXHAUSTED, FULL, PAUSED, WON
from solver.engine.win.frontier import Keys, is_new

_FIRST, CARDS = 8 * ACE, 8 * (KING + 2)
# Places that are no card. A card that is not yet exposed is NOWHERE.
NOWHERE, TABLE, BREAK, ANYWHERE = range(4)
_NEVER = 1 << 20  # moves
_MOST_COST = 200  # moves, for one card
_MOST_CHILDREN = 8 * MAX_WIDTH * MAX_WIDTH

NODE = np.dtype([("places", "u1", (CARDS,)), ("parent", "u4"), ("card", "u4")])
PUZZLE = np.dtype(
    [
        ("mover", "i8"),  # the card whose break is to be undone
        ("floors", "i8"),  # this and the next two are those of the outline before
        ("spare", "i8"),
        ("ends", "i8"),
        ("nodes", "i8"),
        ("used", "i8"),
        ("after", "u1", (CARDS,)),  # the places of the cards that the step uncovers
        ("goals", "u1", (CARDS,)),
        ("suits", "u1", (CARDS,)),
        # Of the node in hand:
        ("children", "u1", (CARDS,)),
        ("is_head", "u1", (CARDS,)),
        # The moves to make a card head the last run of its column, to do so with no spare column
        # in use, and to move it.
        *[(name, "i8", (CARDS,)) for name in ("heading", "freeing", "moving")],
    ]
)


@bundle
class Arranging(NamedTuple):
    nodes: Annotated[Array, NODE]  # node 0 is the start
    seen: Keys
    outlines: Outlines  # the one after the step, closed, and a scratch one
    puzzle: Annotated[Struct, PUZZLE]


@kernel
def _survey(puzzle: Struct, places: Array) -> int:
    """Note each card's child, and which cards can move. Returns the empty columns."""
    wipe(puzzle.children)
    empties: int = puzzle.floors
    for card in range(_FIRST, CARDS):
        child = puzzle.children[card]
        in_run = puzzle.is_head[child] and puzzle.suits[child] == puzzle.suits[card]
        puzzle.is_head[card] = places[card] != NOWHERE and (child == 0 or in_run)
        puzzle.children[places[card]] = card
        empties -= places[card] == TABLE
    return empties


@kernel
def _is_roomy(puzzle: Struct, rank: int) -> int:
    return int(puzzle.ends >> 4 * rank + 4 & 15 != 0)


@kernel
def _note_costs(puzzle: Struct, places: Array, card: int) -> None:
    """Either its child goes, or a child in suit comes, and that must then head a run."""
    rank, child = card >> 3, puzzle.children[card]
    heading = clearing = puzzle.moving[child] if child else 0
    freeing = clearing if rank == ACE or _is_roomy(puzzle, rank - 1) else _NEVER
    for other in range(8 * rank - 8, 8 * rank):
        if places[other] != NOWHERE and puzzle.suits[other] == puzzle.suits[card]:
            fetching = 0 if other == child else clearing + puzzle.moving[other] + 1
            heading = min(heading, fetching + puzzle.heading[other])
            freeing = min(freeing, fetching + puzzle.freeing[other])
    room = puzzle.spare + _is_roomy(puzzle, rank)
    may_move = room > 0 and (places[card] != BREAK or card == puzzle.mover)
    puzzle.heading[card], puzzle.freeing[card] = heading, freeing
    moving = 1 + (heading if room > 1 else freeing)
    puzzle.moving[card] = min(moving, _NEVER) if may_move else _NEVER


@kernel
def _estimate(puzzle: Struct, after: Struct, places: Array) -> int:
    """After `_survey`. The higher ranks count for more, since moving them disturbs the lower."""
    total = 0
    for card in range(_FIRST, CARDS):
        if places[card] != NOWHERE:
            _note_costs(puzzle, places, card)
    for card in range(_FIRST, CARDS):
        goal, cost = puzzle.goals[card], 0
        if card == puzzle.mover or (goal != ANYWHERE and places[card] != goal):
            cost = puzzle.moving[card] + 1
            if goal >= _FIRST and puzzle.children[goal]:
                cost += puzzle.moving[puzzle.children[goal]]
        elif goal == ANYWHERE and places[card] == TABLE and after.parents[card >> 3]:
            cost = 1
        total += min(cost, _MOST_COST) * ((card >> 3) + 1)
    return total


@kernel
def _is_done(game: Struct, arranging: Arranging, places: Array) -> bool:
    """Whether each frozen card is in its place, and none is stranded in a spare column."""
    puzzle, outlines = arranging.puzzle, arranging.outlines
    for card in range(_FIRST, CARDS):
        if puzzle.goals[card] != ANYWHERE and puzzle.goals[card] != places[card]:
            return False
    outlines[1] = outlines[0]
    real = outlines[1]
    for rank in range(ACE, KING + 1):
        real.parents[rank] = 0
        real.marks[rank] |= marked(real, rank, EXPOSED) << BARE
    for card in range(_FIRST, CARDS):
        parent = wide(places[card] | puzzle.after[card])
        if parent >= _FIRST:
            real.parents[card >> 3] |= 1 << 8 * (card & 7) + (parent & 7)
            real.marks[parent >> 3] &= ~(1 << BARE + (parent & 7))
    trim(game, real)
    close(game, real)
    return bool(real.spare >= min(outlines[0].spare, 2))


@kernel
def _key_of(places: Array) -> int:
    key = 0
    for card in range(_FIRST, CARDS):
        key = key * 0x2545F4914F6CDD1D + places[card]
    return mix(key) | 1


@kernel
def _add_children(game: Struct, arranging: Arranging, node: int) -> bool:
    """As new nodes. True if the last one is the goal."""
    nodes, seen, _, puzzle = arranging
    places = nodes[node].places
    empties = _survey(puzzle, places)
    for card in range(_FIRST, CARDS - 8):
        if puzzle.is_head[card] and (places[card] != BREAK or card == puzzle.mover):
            for slot in range(8 + (empties > 0)):
                target = (card | 7) + 1 + slot if slot < 8 else TABLE
                if target == TABLE or (places[target] != NOWHERE and not puzzle.children[target]):
                    nodes[puzzle.used] = nodes[node]
                    new = nodes[puzzle.used]
                    new.places[card], new.parent, new.card = target, node, card
                    if card != puzzle.mover:
                        puzzle.used += is_new(seen, _key_of(new.places))
                    elif _is_done(game, arranging, new.places):
                        return True
    return False


@entry
def begin(game: PackedGame, arranging: Arranging, queues: Queues) -> None:
    """Given the start, the mover, and the outlines after and before the step."""
    nodes, seen, outlines, puzzle = arranging
    after, before = outlines[0], outlines[1]
    close(game, before)
    close(game, after)
    puzzle.floors, puzzle.spare, puzzle.ends = before.floors, before.spare, before.ends
    for card in range(_FIRST, CARDS):
        rank, slot = card >> 3, card & 7
        parents = after.parents[rank] >> 8 * slot & 255
        is_frozen = (marked(after, rank, LOOSE) & ~after.movable[rank]) >> slot & 1
        goal = 8 * rank + 8 + lowest_bit(parents) if parents else TABLE
        puzzle.goals[card] = goal if is_frozen and nodes[0].places[card] != NOWHERE else ANYWHERE
    wipe(seen)
    is_new(seen, _key_of(nodes[0].places))
    restart(queues, 0)
    push(queues, 0, 0, 0, 0)
    puzzle.used, puzzle.nodes = 1, 0


@entry
def arrange(game: PackedGame, arranging: Arranging, queues: Queues, until: int) -> int:
    """Search until `until` nodes are spent. After WON, node `used` is the goal."""
    nodes, _, outlines, puzzle = arranging
    while puzzle.nodes < until:
        if puzzle.used + _MOST_CHILDREN >= len(nodes):
            return FULL
        if not queues.state.waiting[0]:
            return EXHAUSTED
        first = puzzle.used
        if _add_children(game, arranging, pop(queues, 0)[0]):
            return WON
        for node in range(first, puzzle.used):
            _survey(puzzle, nodes[node].places)
            estimate = _estimate(puzzle, outlines[0], nodes[node].places)
            push(queues, 0, PRIORITY_STEP * estimate, node, 0)
        puzzle.nodes += 1 + puzzle.used - first
    return PAUSED
