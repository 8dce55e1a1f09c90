"""Replaying a win, and checking the certificate of a loss, with the plain rules alone."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from solver.checker.certificate import Certificate, FlawError
from solver.checker.memo import forget, keep_within
from solver.collector import collector_paused
from solver.game.answers import Answer, optional
from solver.game.errors import IllegalMoveError, plural
from solver.game.goal import WIN, Goal, cards_in_play, runs_left
from solver.game.limits import Limits, Progress, unwatched
from solver.game.moves import Line
from solver.game.position import Position

_STEPS_TO_A_LOOK = 256  # at how much the checker remembers


@dataclass(frozen=True)
class Verification(Answer):
    """Whether the checker bears a result out."""

    outcome: Literal["confirmed", "refuted", "unconfirmed"]
    reason: str
    illegal_move: int | None = None
    limit: str | None = None
    deals: int | None = optional()
    """Of a batch file, which also has the seeds that were not confirmed."""
    refuted: tuple[int, ...] | None = optional()
    unconfirmed: tuple[int, ...] | None = optional()


def check_win(position: Position, moves: Line, goal: Goal = WIN) -> Verification:
    try:
        end = position.play(*moves)
    except IllegalMoveError as error:
        return Verification("refuted", str(error), error.number)
    if not goal.is_finished_on(end, position):
        lack = f"{cards_in_play(end)} cards remain"
        if goal.runs:
            lack = f"{runs_left(position) - runs_left(end)} of {goal.runs} runs are finished"
        return Verification("refuted", f"the line stops short: {lack} after its {len(moves)} moves")
    if goal.within and not goal.is_met_by(position, moves):
        taken = goal.moves_taken(position, moves)
        return Verification("refuted", f"the line takes {taken} moves, but the goal is {goal}")
    feat = "win" if goal == WIN else f"reach {goal}"
    return Verification("confirmed", f"all {len(moves)} moves are legal, and they {feat}")


@collector_paused()
def check_loss(
    position: Position,
    clauses: Iterable[object],
    limits: Limits,
    progress: Progress = unwatched,
    goal: Goal = WIN,
) -> Verification:
    """A certificate with a flaw leaves the loss unconfirmed: it does not show a win."""
    deadline, certificate = time.perf_counter() + limits.seconds, Certificate(position, goal)
    try:
        for count, clause in enumerate(clauses, 1):
            certificate.add(clause)
            if count > limits.nodes or certificate.size > limits.memory:
                return _too_large("max-nodes" if count > limits.nodes else "memory")
            if time.perf_counter() > deadline:
                return _too_large("timeout")
        positions = len(certificate.positions) + len(certificate.reached)
        outlines, done = sum(map(len, certificate.outlines.values())), 0
        for step, is_whole in enumerate(certificate.checks()):
            if is_whole:
                progress("clauses", done := done + 1, outlines + positions)
            if step % _STEPS_TO_A_LOOK == 0:
                keep_within(limits.memory - certificate.size)
            if time.perf_counter() > deadline:
                return _too_large("timeout")
    except FlawError as flaw:
        return Verification("unconfirmed", f"the certificate is no proof: {flaw}")
    finally:
        forget()
    parts = f"{plural(positions, 'position')} and {plural(outlines, 'outline')}"
    way, end = "move", "is won" if goal == WIN else "meets the goal"
    if certificate.reached:
        way, parts = "line that could be short enough", plural(positions, "position")
    return Verification("confirmed", f"no {way} leaves the certificate's {parts}, and none {end}")


def _too_large(limit: str) -> Verification:
    return Verification(
        "unconfirmed", "the certificate could not be checked to its end", limit=limit
    )
