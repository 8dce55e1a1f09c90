"""Building the library on every core."""

import logging
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from loky import cpu_count

from solver.engine.runtime.building.crew import Crew
from solver.engine.runtime.building.pieces import Piece, with_callees
from solver.engine.runtime.targets import Target

_MOST_WORKERS = 8  # more gain nothing, and each takes up to 400 MB
_TRANSLATING = 0.7  # of the time
_USUAL_PIECES = 320  # for the bar, while more are still being ordered
_WAIT_SECONDS = 0.1  # on Windows, Ctrl-C does not end a wait

_log = logging.getLogger(__name__)


def built(targets: Sequence[Target]) -> list[list[bytes]]:
    """The object files for each. They must agree in `checks_bounds`."""
    size = min(cpu_count(), _MOST_WORKERS)
    _log.info("Compiling the search engine. This happens once, and takes about a quarter minute.")
    try:
        _report(0)
        with Crew(size, targets[0]) as crew:
            doors, pieces = _translated(crew)
            shares = _shared_out(doors, pieces, size)
            codes = [[pieces[symbol].bitcode for symbol in sorted(share)] for share in shares]
            objects = [[crew.ask("assembled", c, doors, t) for c in codes] for t in targets]
            waiting = {future for futures in objects for future in futures}
            while waiting:
                _finished(waiting)
                _report(1 - (1 - _TRANSLATING) * (len(waiting) + 0.1) / len(codes) / len(targets))
            return [[future.result() for future in futures] for futures in objects]
    finally:
        _report(1)


def _translated(crew: Crew) -> tuple[set[str], dict[str, Piece]]:
    """The doors' symbols, and the pieces of all that they lead to."""
    waiting = {crew.ask("doors")}
    while not (answers := _finished(waiting)):
        pass
    new: list[Piece] = answers[0]
    doors, ordered, pieces = {door.symbol for door in new}, set[str](), dict[str, Piece]()
    while new or waiting:
        for piece in new:
            pieces[piece.symbol] = piece
            for order in piece.calls:
                if order.symbol not in ordered:
                    ordered.add(order.symbol)
                    waiting.add(crew.ask("translated", order))
        _report(_TRANSLATING * min(len(pieces) / _USUAL_PIECES, 1))
        new = _finished(waiting)
    return doors, pieces


def _shared_out(doors: set[str], pieces: dict[str, Piece], count: int) -> list[set[str]]:
    """The pieces of up to so many object files. Each has all that its doors lead to, so a door goes
    where it leaves the least to assemble, the largest first."""

    def size(symbols: set[str]) -> int:
        return sum(len(pieces[symbol].bitcode) for symbol in symbols)

    shares = [set[str]() for _ in range(count)]
    for needed in sorted((with_callees(d, pieces) for d in sorted(doors)), key=size, reverse=True):
        min(shares, key=lambda share: size(share | needed) + size(needed - share)).update(needed)
    return list(filter(None, shares))


def _finished(waiting: set[Future[Any]]) -> list[Any]:
    """Takes out those that finish within a moment, and returns their results."""
    done = wait(waiting, _WAIT_SECONDS, FIRST_COMPLETED).done
    waiting -= done
    return [future.result() for future in done]


def _report(share: float) -> None:
    """A command draws these records as a bar."""
    _log.debug("Compiling: %.0f%%", 100 * share, extra={"share_done": share})
