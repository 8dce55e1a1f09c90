"""Cobweb: an exhaustive solver for Mrs. Mop, Spider and their relatives.

The names listed here are the public API. The modules beneath are free to change. Each is imported
when one of its names is first used, so that a command starts quickly.
"""

from solver.version import __version__

__all__ = [
    "Advice", "Bank", "BlindGame", "Coach", "Comparison", "Count", "Deal", "Goal", "Hint",
    "IllegalMoveError", "InputError", "Interrupted", "Move", "Position", "Rate", "Remove", "Result",
    "Review", "Rules", "Shift", "Verification", "__version__", "bank", "batch", "count", "deal",
    "from_json", "hint", "load", "play", "report", "review", "solve", "to_json", "verify", "view",
]  # fmt: skip

TYPE_CHECKING = False  # importing `typing` would delay the command's handling of Ctrl-C
if TYPE_CHECKING:
    from solver.analysis.count import Count, count
    from solver.analysis.hint import Hint, hint
    from solver.analysis.review import Review
    from solver.api.from_json import from_json
    from solver.api.loading import load
    from solver.api.reviewing import review
    from solver.api.solving import solve
    from solver.api.to_json import to_json
    from solver.api.verifying import verify
    from solver.api.viewing import view
    from solver.checker.verify import Verification
    from solver.coach.coach import Coach
    from solver.deals import deal
    from solver.game.blind_game import BlindGame
    from solver.game.errors import IllegalMoveError, InputError
    from solver.game.goal import Goal
    from solver.game.moves import Deal, Move, Remove, Shift
    from solver.game.position import Position
    from solver.game.result import Interrupted, Result
    from solver.game.rules import Rules
    from solver.game.sitting import Advice
    from solver.rates.bank import Bank, bank
    from solver.rates.batch import batch, play
    from solver.rates.comparison import Comparison
    from solver.rates.rate import Rate
    from solver.rates.report import report
else:
    _NAMES_BY_MODULE = {
        "coach.coach": "Coach",
        "analysis.count": "Count count",
        "analysis.hint": "Hint hint",
        "analysis.review": "Review",
        "api.from_json": "from_json",
        "api.loading": "load",
        "api.reviewing": "review",
        "api.solving": "solve",
        "api.to_json": "to_json",
        "api.verifying": "verify",
        "api.viewing": "view",
        "checker.verify": "Verification",
        "deals": "deal",
        "game.blind_game": "BlindGame",
        "game.errors": "IllegalMoveError InputError",
        "game.goal": "Goal",
        "game.moves": "Deal Move Remove Shift",
        "game.position": "Position",
        "game.result": "Interrupted Result",
        "game.rules": "Rules",
        "game.sitting": "Advice",
        "rates.bank": "Bank bank",
        "rates.batch": "batch play",
        "rates.comparison": "Comparison",
        "rates.rate": "Rate",
        "rates.report": "report",
    }
    _MODULES = {name: m for m, names in _NAMES_BY_MODULE.items() for name in names.split()}

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'solver' has no attribute {name!r}")
        from importlib import import_module

        from solver.viewer.notebook import show_in_notebooks

        show_in_notebooks()
        return globals().setdefault(name, getattr(import_module(f"solver.{_MODULES[name]}"), name))

    def __dir__() -> list[str]:
        return __all__
