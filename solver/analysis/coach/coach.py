"""The coach as a program uses it: it keeps a sitting, and saves it after every step."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from solver.analysis.coach.advising import LAST_SECONDS, advice_for
from solver.formats.card_names import FORMS, card_named
from solver.formats.files import FileName, as_path, blaming, decoded, read_bytes
from solver.formats.json import coach_file
from solver.game.cards import UNKNOWN, Card
from solver.game.deck import check_shape, removed_runs, unseen_cards
from solver.game.errors import InputError, quoted
from solver.game.games import GAMES, SPIDER, game_named
from solver.game.limits import limits_from
from solver.game.moves import Move
from solver.game.position import Position, check_form
from solver.game.rules import Rules
from solver.game.sitting import Advice, Sitting, Undo, checked_undo


class Coach:
    """Says how to win a game whose hidden cards are not known yet.

    `view` is a position with "??" for each card not seen, or the name of a game whose opening is
    still to be named. `undo` may also be "to-deal", for an app that cannot take a deal back. With
    a `file` every step is saved, and a game that is there goes on, unless `new`. `timeout` is the
    seconds of its last search before it gives up.
    """

    def __init__(
        self,
        view: Position | str | None = None,
        undo: Undo | None = None,
        *,
        file: FileName | None = None,
        new: bool = False,
        timeout: float = LAST_SECONDS,
    ) -> None:
        self._seconds = limits_from(timeout).seconds
        undo = None if undo is None else checked_undo(undo)
        self._file = None if file is None else as_path(file)
        self._saved = self._on_disk()
        given = None if view is None else _checked(blank(view) if isinstance(view, str) else view)
        if self._saved and self._file:
            with blaming(self._file):
                sitting, self._given = coach_file.read(self._saved)
        if new or not self._saved:
            self._given = given or blank(SPIDER)
            sitting = Sitting(self._given)
        elif given not in (None, self._given):
            raise InputError(
                f"{self._file} holds another game: give --new to replace it, or --save another name"
            )
        self._keep(sitting if undo is None else _with_undo(sitting, undo))

    @property
    def table(self) -> Position:
        """Where the player stands, with every card that has been seen."""
        return self.sitting.table

    @property
    def asked(self) -> list[str]:
        """The places of the cards that are face up and have not been named."""
        return [self.sitting.places.place_of(number) for number in self.sitting.asked]

    def advise(self) -> Advice:
        """The same advice is given until it has been followed."""
        if self.asked:
            raise InputError(f"first name the card {self.asked[0]}")
        advice = self.sitting.advice or advice_for(self.sitting, self._seconds)
        self._keep(replace(self.sitting, advice=advice))
        return advice

    def see(self, view: Position) -> None:
        """The table after the advice, a part of it, or one move of the player's own."""
        check_form(view)
        now = self.sitting
        steps = range(now.advice.steps if now.advice else 0, -1, -1)
        guesses = [*map(now.followed, steps)]
        if not now.asked:
            guesses += map(now.with_move, now.table.legal_moves())
        faults = []
        for guess in guesses:
            try:
                if sitting := _matched(guess, view):
                    return self._keep(sitting)
            except InputError as error:  # such as a third copy
                faults.append(error)
        other = InputError("this table is not what the advice leads to, nor one move from the last")
        raise [*faults, other][0]

    def follow(self, steps: int | None = None) -> None:
        """The player has followed the advice, or so many of its steps."""
        self._keep(self.sitting.followed(steps))

    def name(self, *cards: str) -> None:
        """The cards that turned up, from the left, once the advice has been followed. A card that
        can be only one is named by itself."""
        sitting = self.sitting.followed() if cards else self.sitting
        for text in cards:
            sitting, card = sitting.in_own_suits(_card(text))
            if not sitting.asked or card == UNKNOWN:
                raise InputError(f"no card has turned up that {quoted(text)} could be")
            sitting = sitting.named(sitting.asked[0], card)
        self._keep(sitting.deduced())

    def play(self, *moves: Move) -> None:
        """Moves of the player's own."""
        sitting = self.sitting
        for move in moves:
            sitting = sitting.with_move(move)
        self._keep(sitting)

    def take_back(self, moves: int = 1) -> None:
        """The player has undone so many moves."""
        self._keep(self.sitting.taken_back(moves))

    def correct(self, wrong: str, right: str, copy: int | None = None) -> int:
        """A card was misnamed. Where there are several, the error numbers each `copy`.

        Returns how many moves were dropped, since the true card would not have allowed them.
        """
        now, card = self.sitting, self.sitting.in_own_suits(_card(wrong))[1]
        numbers = [n for n, other in enumerate(now.cards) if other == card != UNKNOWN]
        if not numbers:
            raise InputError(f"{quoted(wrong)} has not been named")
        if copy not in range(1, len(numbers) + 1) and (copy is not None or len(numbers) > 1):
            listed = (f"{i} is {now.places.place_of(n)}" for i, n in enumerate(numbers, 1))
            raise InputError(f"add the number of the copy: {'; '.join(listed)}")
        return self.rename(numbers[(copy or 1) - 1], right)

    def rename(self, number: int, text: str) -> int:
        """As `correct`, for the card of this number."""
        before = self.sitting
        sitting, card = before.in_own_suits(_card(text), number)
        self._keep(sitting.named(number, card))
        return len(before.played) - len(self.sitting.played)

    def begin(self, view: Position, undo: Undo) -> None:
        """Replace the game with another."""
        self._keep(Sitting(_checked(view), undo))

    def _on_disk(self) -> str:
        return decoded(read_bytes(self._file)) if self._file and self._file.exists() else ""

    def _keep(self, sitting: Sitting) -> None:
        if self._file and (text := coach_file.text_of(sitting, self._given)) != self._saved:
            if self._on_disk() not in ("", self._saved):
                raise InputError(f"another program has changed {self._file}: start the coach again")
            _write(self._file, text)
            self._saved = text
        self.sitting: Sitting = sitting


