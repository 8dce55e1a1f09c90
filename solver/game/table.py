"""The referee: cards on a table, and the moves that the rules allow on it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from solver.game.cards import (
    ACES,
    NEXT_IN_RUN,
    PARENTS,
    RANK,
    RUN_LENGTH,
    SUITS,
    UNKNOWN,
    Card,
    face,
    is_run,
    shown_as,
)
from solver.game.errors import IllegalMoveError, InputError, quoted
from solver.game.moves import Deal, Move, Remove, Shift
from solver.game.rules import Rules


class Turned(NamedTuple):
    """A face-down card turned up."""

    column: int
    card: Card


class Finished(NamedTuple):
    """A king-to-ace run left the table."""

    column: int
    suit: str


class Table:
    """A game in progress. `events` collects what followed from the moves played."""

    def __init__(
        self,
        columns: Iterable[Sequence[Card]],
        hidden: Iterable[int],
        stock: Iterable[Card],
        rules: Rules,
        shown_suits: str = SUITS,
    ) -> None:
        self.columns = [list(column) for column in columns]
        self.hidden = list(hidden)
        self.stock = list(stock)
        self.rules = rules
        self.shown_suits = shown_suits
        self.events: list[Turned | Finished] = []
        for index in range(len(self.columns)):
            self._settle(index)

    @property
    def won(self) -> bool:
        return not self.stock and not any(self.columns)

    def copy(self) -> "Table":
        twin = Table((), self.hidden, self.stock, self.rules, self.shown_suits)
        twin.columns = [column.copy() for column in self.columns]
        return twin

    def run_length(self, index: int) -> int:
        """How many cards at the end of a column can move together."""
        column = self.columns[index]
        start = len(column) - 1
        while start > self.hidden[index] and NEXT_IN_RUN.get(column[start - 1]) == column[start]:
            start -= 1
        return len(column) - start if column else 0

    def legal_moves(self) -> Iterator[Move]:
        for index in range(len(self.columns)):
            self._check_known(index)
        lasts = [RANK[column[-1]] if column else None for column in self.columns]
        for source, column in enumerate(self.columns):
            for count in range(1, self.run_length(source) + 1):
                takers = RANK[column[-count]] + 1, None
                for target, last in enumerate(lasts):
                    if last in takers and target != source:
                        yield Shift(source + 1, target + 1, count)
            if self._against_removal(source) is None:
                yield Remove(source + 1)
        if self._against_deal() is None:
            yield Deal()

    def play(self, move: Move) -> None:
        """Make a move, or raise `IllegalMoveError` and leave the table as it was."""
        try:
            self.play_line((move,))
        except IllegalMoveError as error:
            raise IllegalMoveError(error.reason) from None

    def play_line(self, moves: Iterable[Move]) -> None:
        for number, move in enumerate(moves, 1):
            try:
                if isinstance(move, Shift):
                    self._shift(move)
                elif isinstance(move, Remove):
                    self._remove(self._index(move.column))
                elif isinstance(move, Deal):
                    self._deal()
                else:
                    raise TypeError
            except IllegalMoveError as error:
                raise IllegalMoveError(error.reason, number) from None
            except TypeError:
                raise InputError(
                    f"not a Shift, a Deal or a Remove with whole numbers: {quoted(move)}"
                ) from None

    def _index(self, column: int) -> int:
        if not 1 <= column <= len(self.columns):
            raise IllegalMoveError(f"there is no column {column}")
        return column - 1

    def _check_known(self, index: int) -> None:
        if self.columns[index][-1:] == [UNKNOWN]:
            raise InputError(f"the playable card of column {index + 1} is unknown: name it first")

    def _shift(self, move: Shift) -> None:
        """Every line is replayed, so a legal move takes few steps here. `_objection` has words."""
        source, target, count = move.source - 1, move.target - 1, move.count
        try:
            giver, taker = self.columns[source], self.columns[target]
            head, face_up = giver[-count], len(giver) - self.hidden[source]
            parents = PARENTS[head]
        except LookupError:
            raise self._objection(move) from None
        if source < 0 or target < 0 or giver is taker or (taker and taker[-1] not in parents):
            raise self._objection(move)
        if count == 1:
            taker.append(giver.pop())
        elif 1 < count <= face_up and is_run(cards := giver[-count:]):
            taker += cards
            del giver[-count:]
        else:
            raise self._objection(move)
        if giver and (count == face_up or (face_up > RUN_LENGTH and giver[-1] in ACES)):
            self._settle(source)
        if taker[-1] in ACES and len(taker) >= RUN_LENGTH:
            self._settle(target)

    def _objection(self, move: Shift) -> IllegalMoveError:
        """To a shift that is not legal."""
        source, target = self._index(move.source), self._index(move.target)
        giver, taker = self.columns[source], self.columns[target]
        if source == target:
            return IllegalMoveError("the cards must go to another column")
        if not giver:
            return IllegalMoveError(f"column {move.source} is empty")
        if move.count < 1:
            return IllegalMoveError("at least one card must move")
        self._check_known(source)
        if move.count > self.run_length(source):
            cards = f"{move.count} face-up cards that descend in suit"
            return IllegalMoveError(f"column {move.source} does not end in {cards}")
        self._check_known(target)
        pair = giver[-move.count], taker[-1]
        child, parent = (face(shown_as(card, self.shown_suits)) for card in pair)
        return IllegalMoveError(f"{child} does not go onto {parent}")

    def _against_removal(self, index: int) -> str | None:
        if self.rules.removal == "automatic":
            return "under automatic removal a finished run leaves without a move"
        if self.run_length(index) < RUN_LENGTH:
            return f"column {index + 1} does not end in a king-to-ace run"
        if self.rules.removal == "own-column" and len(self.columns[index]) > RUN_LENGTH:
            return f"the run is not alone in column {index + 1}"
        return None

    def _remove(self, index: int) -> None:
        if objection := self._against_removal(index):
            raise IllegalMoveError(objection)
        self._finish(index)
        self._settle(index)

    def _against_deal(self) -> str | None:
        if not self.stock:
            return "the stock is empty"
        if self.rules.dealing == "strict" and not all(self.columns):
            return "strict dealing allows no deal while a column is empty"
        return None

    def _deal(self) -> None:
        if objection := self._against_deal():
            raise IllegalMoveError(objection)
        for index, column in enumerate(self.columns[: len(self.stock)]):
            column.append(self.stock.pop(0))
            if column[-1] in ACES:
                self._settle(index)

    def _finish(self, index: int) -> None:
        self.events.append(Finished(index + 1, self.columns[index][-1][1]))
        del self.columns[index][-RUN_LENGTH:]

    def _settle(self, index: int) -> None:
        """Turn up cards and take off runs until nothing changes."""
        column = self.columns[index]
        while column:
            if self.hidden[index] == len(column):
                self.hidden[index] -= 1
                self.events.append(Turned(index + 1, column[-1]))
            elif (
                column[-1] in ACES
                and self.rules.removal == "automatic"
                and len(column) - self.hidden[index] >= RUN_LENGTH
                and is_run(column[-RUN_LENGTH:])
            ):
                self._finish(index)
            else:
                return
