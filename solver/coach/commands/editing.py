"""Commands for the editor's table. A `spot` is a column and a card of it, both from 1."""

from dataclasses import dataclass, replace

from solver.coach import drafts
from solver.coach.command import Command
from solver.coach.desk import Desk
from solver.coach.looking import follow_window
from solver.coach.offering import begin_if_settled
from solver.coach.recalling import recalled
from solver.formats.card_names import FORMS, card_named
from solver.formats.loaded import suits_named
from solver.game.doubts import WHOLE_TABLE, Draft, Spot, confirmed, settled
from solver.game.errors import InputError, quoted
from solver.game.games import GAMES, game_named
from solver.game.rules import overridden


@dataclass(frozen=True)
class Edit(Command):
    """Open the editor on the table in hand."""

    def obey(self, desk: Desk) -> None:
        desk.coach.edit(drafts.draft_of(desk.coach.table)._replace(cursor=WHOLE_TABLE))


@dataclass(frozen=True)
class Point(Command):
    """Go to a card, or with card 0 to a column's end, or with (0, 0) to the whole table. With no
    spot, go back to the doubts. This is no input."""

    spot: Spot | None

    def obey(self, desk: Desk) -> None:
        drafts.check_spot(desk.draft, self.spot or WHOLE_TABLE)
        if self.spot == (len(desk.draft.position.columns) + 1, 0):
            raise InputError("the stock grows only by whole deals")
        desk.coach.amend(replace(desk.sitting, draft=desk.draft._replace(cursor=self.spot)))


@dataclass(frozen=True)
class Put(Command):
    """The card at a spot is the `value`. At card 0 that is one more, at the column's end."""

    spot: Spot
    value: str = ""

    def obey(self, desk: Desk) -> None:
        draft = _draft_with(desk, self.spot)
        card = card_named(self.value)
        if card is None or (len(card) == 1 and draft.position.rules.suits > 1):
            raise InputError(f"{quoted(self.value)} is not a card: {FORMS}")
        is_led = not draft.cursor or self.spot in draft.doubtful
        cursor = self.spot if not self.spot[1] else None if is_led else WHOLE_TABLE
        _go_on(desk, drafts.with_name(draft, self.spot, card)._replace(cursor=cursor))


@dataclass(frozen=True)
class Confirm(Command):
    """What is in doubt at a spot was read rightly."""

    spot: Spot

    def obey(self, desk: Desk) -> None:
        _go_on(desk, settled(confirmed(desk.draft, self.spot)))


@dataclass(frozen=True)
class Insert(Command):
    """A card that has yet to be named comes to lie at a spot."""

    spot: Spot

    def obey(self, desk: Desk) -> None:
        draft = _draft_with(desk, self.spot)
        column, card = self.spot
        spot = column, card or len(drafts.piles_of(draft)[column - 1]) + 1
        _go_on(desk, drafts.with_inserted(draft, spot)._replace(cursor=spot))


@dataclass(frozen=True)
class AddFaceDown(Command):
    """A column has one more face-down card."""

    column: int

    def obey(self, desk: Desk) -> None:
        draft = _draft_with(desk, (self.column, 0))
        cursor = draft.cursor and (self.column, 0)
        more = drafts.with_inserted(draft, (self.column, 1), is_down=True)
        _go_on(desk, more._replace(cursor=cursor))


@dataclass(frozen=True)
class Erase(Command):
    """Take away the card at a spot, or at card 0 the column's last."""

    spot: Spot

    def obey(self, desk: Desk) -> None:
        draft = _draft_with(desk, self.spot)
        cursor = draft.cursor and (WHOLE_TABLE if self.spot[1] else self.spot)
        _go_on(desk, drafts.with_erased(draft, self.spot)._replace(cursor=cursor))


@dataclass(frozen=True)
class Arrange(Command):
    """Change the table's rules, the size of its stock, or the suits of its finished runs."""

    game: str | None = None
    suits: int | None = None
    removal: str | None = None
    dealing: str | None = None
    stock: int | None = None
    removed: str | None = None

    def obey(self, desk: Desk) -> None:
        draft = desk.draft
        if self.game is not None:
            draft = drafts.with_game(draft, game_named(self.game))
        own, game = draft.position, GAMES[draft.position.game]
        own = replace(own, rules=overridden(own.rules, self.suits, self.removal, self.dealing))
        if self.removed is not None:
            own = replace(own, removed=tuple(suits_named(self.removed[:40], "removed")))
        if self.stock not in (None, *game.stock_sizes):
            raise InputError(f"{game.title} never has a stock of {self.stock}")
        size = len(own.stock) if self.stock is None else self.stock
        draft = drafts.with_stock_of(draft._replace(position=own), size)
        is_adding = draft.cursor and not draft.cursor[1] and draft.cursor[0] <= len(own.columns)
        cursor = draft.cursor if is_adding else WHOLE_TABLE
        desk.coach.edit(confirmed(draft, WHOLE_TABLE)._replace(cursor=cursor, refusal=""))


@dataclass(frozen=True)
class Solve(Command):
    """Make it the game in hand. As the `same_game`, it keeps the hidden cards that are known."""

    same_game: bool = False

    def obey(self, desk: Desk) -> None:
        draft = (self.same_game and recalled(desk.draft, desk.sitting)) or desk.draft
        desk.coach.begin(drafts.position_of(draft), doubts=draft.doubtful)
        follow_window(desk, may_offer=False)


@dataclass(frozen=True)
class Discard(Command):
    """Close the editor, and go back to the game in hand."""

    def obey(self, desk: Desk) -> None:
        desk.coach.edit(None)
        follow_window(desk, may_offer=False)


def _draft_with(desk: Desk, spot: Spot) -> Draft:
    drafts.check_spot(desk.draft, spot)
    if spot == WHOLE_TABLE:
        raise InputError("choose a column first")
    return desk.draft


def _go_on(desk: Desk, draft: Draft) -> None:
    desk.coach.edit(draft)
    begin_if_settled(desk)
