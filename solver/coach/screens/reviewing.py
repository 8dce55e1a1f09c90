"""The screens of a review: the whole game, and one move of it. Each has the plot."""

from dataclasses import replace

from solver.analysis.mistakes import Assessment, percent, points, summary
from solver.coach.commands.beginning import Show
from solver.coach.commands.reviewing import Review, ShowBetter, TryAgain
from solver.coach.desk import Desk
from solver.coach.prompt import Choice, Plot, Prompt
from solver.coach.remarks import lesson
from solver.coach.screens.boards import still_board
from solver.coach.wording import step_text, title_of
from solver.game.position import Position
from solver.game.sitting import Sitting


def review(desk: Desk) -> Prompt:
    assert desk.review
    sitting, found, number = desk.sitting, desk.review.assessment, desk.review.move
    prompt = _one_move(sitting, found, number) if number else _whole_game(sitting, found)
    plot = Plot(
        found.chances,
        tuple(Review(max(1, made)) for made in range(len(found.chances))),
        tuple(own.move for own in found.mistakes),
        tuple(own.move for own in found.setbacks),
        number,
    )
    return replace(prompt, title=title_of(sitting.start), plot=plot)


def _whole_game(sitting: Sitting, found: Assessment) -> Prompt:
    blame, figures = summary(found.mistakes, found.luck)
    choices = (
        *(Choice(f"Move {own.move}", Review(own.move), "answer") for own in found.mistakes),
        Choice("Step through", Review(1), keys=("ArrowRight",)),
        Choice("Back to my game", Show("game"), keys=("Escape",)),
    )
    return Prompt("review", blame, figures, choices, board=still_board(sitting))


def _one_move(sitting: Sitting, found: Assessment, number: int) -> Prompt:
    """It shows the table before the move."""
    before, move = sitting.moved(number - 1, ()), sitting.played[number - 1]
    choices = (
        Choice("Earlier", Review(max(1, number - 1)), keys=("ArrowLeft",)),
        Choice("Later", Review(min(len(sitting.played), number + 1)), keys=("ArrowRight",)),
        Choice("Back", Review(), keys=("Escape",)),
        *(Choice("Better play", ShowBetter()) for own in found.mistakes if own.move == number),
        Choice("Try again", TryAgain(number), "main"),
    )
    question = f"{number}. {step_text(before.table, move)}"
    help_ = _judgement(before.table, found, number)
    return Prompt("review", question, help_, choices, board=still_board(before, move))


def _judgement(table: Position, found: Assessment, number: int) -> str:
    was, now = map(percent, found.chances[number - 1 : number + 1])
    parts = [f"Your chance stayed at {was}." if was == now else f"Your chance: {was}, then {now}."]
    for mistake in (own for own in found.mistakes if own.move == number):
        parts.append(f"This move cost {points(mistake.cost)}. {lesson(table, mistake)}")
    for setback in (own for own in found.setbacks if own.move == number):
        parts.append(f"Bad luck cost {points(setback.cost)}. {setback.why}")
    return " ".join(parts)
