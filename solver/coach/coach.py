"""The coach as a program uses it: it keeps a sitting, and saves it after every step."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from solver.coach import keeping
from solver.coach.advising import LAST_SECONDS, advice_for, short_win
from solver.coach.watching import Match, matched, with_new_card
from solver.coach.wording import conflict_text
from solver.formats.card_names import FORMS, card_named
from solver.formats.files import FileName, as_path
from solver.formats.json.coach_file import Kept, sitting_of
from solver.formats.json.coach_tables import check_fits_editor
from solver.game.cards import UNKNOWN, Card
from solver.game.deck import check_shape, removed_runs, unseen_cards
from solver.game.doubts import Cutout, Draft, Spot
from solver.game.errors import InputError, quoted
from solver.game.games import GAMES, SPIDER, game_named
from solver.game.goal import WIN, Goal
from solver.game.limits import Progress, limits_from, unwatched
from solver.game.moves import Move
from solver.game.position import Position, check_form
from solver.game.rules import Rules
from solver.game.sitting import Advice, Sitting, Undo, checked_undo
from solver.game.view import Glimpse, glimpse_of


class Coach:
    """Says how to win a game whose hidden cards are not known yet.

    `view` is a position with "??" for each card not seen, or the name of a game whose opening is
    still to be named. `undo` may also be "to-deal", for an app that cannot take a deal back. With
    a `file` every step is saved, and a game that is there goes on, unless `new`. `timeout` is the
    seconds of its last search before it gives up. `oops` takes back any input, `new` included.
    `runs` and `within` set a goal, as `set_goal` does.
    """

    kept: Kept

    def __init__(
        self,
        view: Position | str | None = None,
        undo: Undo | None = None,
        *,
        runs: int | None = None,
        within: int | None = None,
        file: FileName | None = None,
        new: bool = False,
        timeout: float = LAST_SECONDS,
    ) -> None:
        self._seconds = limits_from(timeout).seconds
        undo = None if undo is None else checked_undo(undo)
        self._save = None if file is None else keeping.Save(as_path(file))
        given = None if view is None else _checked(blank(view) if isinstance(view, str) else view)
        kept = self._save.kept() if self._save else None
        if new or not kept:
            sitting = _begun(given := given or blank(SPIDER))
            kept = keeping.after_input(kept, sitting) if kept else Kept(sitting, given)
            kept = kept._replace(given=given)
        elif given and not (kept := _as_given_now(kept, given)):
            raise InputError(f"{file} holds another game: give --save another name, or --new once")
        if (goal := Goal(runs, within)) != WIN:
            kept = kept._replace(sitting=_with_goal(kept.sitting, goal))
        self._keep(kept if undo is None else kept._replace(sitting=_with_undo(kept.sitting, undo)))

    @property
    def sitting(self) -> Sitting:
        return self.kept.sitting

    @property
    def table(self) -> Position:
        """Where the player stands, with every card that has been seen."""
        return self.sitting.table

    @property
    def asked(self) -> list[str]:
        """The places of the cards that are face up and have not been named."""
        return [self.sitting.places.place_of(number) for number in self.sitting.asked]

    def advise(self, timeout: float | None = None, *, progress: Progress = unwatched) -> Advice:
        """The same advice is given until it has been followed. `timeout` replaces its own."""
        if self.sitting.conflicts:
            raise InputError(conflict_text(self.sitting))
        if self.asked:
            raise InputError(f"first name the card {self.asked[0]}")
        seconds = self._seconds if timeout is None else limits_from(timeout).seconds
        advice = self.sitting.advice or advice_for(self.sitting, seconds, progress)
        self.amend(replace(self.sitting, advice=advice))
        return advice

    def see(self, view: Position) -> None:
        """The table after the advice, a part of it, undoing, or a few of the player's own moves."""
        check_form(view)
        if not self.watch(glimpse_of(view)):
            raise InputError("this table is not what the advice leads to, nor near the last")

    def watch(self, glimpse: Glimpse) -> Match | None:
        """As `see`. With None, nothing has changed."""
        if match := matched(self.sitting, glimpse):
            self.take_up(match.sitting)
        return match

    def follow(self, steps: int | None = None) -> None:
        """The player has followed the advice, or so many of its steps."""
        self.take_up(replace(self.sitting.followed(steps), held=()))

    def name(self, *cards: str) -> None:
        """The cards that turned up, from the left, once the advice has been followed. A card that
        can be only one is named by itself."""
        sitting = self.sitting.followed() if cards else self.sitting
        for text in cards:
            if (card := _card(text)) == UNKNOWN or not sitting.asked:
                raise InputError(f"no card has turned up that {quoted(text)} could be")
            sitting = with_new_card(sitting, sitting.asked[0], card)
        (self.take_up if cards else self.amend)(sitting.deduced())

    def run_left(self, number: int) -> None:
        """The dealt card of this number, one of `Sitting.may_have_left`, finished its run."""
        sitting = self.sitting.followed()
        if number not in sitting.may_have_left:
            raise InputError("no run can have left there")
        column = next(column for column in sitting.places.columns if number in column)
        self.take_up(sitting.named({number: "A" + sitting.cards[column[-2]][1]}))

    def play(self, *moves: Move) -> None:
        """Moves of the player's own."""
        sitting = self.sitting
        for move in moves:
            sitting = sitting.with_move(move)
        self.take_up(sitting)

    def take_back(self, moves: int = 1) -> None:
        """The player has undone so many moves."""
        self.take_up(self.sitting.undone(moves))

    def correct(self, wrong: str, right: str, copy: int | None = None) -> int:
        """A card was misnamed. Where there are several, the error numbers each `copy`.

        Returns how many moves the new card would not have allowed. They come back if a later
        correction allows them. While a card has a copy too many, there is no advice.
        """
        now, card = self.sitting, self.sitting.in_own_suits(_card(wrong))[1]
        if not (numbers := now.copies_of(card)):
            raise InputError(f"{quoted(wrong)} has not been named")
        if copy not in range(1, len(numbers) + 1) and (copy is not None or len(numbers) > 1):
            listed = (f"{i} is {now.places.place_of(n)}" for i, n in enumerate(numbers, 1))
            raise InputError(f"add the number of the copy: {'; '.join(listed)}")
        return self.rename(numbers[(copy or 1) - 1], right)

    def rename(self, number: int, text: str) -> int:
        """As `correct`, for the card of this number."""
        sitting, card = self.sitting.in_own_suits(_card(text), number)
        self.take_up(sitting.named({number: card}))
        return len(self.sitting.held)

    def recheck(self, name: str) -> None:
        """Forget the copies of a card that lie out of sight, since one may be a slip. The advice
        then leads to each, and it is asked for again."""
        sitting, card = self.sitting.in_own_suits(_card(name))
        if not (numbers := sitting.copies_out_of_sight(card)):
            raise InputError(f"no {quoted(name)} lies face down or in the stock")
        self.take_up(sitting.named(dict.fromkeys(numbers, UNKNOWN)))

    def begin(self, view: Position, undo: Undo | None = None, doubts: Iterable[Spot] = ()) -> None:
        """Take up another game. With no `undo`, the app is the same. Later pictures may correct the
        cards that are in `doubts`. The goal stays, if this table has runs enough."""
        now = self.sitting
        sitting = replace(
            _begun(_checked(view)), undo=now.undo, is_undo_assumed=now.is_undo_assumed
        )
        sitting = sitting.doubting(doubts)
        with suppress(InputError):
            sitting = _with_goal(sitting, now.goal)
        self.take_up(sitting if undo is None else _with_undo(sitting, checked_undo(undo)))

    def set_undo(self, undo: Undo) -> None:
        """How far the app takes moves back."""
        self.take_up(_with_undo(self.sitting, checked_undo(undo)))

    def set_goal(self, runs: int | None = None, within: int | None = None) -> None:
        """To finish so many `runs`, or else to win, `within` so many moves. Both count from the
        table at which the coach joined, and moves that are taken back do not count."""
        self.take_up(_with_goal(self.sitting, Goal(runs, within)))

    def begin_again(self) -> Advice:
        """Once every card is known: advice to restart the deal and play a short line."""
        if not (advice := short_win(self.sitting)):
            raise InputError("a short line needs every card known, and a way back to a won start")
        self.take_up(replace(self.sitting, advice=advice))
        return advice

    def edit(self, draft: Draft | None, cutout: Cutout | None = None) -> None:
        """Keep the editor's table beside the game, with any picture of it, or put it away."""
        if draft:
            check_fits_editor(draft.position)
        kept = keeping.with_picture(self.kept, cutout) if cutout else self.kept
        self._keep(keeping.after_input(kept, replace(self.sitting, draft=draft)))

    def take_up(self, sitting: Sitting) -> None:
        """Go on from a sitting, as an input that `oops` takes back."""
        self._keep(keeping.after_input(self.kept, sitting))

    def oops(self) -> None:
        """Take back the last input, whatever it was."""
        self._keep(keeping.after_oops(self.kept))

    def redo(self) -> None:
        """Give again the input that `oops` took back."""
        self._keep(keeping.after_redo(self.kept))

    def recover(self, index: int = -1) -> None:
        """Go to where inputs had led that were taken back, and then replaced by others."""
        if not -len(self.kept.aside) <= index < len(self.kept.aside):
            raise InputError("no such game has been set aside")
        self.take_up(sitting_of(self.kept.aside[index]))

    @contextmanager
    def as_one_input(self) -> Iterator[None]:
        """All that is done within is saved, and taken back, as one. An error drops it all."""
        before, save, self._save = self.kept, self._save, None
        try:
            yield
            after = self.kept
        finally:
            self.kept, self._save = before, save
        is_input = after.past is not before.past
        kept = keeping.after_input(before, after.sitting) if is_input else before
        self._keep(kept._replace(sitting=after.sitting, pictures=after.pictures))

    def amend(self, sitting: Sitting) -> None:
        """A change that is the coach's own, so that `oops` does not stop at it."""
        self._keep(self.kept._replace(sitting=sitting))

    def _keep(self, kept: Kept) -> None:
        if self._save:
            self._save.write(kept)
        self.kept = kept


