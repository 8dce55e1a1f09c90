"""What every reader of a user's file returns, and the checks that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from solver.formats.card_names import suit_named
from solver.formats.suits import in_usual_suits
from solver.game.cards import RANK, RUN_LENGTH, UNKNOWN, Card
from solver.game.deck import Locator, check_shape, removed_runs, unseen_cards
from solver.game.doubts import Draft, Spot
from solver.game.errors import IllegalMoveError, InputError
from solver.game.games import GAMES, SIMPLE_SIMON, game_named, usual_game
from solver.game.goal import WIN, Goal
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
    removed: str | None = None  # the suits of the runs that have left, such as "SH"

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
    goal: Goal = WIN  # that the verdict is for
    why: str | None = None
    covered: tuple[int, ...] = ()
    seed: int | None = None
    numbering: str | None = None
    title: str | None = None
    assumptions: tuple[str, ...] = ()  # on which the reading rests, for the user to check
    draft: Draft | None = None  # of a picture: the table as it was read, with its doubts
    rivals: tuple[Position, ...] | None = ()  # the other tables that those allow, if they are few

    @property
    def doubtful(self) -> tuple[Spot, ...]:
        return self.draft.doubtful if self.draft else ()

    @property
    def current(self) -> Position:
        """Where the player stands. Moves are the game so far, unless they come with a verdict."""
        if self.played or self.verdict or not self.moves:
            return self.position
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
    stock: Sequence[Card] | None,
    stated: Settings,
    flags: Settings,
    removed: Sequence[str] | None = None,
    locate: Locator | None = None,
) -> Loaded:
    """Check cards from a file. Flags override the rules it states; the cards give the suits.
    With `stock` None the file says nothing of it."""
    game, notes = game_of(stated, flags), list[str]()
    removed = removed if flags.removed is None else suits_named(flags.removed, "--removed")
    if stock is None and (stock := _implied_stock(columns, game)):
        notes.append(f"the stock has {len(stock)} cards, as those on the table imply")
    rules = flags.applied_to(stated.applied_to(Rules()))
    if not game and not stock and not any(hidden) and _is_one_deck(columns, removed or (), rules):
        game = SIMPLE_SIMON
        notes.append("this is Simple Simon, since it has one deck; or name the game")
    position = Position(
        tuple(map(tuple, columns)),
        (0,) * len(columns) if flags.face_up else tuple(hidden),
        tuple(stock or ()),
        rules,
        game,
        None if removed is None else tuple(removed),
    )
    check_shape(position)
    position, assumptions = in_usual_suits(position, flags.suits or stated.suits)
    unseen = tuple(unseen_cards(position, locate))
    if unseen:
        position = replace(position, removed=tuple(removed_runs(position, unseen)))
    return Loaded(
        position if unseen else position.play(), unseen, assumptions=(*notes, *assumptions)
    )


def suits_named(text: str, where: str) -> list[str]:
    """From such as "S H", "sh" or "spades, hearts"."""
    words = str(text).replace(",", " ").split()
    names = chain.from_iterable(word if len(word) < 5 else [word] for word in words)
    return [suit_named(name, where) for name in names]


def stock_for(on_table: int, width: int, game: str) -> int:
    """The size of stock that makes whole runs with so many cards, or 0. At most one does."""
    rows = [GAMES[game]] if game else [row for row in GAMES.values() if row.width == width]
    fitting = (
        size
        for row in rows
        for size in row.stock_sizes
        if (on_table + size) % RUN_LENGTH == 0 and on_table + size <= row.decks * len(RANK)
    )
    return next(fitting, 0)


def _implied_stock(columns: Sequence[Sequence[Card]], game: str) -> list[Card]:
    """Only where other cards are unseen or nothing has moved: elsewhere a card was left out."""
    size = stock_for(sum(map(len, columns)), len(columns), game)
    heights = GAMES[game or usual_game(len(columns), size)].heights
    is_fresh = sorted(map(len, columns)) == sorted(heights)
    return [UNKNOWN] * size if is_fresh or UNKNOWN in chain(*columns) else []


def _is_one_deck(columns: Sequence[Sequence[Card]], removed: Sequence[str], rules: Rules) -> bool:
    cards = {*chain(*columns)} - {UNKNOWN}
    is_whole = len(cards) == sum(map(len, columns)) == len(RANK) - RUN_LENGTH * len(removed)
    return is_whole and len(columns) == GAMES[SIMPLE_SIMON].width and rules.suits == 4
