"""A position: an unchanging value that holds the cards and the rules."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

from solver.game.cards import RANK, SUITS, UNKNOWN, Card, shown_as
from solver.game.errors import InputError, quoted
from solver.game.games import GAMES, usual_game
from solver.game.moves import Move
from solver.game.rules import Rules
from solver.game.table import Finished, Table

_LISTS = (tuple, list)
_CARDS = {*RANK, UNKNOWN}


@dataclass(frozen=True)
class Position:
    """Columns run from the covered card to the playable one, and `hidden` counts the face-down
    cards of each. The stock is in dealing order."""

    columns: tuple[tuple[Card, ...], ...]
    hidden: tuple[int, ...]
    stock: tuple[Card, ...] = ()
    rules: Rules = field(default_factory=Rules)
    game: str = ""
    """Left out, it is the usual game of that many columns: Spider for ten."""
    removed: tuple[str, ...] | None = field(default=None, repr=False)
    """The suits of the runs that have left. Only "??" cards can leave those open."""
    shown_suits: str = field(default=SUITS, compare=False, repr=False)
    """The suits that the player sees in place of ♠ ♥ ♦ ♣. They change only what is printed."""

    def __post_init__(self) -> None:
        if self.game == "" and _is_list(self.columns) and _is_list(self.stock):
            object.__setattr__(self, "game", usual_game(len(self.columns), len(self.stock)))

    def __eq__(self, other: object) -> bool:
        """`removed` counts where both say it. One that leaves it out has cards that settle it."""
        if not isinstance(other, Position):
            return NotImplemented
        both_say = self.removed is not None and other.removed is not None
        if both_say and sorted(self.removed or ()) != sorted(other.removed or ()):
            return False
        return self._essence == other._essence

    def __hash__(self) -> int:
        return hash(self._essence)

    @property
    def _essence(self) -> tuple[object, ...]:
        return self.columns, self.hidden, self.stock, self.rules, self.game

    @property
    def won(self) -> bool:
        return not self.stock and not any(self.columns)

    def legal_moves(self) -> list[Move]:
        return list(lay_out(self).legal_moves())

    def play(self, *moves: Move) -> Self:
        """The position after these moves. Raises `IllegalMoveError` at the first bad one."""
        table = lay_out(self)
        table.play_line(moves)
        return self._after(table)

    def _after(self, table: Table) -> Self:
        """What stands on a table that was laid out from this position."""
        finished = (event.suit for event in table.events if isinstance(event, Finished))
        return replace(
            self,
            columns=tuple(map(tuple, table.columns)),
            hidden=tuple(table.hidden),
            stock=tuple(table.stock),
            removed=None if self.removed is None else (*self.removed, *finished),
        )


def lay_out(position: Position) -> Table:
    """The position on a table of its own, with cards turned and runs removed as the rules say."""
    check_form(position)
    cards = position.columns, position.hidden, position.stock
    return Table(*cards, position.rules, position.shown_suits)


def check_form(position: Position) -> None:
    """Raises unless each field is of its type. `deck` checks that they make a game."""
    if not isinstance(position, Position):
        raise InputError(f"not a position: {quoted(position)}")
    if not isinstance(position.rules, Rules):
        raise InputError(f"rules must be such as Rules(suits=2), not {quoted(position.rules)}")
    columns, hidden, shown = position.columns, position.hidden, position.shown_suits
    if not _is_list(columns) or not all(map(_is_list, (*columns, hidden, position.stock))):
        raise InputError("the columns, each column, hidden and the stock must be tuples or lists")
    if not isinstance(position.game, str) or position.game not in GAMES:
        raise InputError(f"game must be one of {', '.join(GAMES)}, not {quoted(position.game)}")
    if not isinstance(shown, str) or len(shown) != len(SUITS) or shown.strip(SUITS):
        raise InputError(f"shown_suits must be four of the letters {SUITS}, not {quoted(shown)}")
    if len(hidden) != len(columns):
        raise InputError(f"hidden has {len(hidden)} counts for {len(columns)} columns")
    for number, (column, down) in enumerate(zip(columns, hidden, strict=True), 1):
        if type(down) is not int:
            raise InputError(f"hidden must hold whole numbers, not {quoted(down)}")
        if not 0 <= down <= len(column):
            raise InputError(
                f"column {number} has {len(column)} cards, so {quoted(down)} cannot be face down"
            )
    with suppress(TypeError):  # from a card that cannot be hashed
        if _CARDS.issuperset(cards_of(position)):
            return
    stray = next(c for c in cards_of(position) if not isinstance(c, str) or c not in _CARDS)
    raise InputError(f"{quoted(stray)} is not a card")


def cards_of(position: Position) -> Iterator[Card]:
    return chain(*position.columns, position.stock)


def has_unknown(position: Position) -> bool:
    return UNKNOWN in cards_of(position)


def deals_left(position: Position | Table) -> int:
    """The last deal may be too short to reach every column."""
    return -(-len(position.stock) // len(position.columns))


def as_shown(position: Position) -> Position:
    """In the player's own suits: for drawing, since they need not be those of its pack."""
    *columns, stock = (
        tuple(shown_as(card, position.shown_suits) for card in pile)
        for pile in (*position.columns, position.stock)
    )
    return replace(position, columns=tuple(columns), stock=stock, shown_suits=SUITS)


def along(position: Position, moves: Iterable[Move]) -> Iterator[Position]:
    """Every position of a line, the first and the last included."""
    table = lay_out(position)
    yield position._after(table)
    for move in moves:
        table.play(move)
        yield position._after(table)


def _is_list(value: object) -> bool:
    return isinstance(value, _LISTS)
