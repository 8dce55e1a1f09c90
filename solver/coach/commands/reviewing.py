"""Commands for looking back on the moves played."""

from dataclasses import dataclass

from solver.analysis.chances import has_cards_to_see
from solver.analysis.mistakes import assessed
from solver.coach.command import Command
from solver.coach.desk import Desk, GameReview, Handout
from solver.game.errors import InputError, plural
from solver.game.sitting import Sitting
from solver.viewer.page import page


@dataclass(frozen=True)
class Review(Command):
    """Look at the whole game, or at the `move` of this number, from 1."""

    move: int | None = None

    def obey(self, desk: Desk) -> None:
        sitting = desk.sitting
        if not can_be_reviewed(sitting):
            raise InputError("a review needs moves, in a game with cards that were out of sight")
        move = None if self.move is None else _checked_move(sitting, self.move)
        if desk.review:
            desk.review = GameReview(desk.review.assessment, move)
        else:
            desk.review = GameReview(assessed(sitting.start, sitting.played, desk.progress), move)


@dataclass(frozen=True)
class ShowBetter(Command):
    """The play in place of the mistake that is in view, as a page to step through."""

    def obey(self, desk: Desk) -> None:
        mistakes = desk.review.assessment.mistakes if desk.review else ()
        number = desk.review and desk.review.move
        if not (mistake := next((own for own in mistakes if own.move == number), None)):
            raise InputError("no mistake is in view")
        table, title = desk.sitting.moved(mistake.move - 1, ()).table, f"In place of move {number}"
        text = page(table, mistake.better, None, title, None, (), stands_alone=False)
        desk.handout = Handout("replay", "The better play", text)


@dataclass(frozen=True)
class TryAgain(Command):
    """Go back to the table before the `move` of this number."""

    move: int

    def obey(self, desk: Desk) -> None:
        sitting = desk.sitting
        moves = len(sitting.played) + len(sitting.held) - _checked_move(sitting, self.move) + 1
        desk.coach.take_back(moves)
        desk.note = f"Back before move {self.move}. In your app, undo {plural(moves, 'move')}."


def can_be_reviewed(sitting: Sitting) -> bool:
    is_settled = not (sitting.asked or sitting.conflicts or sitting.draft)
    return is_settled and bool(sitting.played) and has_cards_to_see(sitting.start)


def _checked_move(sitting: Sitting, move: int) -> int:
    if not 1 <= move <= len(sitting.played):
        raise InputError(f"the game has {plural(len(sitting.played), 'move')}, and no move {move}")
    return move
