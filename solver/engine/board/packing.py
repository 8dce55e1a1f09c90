"""Between the referee's positions and moves and the engine's arrays."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Annotated, TypeAlias

import numpy as np

from solver.engine.board.columns import (
    AUTOMATIC,
    COLUMN,
    EMPTY,
    FACE_DOWN,
    GAME,
    KING,
    MANUAL,
    NO_CARD,
    ONE_CARD,
    OWN_COLUMN,
    Space,
    forget_columns,
    length_of,
    reindex,
    settled,
    stacked,
)
from solver.engine.board.moves import (
    DEAL,
    DEALS_LEFT,
    OFF_TABLE,
    ROW_WORDS,
    Row,
    count_of,
    move_of,
    source_of,
    target_of,
)
from solver.engine.runtime.bits import wipe
from solver.engine.runtime.kernel import Array, Struct, entry, struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.sizes import MAX_CARDS, MAX_DEALS, MAX_WIDTH
from solver.game.cards import RANK, SUITS, Card, face
from solver.game.errors import InputError, plural
from solver.game.games import GAMES
from solver.game.goal import WIN, Goal, cards_in_play
from solver.game.moves import Deal, Move, Remove, Shift
from solver.game.position import Position, cards_of, deals_left

CARD_CODES = {card: SUITS.index(card[1]) << 4 | rank for card, rank in RANK.items()}
CARD_NAMES = np.empty(64, object)  # by code
CARD_NAMES[list(CARD_CODES.values())] = list(CARD_CODES)
_REMOVALS = {"automatic": AUTOMATIC, "manual": MANUAL, "own-column": OWN_COLUMN}
_FIRST_COLUMNS = 1 << 14

LISTING = np.dtype(
    [
        ("width", "i1"),
        ("removal", "i1"),
        ("strict", "i1"),
        ("decks", "i1"),
        ("deals_left", "i1"),
        ("kept", "i1"),  # cards that may still be in play when the goal is met
        ("heights", "i1", (MAX_WIDTH,)),
        ("hidden", "i1", (MAX_WIDTH,)),
        ("cards", "u1", (128,)),  # column by column, then the stock, then zeros
    ]
)
Listing: TypeAlias = Annotated[Struct, LISTING]


def listing_of(position: Position, goal: Goal = WIN) -> Struct:
    """A position, its rules and its goal as one struct."""
    rules, columns = position.rules, position.columns
    cards = cards_in_play(position)
    if not 0 < len(columns) <= MAX_WIDTH or cards > MAX_CARDS or deals_left(position) > MAX_DEALS:
        most = f"{MAX_WIDTH} columns, {MAX_CARDS} cards and {MAX_DEALS} deals"
        raise InputError(f"the engine holds at most {most}")
    options = _REMOVALS[rules.removal], rules.dealing == "strict", GAMES[position.game].decks
    fields = bytearray((len(columns), *options, deals_left(position), goal.cards_kept(position)))
    fields += bytes(map(len, columns)).ljust(MAX_WIDTH, b"\0")
    fields += bytes(position.hidden).ljust(MAX_WIDTH, b"\0")
    fields.extend(map(CARD_CODES.__getitem__, cards_of(position)))
    return np.frombuffer(fields.ljust(LISTING.itemsize, b"\0"), LISTING)[0]


class Packed:
    """A position as arrays, from which each search makes a space of its own."""

    def __init__(self, position: Position, goal: Goal = WIN, listing: Listing = None) -> None:
        self.position, self.goal = position, goal
        self.deals_left = deals_left(position)
        self.listing = listing_of(position, goal) if listing is None else listing

    def open(self, memory: Memory) -> tuple[Space, Array]:
        """A fresh space, and the position's row in it."""
        space, row = new_space(memory), np.empty(ROW_WORDS, np.uint32)
        unpack(self.listing, space, row)
        return space, row

    def check_copies(self) -> None:
        """The relaxed game has a slot for each copy in the pack, and would lose any other card."""
        suits = self.position.rules.suits
        runs = GAMES[self.position.game].runs(suits)
        for card, copies in Counter(cards_of(self.position)).items():
            if copies > runs.count(card[1]):
                raise InputError(
                    f"found {copies} of {face(card)}, but a pack in "
                    f"{plural(suits, 'suit')} has {runs.count(card[1])}"
                )


def new_space(memory: Memory, size: int = _FIRST_COLUMNS) -> Space:
    """One to `unpack` into."""
    columns = memory.empty("columns", size, COLUMN)
    columns[:1].view(np.uint8).fill(0)
    return Space(columns, memory.empty("slots", 2 * size, np.dtype("u4")), struct(GAME))


def widened(space: Space, memory: Memory) -> Space:
    """The same space with room for twice as many columns."""
    size = 2 * len(space.columns)
    space = space._replace(
        columns=memory.extended("columns", space.columns, size),
        slots=memory.zeros("slots", 2 * size, space.slots.dtype),
    )
    reindex(space)
    return space


@entry
def unpack(listing: Listing, space: Space, row: Row) -> None:
    """Make a space that of a position, whatever it held before, and write the position's row."""
    game, card = space.game, 0
    game.width, game.removal = listing.width, listing.removal
    game.strict, game.decks, game.kept = listing.strict, listing.decks, listing.kept
    forget_columns(space)
    wipe(row)
    for index in range(game.width):
        column = EMPTY
        for height in range(listing.heights[index]):
            face_down = FACE_DOWN * (height < listing.hidden[index])
            column = stacked(space, column, listing.cards[card] + ONE_CARD + face_down)
            card += 1
        row[index] = settled(space, column)
    row[DEALS_LEFT] = listing.deals_left
    for left in range(listing.deals_left, 0, -1):
        for index in range(game.width):
            game.stock[left, index], card = listing.cards[card] or NO_CARD, card + 1
    for left in range(1, listing.deals_left + 1):
        game.in_stock[left] = game.in_stock[left - 1]
        for index in range(game.width):
            game.in_stock[left] += game.stock[left, index] != NO_CARD


def cards_in(space: Space, column: int) -> tuple[tuple[Card, ...], int]:
    """A column's cards, and how many of them are face down."""
    if column == EMPTY:
        return (), 0
    run, beneath = (int(space.columns[column][name]) for name in ("run", "beneath"))
    cards, hidden = cards_in(space, beneath)
    own = (CARD_NAMES[(run & 63) - i] for i in range(length_of(run)))
    return (*cards, *own), hidden + (run >= FACE_DOWN)


def position_at(start: Position, space: Space, row: Array) -> Position:
    """That of a row with no stock, in a space made from `start`."""
    columns, hidden = zip(*(cards_in(space, c) for c in row[: len(start.columns)]), strict=True)
    return Position(columns, hidden, (), start.rules, start.game)


def encode_line(moves: Iterable[Move]) -> Array:
    return np.array(list(map(_code_of, moves)), np.uint16)


def decode_line(codes: Array) -> tuple[Move, ...]:
    return tuple(map(_decoded, codes.tolist()))


def _code_of(move: Move) -> int:
    if isinstance(move, Shift):
        return move_of(move.source - 1, move.target - 1, move.count)
    return move_of(move.column - 1, OFF_TABLE, KING) if isinstance(move, Remove) else DEAL


@cache
def _decoded(code: int) -> Move:
    if code == DEAL:
        return Deal()
    source, target = source_of(code) + 1, target_of(code)
    return Remove(source) if target == OFF_TABLE else Shift(source, target + 1, count_of(code))
