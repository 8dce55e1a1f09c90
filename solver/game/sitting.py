"""A game in a player's own app, as far as the coach knows it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self, TypeAlias

from solver.game.answers import optional
from solver.game.cards import SUITS, UNKNOWN, Card, face, shown_as
from solver.game.deck import unseen_cards
from solver.game.errors import IllegalMoveError, InputError, in_words, plural, quoted
from solver.game.games import GAMES
from solver.game.moves import Deal, Line, Move
from solver.game.places import Places, places_along, with_card
from solver.game.position import Position, cards_of, lay_out
from solver.game.result import UNDECIDED, Verdict

# How far the app takes moves back: all the way, not at all, or as far as the last deal.
Undo: TypeAlias = bool | Literal["to-deal"]


def checked_undo(undo: object) -> Undo:
    if not isinstance(undo, bool) and undo != "to-deal":
        raise InputError(f'undo must be true, false or "to-deal", not {quoted(undo)}')
    return undo if isinstance(undo, bool) else "to-deal"


@dataclass(frozen=True)
class Advice:
    """Take back `undo` moves, of which a deal is one, and then play `moves`. Only the last of
    those can show a new card. With neither, the game is won, lost or given up."""

    undo: int = 0
    moves: Line = ()
    verdict: Verdict = UNDECIDED
    """`winnable`: these moves win for certain. `unwinnable`: no undoing can win this deal."""
    restart: bool = False
    """Whether the moves are taken back by restarting the deal."""
    why: str | None = optional()

    @property
    def steps(self) -> int:
        """All of the undoing is one step, and each move another."""
        return bool(self.undo) + len(self.moves)


@dataclass(frozen=True)
class Sitting:
    """`start` is where the coach joined, with every card seen since then in its place."""

    start: Position
    undo: Undo = True
    played: Line = ()
    advice: Advice | None = None  # what is left of it

    @cached_property
    def table(self) -> Position:
        return self.start.play(*self.played)

    @cached_property
    def places(self) -> Places:
        *_, last = places_along(self.start, self.played)
        return last

    @cached_property
    def cards(self) -> list[Card]:
        """By number."""
        return list(cards_of(self.start))

    @property
    def asked(self) -> list[int]:
        """The numbers of the cards that are face up and have not been named."""
        return [number for number in self.places.face_up() if self.cards[number] == UNKNOWN]

    @property
    def is_from_opening(self) -> bool:
        game = GAMES[self.start.game]
        heights = tuple(map(len, self.start.columns))
        return (heights, len(self.start.stock)) == (game.heights, game.stock)

    @property
    def undoable(self) -> int:
        """How many moves the app can take back one by one."""
        if self.undo == "to-deal" and Deal() in self.played:
            return self.played[::-1].index(Deal())
        return len(self.played) * bool(self.undo)

    def followed(self, steps: int | None = None) -> Self:
        """After so many steps of the advice, or all."""
        advice = self.advice or Advice()
        steps = advice.steps if steps is None else steps
        if not 0 <= steps <= advice.steps:
            raise InputError(f"the advice has {plural(advice.steps, 'step')}, not {steps}")
        if steps == 0:
            return self
        made, kept = steps - bool(advice.undo), len(self.played) - advice.undo
        rest = Advice(0, advice.moves[made:], advice.verdict) if steps < advice.steps else None
        return replace(self, played=self.played[:kept] + advice.moves[:made], advice=rest)

    def with_move(self, move: Move) -> Self:
        """After a move of the player's own."""
        if self.asked:
            raise InputError(f"first name the card {self.places.place_of(self.asked[0])}")
        lay_out(self.table).play(move)
        if self.advice and not self.advice.undo and self.advice.moves[:1] == (move,):
            return self.followed(1)
        return replace(self, played=(*self.played, move), advice=None)

    def taken_back(self, count: int) -> Self:
        if not 0 <= count <= len(self.played):
            raise InputError(f"the coach knows of {plural(len(self.played), 'move')}, not {count}")
        return replace(self, played=self.played[: len(self.played) - count], advice=None)

    def named(self, number: int, card: Card) -> Self:
        """With a card named or corrected. Moves that it makes illegal cannot have been played."""
        self._check_copies(number, card)
        start = with_card(self.start, number, card)
        unseen_cards(start)
        start = start.play()
        table, played = lay_out(start), 0
        try:
            for move in self.played:
                if any(column[-1:] == [UNKNOWN] for column in table.columns):
                    break
                table.play(move)
                played += 1
        except IllegalMoveError:
            pass
        return replace(self, start=start, played=self.played[:played], advice=None)

    def deduced(self) -> Self:
        """With the cards that are asked for named, if only one kind of card is unseen."""
        if self.asked and len(unseen := set(unseen_cards(self.start))) == 1:
            return self.named(self.asked[0], unseen.pop()).deduced()
        return self

    def _check_copies(self, number: int, card: Card) -> None:
        if card == UNKNOWN:
            return
        start = self.start
        runs = GAMES[start.game].runs(start.rules.suits).count(card[1])
        copies = [n for n, other in enumerate(self.cards) if other == card and n != number]
        places = [self.places.place_of(n) for n in copies]
        places += ["in a finished run"] * (start.removed or ()).count(card[1])
        if len(places) >= runs:
            raise InputError(
                f"the pack has only {in_words(runs)} {face(shown_as(card, start.shown_suits))}: "
                f"{' and '.join(places)}. If this card is right, correct the other first"
            )

    def in_own_suits(self, card: Card, replaced: int = -1) -> tuple[Self, Card]:
        """A card as the player's app shows it, in Cobweb's suits. With one or two suits, the
        app's are learned as they come up. The card of the number `replaced` does not count."""
        shown, suits = self.start.shown_suits, self.start.rules.suits
        if card == UNKNOWN:
            return self, card
        if len(card) == 1 and suits > 1:
            raise InputError(f"{card.replace('T', '10')} needs a suit, such as {card}S")
        pack = set(GAMES[self.start.game].runs(suits))
        met = {c[1] for n, c in enumerate(self.cards) if n != replaced}
        met.update(self.start.removed or ())
        fitting = [s for s in SUITS if s in pack and card[1:] in ("", shown[SUITS.index(s)])]
        fitting.sort(key=lambda suit: suit not in met)
        if suits <= 2:
            fitting += [suit for suit in SUITS if suit in pack - met]
        if not fitting:
            raise InputError(f"{face(card)} is not in this game of {plural(suits, 'suit')}")
        index = SUITS.index(fitting[0])
        shown = shown[:index] + (card[1:] or shown[index]) + shown[index + 1 :]
        return replace(self, start=replace(self.start, shown_suits=shown)), card[0] + fitting[0]