def blank(game: str, rules: Rules | None = None) -> Position:
    """An opening of which no card has been named."""
    row = GAMES[game_named(game)]
    columns = tuple((UNKNOWN,) * height for height in row.heights)
    hidden = tuple((height - 1) * row.face_down for height in row.heights)
    return Position(columns, hidden, (UNKNOWN,) * row.stock, rules or Rules(), game_named(game), ())


def _checked(view: Position) -> Position:
    check_shape(view)
    return replace(view, removed=tuple(removed_runs(view, unseen_cards(view)))).play()


def _as_given_now(kept: Kept, given: Position) -> Kept | None:
    """The same cards may be given with other finished runs, or in other suits. That is a
    correction, which `oops` takes back. None if this is another game."""
    names = ("removed", "shown_suits")
    changes = {n: getattr(given, n) for n in names if getattr(given, n) != getattr(kept.given, n)}
    if given == kept.given and "shown_suits" not in changes:
        return kept
    sitting = kept.sitting
    if replace(kept.given, **changes) != given or _shape(sitting.start) != _shape(given):
        return None
    sitting = replace(sitting, start=replace(sitting.start, **changes), advice=None)
    return keeping.after_input(kept, sitting)._replace(given=given)


def _shape(start: Position) -> tuple[object, ...]:
    """What naming and correcting its cards leaves as it was."""
    return [*map(len, start.columns)], start.hidden, len(start.stock), start.rules, start.game


def _begun(start: Position) -> Sitting:
    sitting = Sitting(start, is_undo_assumed=True)
    return replace(sitting, is_from_blank=sitting.is_blank)


def _with_undo(sitting: Sitting, undo: Undo) -> Sitting:
    advice = sitting.advice if undo == sitting.undo else None
    return replace(sitting, undo=undo, advice=advice, is_undo_assumed=False)


def _with_goal(sitting: Sitting, goal: Goal) -> Sitting:
    goal.check(sitting.start)
    return sitting if goal == sitting.goal else replace(sitting, goal=goal, advice=None)


def _card(text: str) -> Card:
    if not isinstance(text, str) or (card := card_named(text)) is None:
        raise InputError(f"{quoted(text)} is not a card: {FORMS}")
    return card
