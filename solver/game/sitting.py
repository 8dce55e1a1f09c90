"""A game in a player's own app, as far as the coach knows it."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Literal, Self, TypeAlias

from solver.game.answers import Answer, optional
from solver.game.cards import RUN_LENGTH, SUITS, UNKNOWN, Card, face, shown_as, whole_run
from solver.game.deck import unseen_cards
from solver.game.doubts import Draft, Spot, number_at
from solver.game.errors import IllegalMoveError, InputError, in_words, plural, quoted
from solver.game.games import GAMES
from solver.game.goal import WIN, Goal
from solver.game.moves import Deal, Line, Move
from solver.game.places import Places, places_along, with_card
from solver.game.position import Position, cards_of, lay_out
from solver.game.result import UNDECIDED, Verdict

# How far the app takes moves back: all the way, not at all, or as Windows XP does. That is as far
# as the last deal or finished run, and it remembers only so many moves.
Undo: TypeAlias = bool | Literal["to-deal"]
_REMEMBERED_MOVES = 150
_FEW_PLACES = 3  # more are not listed unless they are in sight


def checked_undo(undo: object) -> Undo:
    if not isinstance(undo, bool) and undo != "to-deal":
        raise InputError(f'undo must be true, false or "to-deal", not {quoted(undo)}')
    return undo if isinstance(undo, bool) else "to-deal"


@dataclass(frozen=True)
class Advice(Answer):
    """Take back `undo` moves, of which a deal is one, and then play `moves`. Only the last of
    those can show a new card. With neither, the goal is met, lost or given up."""

    undo: int = 0
    moves: Line = ()
    verdict: Verdict = UNDECIDED
    """`winnable`: these moves meet the goal for certain. `unwinnable`: no undoing can meet it."""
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
    held: Line = ()  # moves made after `played`, which the cards as now named would not allow
    furthest: int = 0  # the most moves that `played` has had since the deal was last restarted
    is_from_blank: bool = False  # whether the player named the cards of a fresh deal
    is_undo_assumed: bool = False  # whether the player has yet to say what the app can undo
    draft: Draft | None = None
    doubtful: tuple[int, ...] = ()  # the numbers of the cards that a picture left in doubt
    is_deal_unchecked: bool = False  # whether its cards were just named, and are to be shown whole
    goal: Goal = WIN  # which counts from `start`

    @cached_property
    def table(self) -> Position:
        return self.start.play(*self.played)

    @cached_property
    def is_done(self) -> bool:
        """Whether the moves played meet the goal."""
        return self.table.won if self.goal == WIN else self.goal.is_met_by(self.start, self.played)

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
    def just_dealt(self) -> list[int]:
        """The numbers of the last move's cards if that was a deal, or of an opening's."""
        if not self.played:
            return self.places.face_up() if self.is_from_blank else []
        if self.played[-1] != Deal():
            return []
        *_, before = places_along(self.start, self.played[:-1])
        return before.carried(Deal())

    @property
    def may_have_left(self) -> list[int]:
        """Of those asked for, the dealt cards that finished a run if they are its ace."""
        if self.start.rules.removal != "automatic":
            return []
        piles = zip(self.places.columns, self.table.columns, self.table.hidden, strict=True)
        return [
            numbers[-1]
            for numbers, cards, hidden in piles
            if len(cards) - hidden >= RUN_LENGTH
            and list(cards[-RUN_LENGTH:]) == [*whole_run(suit := cards[-2][1])[:-1], UNKNOWN]
            and self._spare["A" + suit] > 0
        ]

    @property
    def conflicts(self) -> list[int]:
        """The numbers of the cards that have been named more often than the pack has them."""
        return [n for n, card in enumerate(self.cards) if card != UNKNOWN and self._spare[card] < 0]

    @property
    def is_blank(self) -> bool:
        return set(self.cards) == {UNKNOWN}

    @property
    def is_from_opening(self) -> bool:
        """Moves can give back an opening's heights, but they turn no card face down again."""
        game, start = GAMES[self.start.game], self.start
        heights = list(map(len, start.columns))
        is_unturned = game.face_down and list(start.hidden) == [height - 1 for height in heights]
        is_whole = sorted(heights) == sorted(game.heights) and len(start.stock) == game.stock
        return is_whole and (is_unturned or self.is_from_blank)

    @property
    def undoable(self) -> int:
        """How many moves the app can take back one by one."""
        if self.undo != "to-deal":
            return len(self.played) * bool(self.undo)
        table, floor = lay_out(self.start), max(self.furthest, len(self.played)) - _REMEMBERED_MOVES
        for count, move in enumerate(self.played, 1):
            before = sum(map(len, table.columns)), len(table.stock)
            table.play(move)
            if before != (sum(map(len, table.columns)), len(table.stock)):
                floor = max(floor, count)
        return max(0, len(self.played) - max(0, floor))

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
        return self.moved(kept, advice.moves[:made], rest)

    def with_move(self, move: Move) -> Self:
        """After a move of the player's own."""
        if self.asked:
            raise InputError(f"first name the card {self.places.place_of(self.asked[0])}")
        lay_out(self.table).play(move)
        if self.advice and not self.advice.undo and self.advice.moves[:1] == (move,):
            return self.followed(1)
        return self.moved(len(self.played), (move,))

    def undone(self, count: int) -> Self:
        """After the player's undoing. The moves that are held were the last that they made."""
        made = len(self.played) + len(self.held)
        if not 0 <= count <= made:
            raise InputError(f"the coach knows of {plural(made, 'move')}, not {count}")
        if count <= len(self.held):
            return replace(self, held=self.held[: len(self.held) - count])
        return self.taken_back(count - len(self.held))

    def taken_back(self, count: int) -> Self:
        """So many of those `played`. Advice to undo more than this still holds."""
        advice, rest = self.advice, None
        if advice and count < advice.undo:
            rest = replace(advice, undo=advice.undo - count)
        return self.moved(len(self.played) - count, (), rest)

    def moved(self, kept: int, moves: Line, advice: Advice | None = None) -> Self:
        """After going back to the first `kept` moves, and making these."""
        played = self.played[:kept] + moves
        furthest = max(self.furthest if kept else 0, len(played))
        after = replace(self, played=played, advice=advice, furthest=furthest)
        return replace(after, held=(), is_deal_unchecked=False)

    def named(self, cards: dict[int, Card]) -> Self:
        """With cards named or corrected, by number. Moves that they forbid are held."""
        start, moves = self.start, self.played + self.held
        for number, card in cards.items():
            start = with_card(start, number, card)
        table, legal = lay_out(start := start.play()), 0
        with suppress(IllegalMoveError):
            while legal < len(moves) and not any(c[-1:] == [UNKNOWN] for c in table.columns):
                table.play(moves[legal])
                legal += 1
        doubtful = tuple(number for number in self.doubtful if number not in cards)
        played, held = moves[:legal], moves[legal:]
        return replace(self, start=start, played=played, held=held, advice=None, doubtful=doubtful)

    def doubting(self, spots: Iterable[Spot]) -> Self:
        """With the cards at these spots of the start in doubt."""
        heights = [0, *map(len, self.start.columns)]
        cards = (
            spot for spot in spots if spot[0] < len(heights) and 0 < spot[1] <= heights[spot[0]]
        )
        return replace(self, doubtful=tuple(number_at(self.start, spot) for spot in cards))

    def deduced(self) -> Self:
        """With the cards that are asked for named, if only one kind of card is unseen."""
        if self.asked and not self.conflicts and len(unseen := set(unseen_cards(self.start))) == 1:
            return self.named({self.asked[0]: unseen.pop()}).deduced()
        return self

    def has_room_for(self, card: Card) -> bool:
        return self._spare[card] > 0

    def copies_of(self, card: Card) -> list[int]:
        return [number for number, other in enumerate(self.cards) if other == card != UNKNOWN]

    def copies_out_of_sight(self, card: Card) -> list[int]:
        """Those that lie face down or in the stock, where a player cannot check them."""
        seen = {*self.places.face_up(), *chain(*self.places.finished)}
        return [number for number in self.copies_of(card) if number not in seen]

    def copies_text(self, card: Card) -> str:
        """How many of a card the pack has, and where they have been named."""
        start = self.start
        runs = GAMES[start.game].runs(start.rules.suits).count(card[1])
        numbers, unseen = self.copies_of(card), self.copies_out_of_sight(card)
        unlisted = unseen if len(numbers) > _FEW_PLACES else []
        places = [self.places.place_of(n) for n in numbers if n not in unlisted]
        places += [f"{in_words(len(unlisted))} out of sight"] * bool(unlisted)
        places += ["in a finished run"] * (start.removed or ()).count(card[1])
        name = face(shown_as(card, start.shown_suits))
        return f"the pack has only {in_words(runs)} {name}: {' and '.join(places)}"

    @cached_property
    def _spare(self) -> Counter[Card]:
        """How many more of each card the pack has than have been named."""
        runs = Counter(GAMES[self.start.game].runs(self.start.rules.suits))
        runs.subtract(self.start.removed or ())
        spare = Counter(card for suit in runs.elements() for card in whole_run(suit))
        spare.subtract(self.cards)
        return spare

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
