"""The public names, gathered from every layer. `solver` imports this on first use."""

from solver.analysis.coach.coach import Coach
from solver.analysis.count import Count, count
from solver.analysis.hint import Hint, hint
from solver.analysis.review import Review
from solver.api.answers import from_json, to_json
from solver.api.functions import load, review, solve, verify, view
from solver.checker.verify import Verification
from solver.deals import deal
from solver.game.errors import IllegalMoveError, InputError
from solver.game.moves import Deal, Move, Remove, Shift
from solver.game.position import Position
from solver.game.result import Interrupted, Result
from solver.game.rules import Rules
from solver.game.sitting import Advice
from solver.rates.batch import BlindGame, batch, play
from solver.rates.comparison import Comparison
from solver.rates.rate import Rate
from solver.rates.report import report
from solver.viewer.notebook import show_in_notebooks

show_in_notebooks()

__all__ = [
    "Advice", "BlindGame", "Coach", "Comparison", "Count", "Deal", "Hint", "IllegalMoveError",
    "InputError", "Interrupted", "Move", "Position", "Rate", "Remove", "Result", "Review", "Rules",
    "Shift", "Verification", "batch", "count", "deal", "from_json", "hint", "load",
    "play", "report", "review", "solve", "to_json", "verify", "view",
]  # fmt: skip
