"""Commands for the game in hand."""

import re
from dataclasses import dataclass, replace

from solver.coach.advising import most_runs
from solver.coach.command import Command
from solver.coach.desk import Desk
from solver.coach.outlook import surveyed, table_to_survey
from solver.coach.remarks import remark_on
from solver.coach.wording import UNDO_WAYS, UndoWay, change_text
from solver.formats.typed import move_list
from solver.game.errors import InputError, quoted
from solver.game.moves import Move
from solver.game.position import has_unknown


@dataclass(frozen=True)
class Think(Command):
    """Work out the outlook and the advice. With `seconds`, search that long before giving up."""

    seconds: float | None = None
    is_quiet = True

    def obey(self, desk: Desk) -> None:
        sitting = desk.sitting
        if sitting.asked or sitting.conflicts:
            raise InputError("the cards must be settled first")
        if (table := table_to_survey(sitting)) and not desk.outlook:
            desk.outlook = surveyed(table)
        if self.seconds is not None:
            desk.coach.amend(replace(sitting, advice=None))
        if not desk.wants_undo_way:
            desk.coach.advise(self.seconds, progress=desk.progress)


@dataclass(frozen=True)
class Follow(Command):
    """The player has made so many steps of the advice, or all. With 0, held moves are let go."""

    steps: int | None = None

    def obey(self, desk: Desk) -> None:
        desk.coach.follow(self.steps)


@dataclass(frozen=True)
class GoOn(Command):
    """Take whole advice as followed, where its new card can be only one. This is no input."""

    is_quiet = True

    def obey(self, desk: Desk) -> None:
        desk.coach.amend(desk.sitting.followed().deduced())


@dataclass(frozen=True)
class Name(Command):
    """The cards that turned up, from the left, once all of the advice has been followed."""

    value: str = ""

    def obey(self, desk: Desk) -> None:
        desk.coach.name(*self.value.split())


@dataclass(frozen=True)
class Rename(Command):
    """The card of this number is the `value`, though that may be a copy too many."""

    number: int
    value: str = ""

    def obey(self, desk: Desk) -> None:
        was_asked = _checked_number(desk, self.number) in desk.sitting.asked
        desk.coach.rename(self.number, self.value)
        desk.coach.name()
        if was_asked and not desk.sitting.asked and len(desk.sitting.just_dealt) > 1:
            desk.coach.amend(replace(desk.sitting, is_deal_unchecked=True))


@dataclass(frozen=True)
class Correct(Command):
    """The card that was given as `wrong` is really `right`. `copy` counts from 1."""

    wrong: str
    right: str
    copy: int | None = None

    def obey(self, desk: Desk) -> None:
        desk.coach.correct(self.wrong, self.right, self.copy)


@dataclass(frozen=True)
class Recheck(Command):
    """Ask again for the copies of this card that are out of sight."""

    card: str

    def obey(self, desk: Desk) -> None:
        desk.coach.recheck(self.card)
        desk.note = "Those out of sight will be asked for again as they come up."


@dataclass(frozen=True)
class AcceptDeal(Command):
    """The cards of the deal are as they were named."""

    def obey(self, desk: Desk) -> None:
        desk.coach.take_up(replace(desk.sitting, is_deal_unchecked=False))


@dataclass(frozen=True)
class SayRunLeft(Command):
    """Whether the dealt card of this number finished a run, and left with it."""

    number: int
    left: bool

    def obey(self, desk: Desk) -> None:
        if self.left:
            desk.coach.run_left(self.number)
        else:
            desk.stayed |= {_checked_number(desk, self.number)}


@dataclass(frozen=True)
class Play(Command):
    """Moves of the player's own: as values, or as text such as "move 3 5"."""

    moves: tuple[Move, ...] = ()
    value: str = ""

    def obey(self, desk: Desk) -> None:
        before = desk.sitting
        desk.coach.play(*(self.moves or move_list.read(self.value, desk.coach.table)))
        desk.note = remark_on(before, desk.sitting)


@dataclass(frozen=True)
class TakeBack(Command):
    """The player has undone so many moves."""

    moves: int = 1

    def obey(self, desk: Desk) -> None:
        desk.coach.take_back(self.moves)


@dataclass(frozen=True)
class SetUndo(Command):
    """What the app can undo."""

    way: UndoWay

    def obey(self, desk: Desk) -> None:
        desk.coach.set_undo(UNDO_WAYS[self.way][0])


@dataclass(frozen=True)
class SetGoal(Command):
    """To finish so many `runs`, or else to win, `within` so many moves, or those of the `value`."""

    runs: int | None = None
    within: int | None = None
    value: str = ""

    def obey(self, desk: Desk) -> None:
        within = self.within
        if text := self.value.strip():
            if not re.fullmatch("[0-9]{1,6}", text):
                raise InputError(f"the moves must be a number such as 50, not {quoted(text)}")
            within, desk.screen = int(text), "game"
        desk.coach.set_goal(self.runs, within)


@dataclass(frozen=True)
class PlayForRuns(Command):
    """In a lost game, make it the goal to finish as many runs as can be found."""

    def obey(self, desk: Desk) -> None:
        if has_unknown(desk.sitting.start) or desk.sitting.conflicts:
            raise InputError("every card must be known first")
        if runs := most_runs(desk.sitting):
            desk.coach.set_goal(runs)
        desk.note = "That is the most that was found." if runs else "No way to a run was found."


@dataclass(frozen=True)
class Restart(Command):
    """Ask for a short line from the start, once every card is known."""

    def obey(self, desk: Desk) -> None:
        desk.coach.begin_again()


@dataclass(frozen=True)
class Choose(Command):
    """Tap the card of this number, to move or `rename` it. With none, let go."""

    number: int | None = None
    rename: bool = False

    def obey(self, desk: Desk) -> None:
        desk.chosen = None if self.number is None else _checked_number(desk, self.number)
        desk.is_renaming = self.rename


@dataclass(frozen=True)
class Peek(Command):
    """Show the known cards that are out of sight, or hide them."""

    peeks: bool

    def obey(self, desk: Desk) -> None:
        desk.peeks = self.peeks


@dataclass(frozen=True)
class Oops(Command):
    """Take back the last input, whatever it was."""

    is_input = False

    def obey(self, desk: Desk) -> None:
        after = desk.sitting
        desk.coach.oops()
        desk.note, desk.stayed = f"Took back {change_text(desk.sitting, after)}.", frozenset()


@dataclass(frozen=True)
class Redo(Command):
    """Give again the input that was taken back."""

    is_input = False

    def obey(self, desk: Desk) -> None:
        before = desk.sitting
        desk.coach.redo()
        desk.note = f"Brought back {change_text(before, desk.sitting)}."


@dataclass(frozen=True)
class Recover(Command):
    """Go back to a game that Oops left behind: by default the latest."""

    index: int = -1

    def obey(self, desk: Desk) -> None:
        desk.coach.recover(self.index)


def _checked_number(desk: Desk, number: int) -> int:
    if not 0 <= number < len(desk.sitting.cards):
        raise InputError(f"no card has the number {number}")
    return number
