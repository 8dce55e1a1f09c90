"""Replaying a win, and checking the certificate of a loss, with the plain rules alone."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from solver.checker.certificate import Certificate, FlawError
from solver.game.answers import optional
from solver.game.errors import IllegalMoveError, plural
from solver.game.limits import Limits, Progress, unwatched
from solver.game.moves import Line
from solver.game.position import Position, cards_of

BYTES_PER_CLAUSE = 1600


@dataclass(frozen=True)
class Verification:
    """Whether the checker bears a result out."""

    outcome: Literal["confirmed", "refuted", "unconfirmed"]
    reason: str
    illegal_move: int | None = None
    limit: str | None = None
    deals: int | None = optional()
    """Of a batch file, which also has the seeds that were not confirmed."""
    refuted: tuple[int, ...] | None = optional()
    unconfirmed: tuple[int, ...] | None = optional()


def check_win(position: Position, moves: Line) -> Verification:
    try:
        end = position.play(*moves)
    except IllegalMoveError as error:
        return Verification("refuted", str(error), error.number)
    if not end.won:
        left = len(list(cards_of(end)))
        return Verification(
            "refuted", f"the line stops short: {left} cards remain after its {len(moves)} moves"
        )
    return Verification("confirmed", f"all {len(moves)} moves are legal, and they win")


def check_loss(
    position: Position, clauses: Iterable[object], limits: Limits, progress: Progress = unwatched
) -> Verification:
    """A certificate with a flaw leaves the loss unconfirmed: it does not show a win."""
    deadline, certificate, size = time.perf_counter() + limits.seconds, Certificate(position), 0
    try:
        for size, clause in enumerate(clauses, 1):
            certificate.add(clause)
            if limit := _limit_hit(limits, deadline, size):
                return _too_large(limit)
        outlines = sum(map(len, certificate.outlines.values()))
        for done, _ in enumerate(certificate.checks(), 1):
            progress("clauses", done, outlines + len(certificate.positions))
            if limit := _limit_hit(limits, deadline, size):
                return _too_large(limit)
    except FlawError as flaw:
        return Verification("unconfirmed", f"the certificate is no proof: {flaw}")
    parts = f"{plural(len(certificate.positions), 'position')} and {plural(outlines, 'outline')}"
    return Verification("confirmed", f"no move leaves the certificate's {parts}, and none is won")


def _limit_hit(limits: Limits, deadline: float, clauses: int) -> str | None:
    if clauses > limits.nodes:
        return "max-nodes"
    if clauses * BYTES_PER_CLAUSE > limits.memory:
        return "memory"
    return "timeout" if time.perf_counter() > deadline else None


def _too_large(limit: str) -> Verification:
    return Verification(
        "unconfirmed", "the certificate could not be checked to its end", limit=limit
    )
