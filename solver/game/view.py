"""What a person at the table can see. A face-down card is in it only if it has been seen."""

from collections import Counter
from typing import NamedTuple

from solver.game.cards import SUITS, UNKNOWN, Card, whole_run
from solver.game.deck import removed_runs, unseen_cards
from solver.game.games import GAMES
from solver.game.moves import Line
from solver.game.position import Position, as_shown, deals_left
from solver.game.rules import Rules
from solver.game.table import Finished, Table


class View(NamedTuple):
    """Each column's face-up cards and its number of face-down ones."""

    face_up: tuple[tuple[Card, ...], ...]
    hidden: tuple[int, ...]
    deals_left: int
    finished: tuple[str, ...]  # the suits of the runs that have left
    rules: Rules
    game: str
    remembered: tuple[tuple[Card, ...], ...] = ()  # the face-down cards, or "??", after an undo

    @property
    def is_named(self) -> bool:
        """Whether every face-up card is known."""
        return not any(UNKNOWN in column for column in self.face_up)

    @property
    def is_open(self) -> bool:
        """Whether every card is face up and known."""
        return not self.deals_left and not any(self.hidden) and self.is_named

    def unseen(self) -> list[Card]:
        """The cards that lie face down or in the stock, which anyone can work out, sorted."""
        runs = Counter(GAMES[self.game].runs(self.rules.suits))
        runs.subtract(self.finished)
        cards = Counter(card for suit in runs.elements() for card in whole_run(suit))
        cards.subtract(card for column in self.face_up for card in column)
        return sorted(cards.elements())

    def with_cards(self, unseen: list[Card]) -> Position:
        """A position that looks like this, with `unseen` face down and then in the stock."""
        cards = iter(unseen)
        columns = tuple(
            (*(next(cards) for _ in range(hidden)), *face_up)
            for hidden, face_up in zip(self.hidden, self.face_up, strict=True)
        )
        return Position(columns, self.hidden, tuple(cards), self.rules, self.game)

    def after(self, moves: Line) -> "View":
        """After moves other than deals. A card that they turn is "??" unless it is remembered."""
        face_down = self.remembered or [(UNKNOWN,) * hidden for hidden in self.hidden]
        table = Table(map(tuple.__add__, face_down, self.face_up), self.hidden, (), self.rules)
        table.play_line(moves)
        pairs = list(zip(table.columns, table.hidden, strict=True))
        finished = (event.suit for event in table.events if isinstance(event, Finished))
        return self._replace(
            face_up=tuple(tuple(column[hidden:]) for column, hidden in pairs),
            hidden=tuple(table.hidden),
            finished=tuple(sorted((*self.finished, *finished), key=SUITS.index)),
            remembered=self.remembered and tuple(tuple(c[:hidden]) for c, hidden in pairs),
        )


class Glimpse(NamedTuple):
    """The columns as seen in the player's own suits, perhaps wrongly. For each face-up card it has
    the cost of every name: the logarithm of how much likelier the likeliest name is."""

    face_up: tuple[tuple[dict[Card, float], ...], ...]
    hidden: tuple[int, ...]
    is_exact: bool


def glimpse_of(position: Position) -> Glimpse:
    pairs = zip(as_shown(position).columns, position.hidden, strict=True)
    face_up = tuple(tuple({card: 0.0} for card in column[hidden:]) for column, hidden in pairs)
    return Glimpse(face_up, tuple(position.hidden), is_exact=True)


def view_of(position: Position) -> View:
    """Of a settled position."""
    pairs = zip(position.columns, position.hidden, strict=True)
    face_up = tuple([column[hidden:] for column, hidden in pairs])
    # A suit has as many kings in play as runs, so this tells no more than the finished runs do.
    finished = tuple(sorted(removed_runs(position), key=SUITS.index))
    return View(
        face_up, position.hidden, deals_left(position), finished, position.rules, position.game
    )


def recalled_view(position: Position) -> View:
    """Of a player's own position, in which each card that they have not seen is "??"."""
    pairs = list(zip(position.columns, position.hidden, strict=True))
    face_up, face_down = tuple(c[n:] for c, n in pairs), tuple(c[:n] for c, n in pairs)
    finished = tuple(sorted(removed_runs(position, unseen_cards(position)), key=SUITS.index))
    facts = position.hidden, deals_left(position), finished, position.rules, position.game
    return View(face_up, *facts, face_down)
