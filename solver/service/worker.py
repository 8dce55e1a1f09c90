"""The service within a browser's worker."""

import time
from collections.abc import Callable
from typing import Any

from solver.analysis.decide import decide
from solver.deals import deal
from solver.formats.files import decoded
from solver.formats.pictures import Undecoded
from solver.game.games import SPIDER
from solver.game.limits import Limits
from solver.service import rpc
from solver.service.coaching import Coaching
from solver.service.functions import METHODS

_REPORT_SECONDS = 0.25
_METHODS = METHODS | Coaching().methods
decoded(b"text")  # which imports its library now, into the snapshot that later visits start from


def reply_to(text: str, report: Callable[[str, int, int | None], object]) -> Any:
    """The reply as text, or else a picture that the browser must first decode."""
    due = time.monotonic() + _REPORT_SECONDS

    def progress(unit: str, done: int, total: int | None) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _REPORT_SECONDS
            report(unit, done, total)

    try:
        return rpc.reply_to(rpc.parsed(text), _METHODS, lambda _, call, own: call(own, progress))
    except Undecoded as picture:
        return picture.content, picture.wishes


def warm_up() -> None:
    """Load what a first answer needs, while the player is still reading the first screen."""
    decide(deal(SPIDER, 0, suits=1), Limits())
