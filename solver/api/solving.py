"""`solver.solve`. What only some of its options need is imported when they are given."""

from dataclasses import replace
from pathlib import Path

from solver.analysis.goals import reach, shortest_if_small, with_most_runs
from solver.analysis.placements import with_forced_cards
from solver.formats.files import FileName
from solver.game.errors import InputError
from solver.game.goal import WIN, Goal
from solver.game.limits import (
    BRIEF,
    Extra,
    Progress,
    extra_seconds,
    limits_from,
    positive,
    unwatched,
)
from solver.game.position import Position
from solver.game.result import UNWINNABLE, Interrupted, Result


def solve(
    position: Position,
    timeout: float | None = None,
    *,
    runs: int | None = None,
    within: int | None = None,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    shorten: Extra = 0,
    optimal: bool = False,
    view: FileName | bool | None = None,
    title: str | None = None,
    proof: FileName | None = None,
    stats: bool = False,
    progress: Progress = unwatched,
) -> Result:
    """Find a winning line or prove that there is none, or else say `unknown`.

    With `runs` the goal is only to finish so many from here, and with `within` to take at most so
    many moves. A line to such a goal always gets the brief shortening, or more.

    `timeout` is in seconds: 60 unless `max_nodes` is given. `memory` is in bytes, or text such
    as "2G". `jobs` is the number of cores. `shorten` spends that many more seconds on a shorter
    line, or if it is "brief" the fixed effort that the command does. `optimal` spends the limits
    once more on proving one shortest. `view` names a page to write, with this `title`. `proof`
    names a file for the certificate of a loss, which spends the limits once more. Unknown cards are
    placed in every way, or in a sample of the ways. `stats` adds what each strategy did.
    """
    limits, jobs = limits_from(timeout, max_nodes, memory), positive(jobs, "jobs")
    extra: Extra = BRIEF if str(shorten) == BRIEF else extra_seconds(shorten)
    position, unseen = with_forced_cards(position)
    (goal := Goal(runs, within)).check(position)
    extra = extra or (0 if goal == WIN else BRIEF)
    if unseen and (view or proof):
        raise InputError("a table with unknown cards has no one line to view, and no one proof")
    if unseen:
        from solver.analysis.unseen import answer

        result = answer(position, unseen, limits, progress, stats, goal)[0]
        return result if goal == WIN else replace(result, goal=goal)
    page, certificate = _checked_outputs(view, proof) if view or proof is not None else (None, None)

    def shown(result: Result) -> Result:
        if page:
            from solver.api import viewing

            viewing.view(result, out=page, title=title)
        return result

    try:
        result = reach(position, goal, limits, jobs, extra, optimal, progress, stats)
        if result.verdict == UNWINNABLE and not goal.within:
            result = with_most_runs(result, limits, extra)
        result = shown(result if goal == WIN else shortest_if_small(result, limits.memory))
    except Interrupted as interrupt:
        shown(interrupt.result)
        raise
    if certificate:
        from solver.api.verifying import certify

        certify(certificate, result, limits, progress)
    return result


def _checked_outputs(
    view: FileName | bool | None, proof: FileName | None
) -> tuple[Path | None, Path | None]:
    """The page and the certificate, before any time is spent."""
    from solver.api.viewing import DEFAULT_PAGE
    from solver.formats.outputs import check_output

    page = check_output(DEFAULT_PAGE if view is True else view, "page") if view else None
    certificate = None if proof is None else check_output(proof, "certificate")
    if page and certificate and page.resolve() == certificate.resolve():
        raise InputError("the page and the certificate need a name each")
    return page, certificate
