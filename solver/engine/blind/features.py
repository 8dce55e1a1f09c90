"""What the blind player's network is told about a column, the unseen cards and the game.

A *feature* is a row of one of the tables below. The *ranked* tables know nothing of suits, and
the *suited* ones add to the lanes of one suit. A *stack* is a sequence that descends by rank,
whatever its suits: 9♠ 8♥ 7♥ is one stack of two runs.
"""

from itertools import accumulate
from math import prod

from solver.engine.board.columns import EMPTY, FACE_DOWN, MYSTERY, Space, suit_of
from solver.engine.runtime.bits import wide
from solver.engine.runtime.kernel import Array, kernel
from solver.engine.runtime.sizes import MAX_DEALS
from solver.engine.score.features import RANKS
from solver.game.games import GAMES
from solver.game.rules import Rules

DEPTHS, _FOOTINGS = 10, 8
# Each table is indexed by a rank, a second rank and a context. It need not use both ranks.
RANKED_TABLES = (
    (RANKS, 1, _FOOTINGS * DEPTHS),  # a run's high card; what it lies on, and what lies on it
    (RANKS, 1, DEPTHS),  # its last card; what lies on it
    (RANKS, RANKS, 3),  # both; the stacks on it
    (RANKS, RANKS, 2),  # a stack's high card and the card beneath; whether the stack is the last
    (RANKS, 1, 8),  # that high card; likewise, and whether it buries a parent or a child
    (1, 1, 7 * 7),  # a column's hidden cards and stacks
    (1, 1, 2 * 5 * 7),  # whether it has hidden cards; its stacks, and its further runs
    (RANKS, 1, 1),  # an unseen card
)
_HEAD, _LAST, _SPAN, _JOINT, _BURIAL, _HEIGHT, _LINKS, _UNSEEN, RANKED = (
    0,
    *accumulate(map(prod, RANKED_TABLES)),
)
# The suited table is indexed by a suit, a run of that suit, and its place: last, beneath no, one,
# two or more other stacks, or unseen.
SPANS = [(head, last) for head in range(1, RANKS) for last in range(1, head + 1)]
PLACES = 6
_SPANS = len(SPANS)
FEATURES = RANKED + 4 * _SPANS * PLACES
MOST_FEATURES = 6 * 104 + 2 * 10

_STAGES = MAX_DEALS + 1
_TURNING, _SUITS, _DECKS, _REMOVAL, _DEALING, CIRCUMSTANCES = (
    0,
    *accumulate(_STAGES * size for size in (2, 3, 2 * 2, 3, 2 * 2)),
)


@kernel
def _depth(runs: int, stacks: int) -> int:
    """What lies on a run: so many others, in so many stacks besides its own."""
    if stacks == 0:
        return min(runs, 3)
    return 3 + min(runs, 3) if stacks == 1 else 5 + min(stacks, 4)


@kernel
def _footing(stacks_beneath: int, hidden: int) -> int:
    """What a stack lies on. Footing 0 is that of a run within a stack."""
    if stacks_beneath == 0:
        return 1 + min(hidden, 3)
    return 5 + (hidden > 0) if stacks_beneath == 1 else 7


@kernel
def _suited(suit: int, head: int, last: int, place: int) -> int:
    return RANKED + (suit * _SPANS + head * (head - 1) // 2 + last - 1) * PLACES + place


@kernel
def _hidden_part(space: Space, column: int) -> int:
    top = space.columns[column]
    while column != EMPTY and top.run < FACE_DOWN and top.head != MYSTERY:
        column, top = top.beneath, space.columns[top.beneath]
    return column


@kernel
def column_features(space: Space, column: int, found: Array, count: int) -> int:
    """Add a column's features to the first `count` of `found`, and return their new number.

    A card that a plan has turned still counts as hidden.
    """
    top, base = space.columns[column], space.columns[_hidden_part(space, column)]
    hidden, runs = wide(base.cards), top.runs - base.runs
    stacks, passed = top.breaks - base.breaks + (hidden == 0 and column != EMPTY), 0
    found[count] = _HEIGHT + min(hidden, 6) * 7 + min(stacks, 6)
    found[count + 1] = _LINKS + ((hidden > 0) * 5 + min(stacks, 4)) * 7 + min(runs - stacks, 6)
    count += 2
    for above in range(runs):
        below, head, last = space.columns[top.beneath], wide(top.head), wide(top.last)
        depth, beneath = _depth(above, passed), stacks - passed - 1
        footing = _footing(beneath, hidden) * top.stuck
        found[count] = _HEAD + (head * _FOOTINGS + footing) * DEPTHS + depth
        found[count + 1] = _LAST + last * DEPTHS + depth
        found[count + 2] = _SPAN + (head * RANKS + last) * 3 + min(passed, 2)
        found[count + 3] = _suited(suit_of(top.run), head, last, min(passed + (above > 0), 4))
        count += 4
        if top.stuck and beneath:
            buried = 2 * (below.ranks >> head + 1 & 1) + (below.ranks >> head - 1 & 1)
            found[count] = _JOINT + (head * RANKS + below.last) * 2 + (passed > 0)
            found[count + 1] = _BURIAL + head * 8 + 2 * buried + (passed > 0)
            count += 2
        top, passed = below, passed + top.stuck
    return count


@kernel
def unseen_features(copies: Array, found: Array) -> int:
    """Write those of the cards that are out of sight to `found`, and return their number."""
    count = 0
    for card in range(len(copies)):
        for _ in range(copies[card]):
            found[count] = _UNSEEN + (card & 15)
            found[count + 1] = _suited(suit_of(card), card & 15, card & 15, PLACES - 1)
            count += 2
    return count


def circumstances(game: str, rules: Rules, deals_left: int, turning: bool) -> list[int]:
    """Those of a plan that ends by `turning` cards, or else with a deal."""
    kinds = (
        (_TURNING, turning),
        (_SUITS, min(rules.suits, 3) - 1),
        (_DECKS, 2 * (GAMES[game].decks - 1) + turning),
        (_REMOVAL, ("automatic", "manual", "own-column").index(rules.removal)),
        (_DEALING, 2 * (rules.dealing == "strict") + turning),
    )
    return [table + kind * _STAGES + deals_left for table, kind in kinds]
