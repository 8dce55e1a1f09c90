"""What goes to standard error while a command works: the library's notes, and bars."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from solver.cli.output import printable, say

if TYPE_CHECKING:
    from tqdm import tqdm

    from solver.game.limits import Progress

_PATIENCE = 0.5  # seconds


class _Notes(logging.Handler):
    """A record with a `share_done` is the progress of the engine's build."""

    _bar: "tqdm[NoReturn] | None" = None

    def emit(self, record: logging.LogRecord) -> None:
        if (share := getattr(record, "share_done", None)) is not None:
            self._show(share)
        elif record.levelno >= logging.INFO:
            say(printable(record.getMessage()), err=True)

    def _show(self, share: float) -> None:
        from tqdm import tqdm

        if self._bar is None:
            form = "compiling: {percentage:3.0f}%|{bar}| {elapsed}"
            self._bar = tqdm(total=1, bar_format=form, disable=None, leave=False, miniters=0)
        self._bar.update(share - self._bar.n)
        if share == 1:
            self._bar.close()
            self._bar = None


@contextmanager
def showing_log() -> Iterator[None]:
    """The library's notes go to standard error. Dask's tracebacks of a lost scheduler do not."""
    log, handler = logging.getLogger("solver"), _Notes()
    log.setLevel(logging.DEBUG)
    log.addHandler(handler)
    for name in ("distributed.client", "distributed.batched", "tornado.application"):
        logging.getLogger(name).disabled = True
    try:
        yield
    finally:
        log.removeHandler(handler)


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """On a terminal, a bar for whichever work is in hand, once that has taken a while."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    bars: dict[str, tqdm[NoReturn]] = {}
    start = time.monotonic()

    def show(unit: str, done: int, total: int | None) -> None:
        if time.monotonic() < start + _PATIENCE:
            return  # a quick command never imports tqdm
        if unit not in bars:
            from tqdm import tqdm

            close()
            bars[unit] = tqdm(
                total=total,
                unit=f" {unit}",
                unit_scale=total is None and unit != "moves",
                bar_format="shortening: {n} moves [{elapsed}]" if unit == "moves" else None,
                initial=done,
                delay=0.2,
                leave=False,
                miniters=0,
                smoothing=0.02,
                dynamic_ncols=True,
            )
        bars[unit].update(done - bars[unit].n)

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    try:
        yield show
    finally:
        close()
