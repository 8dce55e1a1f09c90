"""Cobweb: an exhaustive solver for Mrs. Mop, Spider and their relatives.

The names listed here are the public API. The modules beneath are free to change.
"""

# ruff: noqa: F405

from solver.version import __version__

__all__ = [
    "Advice", "BlindGame", "Coach", "Comparison", "Count", "Deal", "Hint", "IllegalMoveError",
    "InputError", "Interrupted", "Move", "Position", "Rate", "Remove", "Result", "Review", "Rules",
    "Shift", "Verification", "__version__", "batch", "count", "deal", "from_json", "hint", "load",
    "play", "report", "review", "solve", "to_json", "verify", "view",
]  # fmt: skip

TYPE_CHECKING = False  # importing `typing` would delay the command's handling of Ctrl-C
if TYPE_CHECKING:
    from solver.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'solver' has no attribute {name!r}")
        from solver import api

        return globals().setdefault(name, getattr(api, name))

    def __dir__() -> list[str]:
        return __all__
