"""What every reader of a user's file returns, and the checks that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.formats.suits import in_usual_suits
from solver.game.cards import Card
from solver.game.deck import Locator, check_shape, removed_runs, unseen_cards
from solver.game.errors import IllegalMoveError, InputError
from solver.game.games import GAMES, game_named
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import Verdict
from solver.game.rules import Rules, overridden


class Settings(NamedTuple):
    """What a file states of its game, or what the user's flags do. None leaves a thing open."""

    suits: int | None = None
    removal: str | None = None
    dealing: str | None = None
    game: str | None = None
    face_up: bool = False

    def applied_to(self, rules: Rules) -> Rules:
        return overridden(rules, self.suits, self.removal, self.dealing)


@dataclass(frozen=True)
class Loaded:
    """A checked position, and whatever else its file told."""

    position: Position
    unseen: tuple[Card, ...] = ()  # what the position's "??" stand for, in no order
    start: Position | None = None  # where `moves` begin, if the file has any
    moves: Line = ()
    played: bool = False  # whether `position` is the table after the moves, as in a save
    verdict: Verdict | None = None
    why: str | None = None
    covered: tuple[int, ...] = ()
    seed: int | None = None
    numbering: str | None = None
    title: str | None = None
    assumptions: tuple[str, ...] = ()  # on which the reading rests, for the user to check

    @property
    def current(self) -> Position:
        """Where the player stands. Moves are the game so far, unless they come with a verdict."""
        if self.played or self.verdict or not self.moves:
            return self.position
        if self.unseen:
            raise InputError("moves cannot be played on a table with unknown cards")
        try:
            return self.position.play(*self.moves)
        except IllegalMoveError as error:
            raise InputError(str(error)) from None


def game_of(stated: Settings, flags: Settings) -> str:
    """The game that the file or else the user names, or "" if neither does."""
    own, asked = (None if s.game is None else game_named(s.game) for s in (stated, flags))
    if own and asked and own != asked:
        raise InputError(f"it holds {GAMES[own].title}, not {GAMES[asked].title}")
    return own or asked or ""


def assemble(
    columns: Sequence[Sequence[Card]],
    hidden: Sequence[int],
    stock: Sequence[Card],
    stated: Settings,
    flags: Settings,
    removed: Sequence[str] | None = None,
    locate: Locator | None = None,
) -> Loaded:
    """Check cards from a file. Flags override the rules it states; the cards give the suits."""
    position = Position(
        tuple(map(tuple, columns)),
        (0,) * len(columns) if flags.face_up else tuple(hidden),
        tuple(stock),
        flags.applied_to(stated.applied_to(Rules())),
        game_of(stated, flags),
        None if removed is None else tuple(removed),
    )
    check_shape(position)
    position, assumptions = in_usual_suits(position, flags.suits or stated.suits)
    unseen = tuple(unseen_cards(position, locate))
    if unseen:
        position = replace(position, removed=tuple(removed_runs(position, unseen)))
    return Loaded(position if unseen else position.play(), unseen, assumptions=assumptions)