def blank(game: str, rules: Rules | None = None) -> Position:
    """An opening of which no card has been named."""
    row = GAMES[game_named(game)]
    columns = tuple((UNKNOWN,) * height for height in row.heights)
    hidden = tuple((height - 1) * row.face_down for height in row.heights)
    return Position(columns, hidden, (UNKNOWN,) * row.stock, rules or Rules(), game_named(game), ())


def _checked(view: Position) -> Position:
    check_shape(view)
    return replace(view, removed=tuple(removed_runs(view, unseen_cards(view)))).play()


def _with_undo(sitting: Sitting, undo: Undo) -> Sitting:
    return sitting if undo == sitting.undo else replace(sitting, undo=undo, advice=None)


def _card(text: str) -> Card:
    if not isinstance(text, str) or (card := card_named(text)) is None:
        raise InputError(f"{quoted(text)} is not a card: {FORMS}")
    return card


def _matched(sitting: Sitting, view: Position) -> Sitting | None:
    """The sitting with its new cards named from the view, if it then looks the same."""
    table = sitting.table
    if (len(view.stock), len(view.columns)) != (len(table.stock), len(table.columns)):
        return None
    for index, seen in enumerate(view.columns):
        while (column := sitting.table.columns[index])[-1:] == (UNKNOWN,):
            if len(seen) == len(column) and seen[-1] != UNKNOWN:
                card = seen[-1]
            elif len(seen) < len(column) > 1 and column[-2][0] == "2":
                card = "A" + column[-2][1]  # it was dealt, and has left with its run
            else:
                return None
            sitting = sitting.named(sitting.places.columns[index][-1], card)
    same = all(_face_up(sitting.table, i) == _face_up(view, i) for i in range(len(view.columns)))
    return sitting if same and tuple(view.hidden) == sitting.table.hidden else None


def _face_up(position: Position, index: int) -> tuple[Card, ...]:
    return tuple(position.columns[index][position.hidden[index] :])


def _write(path: Path, text: str) -> None:
    """Whole or not at all."""
    draft = path.resolve().with_name(f".{path.name}.{os.getpid()}")
    try:
        with open(draft, "w", encoding="utf-8") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path.resolve())
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"cannot write to {path}: {error.strerror}") from None
