"""The screen on which a player sets a goal."""

from solver.coach.commands.beginning import Show
from solver.coach.commands.playing import SetGoal
from solver.coach.desk import Desk
from solver.coach.prompt import Choice, Field, Prompt
from solver.coach.screens.settings import setting
from solver.game.errors import plural
from solver.game.goal import runs_left


def goal(desk: Desk) -> Prompt:
    now, most = desk.sitting.goal, runs_left(desk.sitting.start)
    aims = {None: "Win"} | {runs: f"Finish {plural(runs, 'run')}" for runs in range(1, most)}
    aim = setting("I want to", aims, now.runs, lambda runs: SetGoal(runs, now.within), False)
    submit = Choice("Set this limit", SetGoal(now.runs), "main")
    limit = Field("In at most this many moves", submit)
    choices = (
        *[Choice("No limit", SetGoal(now.runs))] * bool(now.within),
        Choice("Back to my game", Show("game"), keys=("Escape",)),
    )
    help_ = f"Now: {now}. Runs and moves count from the table that you first gave."
    return Prompt("goal", "What is your goal?", help_, choices, None, (limit,), (aim,))
