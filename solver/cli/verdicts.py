"""Verdicts in words."""

from solver.analysis.placements import MOST_PLACEMENTS
from solver.cli.answers import card_name
from solver.cli.options import LimitOptions
from solver.game.bound import length_text
from solver.game.cards import shown_as
from solver.game.deck import unseen_cards
from solver.game.errors import plural
from solver.game.goal import WIN
from solver.game.limits import format_size, limits_from
from solver.game.result import UNDECIDED, UNWINNABLE, VERDICTS, Placements, Result


def verdict_text(result: Result, limits: LimitOptions) -> str:
    goal = f"Goal: {result.goal}.\n" if result.goal else ""
    return goal + _finding_text(result, limits)


def _finding_text(result: Result, limits: LimitOptions) -> str:
    if result.placements:
        return _placements_text(result, result.placements, limits)
    if result.verdict == UNDECIDED:
        return (
            f"unknown after {plural(result.nodes, 'position')}: {limit_text(result.limit, limits)}"
        )
    spent = f"{result.method}, {result.seconds:.3f} s" if result.nodes else f"{result.method} line"
    if result.verdict == UNWINNABLE:
        size = plural(result.exhausted or 0, "position")
        return f"unwinnable: exhausted {size} ({spent})\n{result.why}"
    length = length_text(result.position, result.moves, result.lower_bound, result.goal or WIN)
    return f"{length} ({spent})"


def limit_text(limit: str | None, given: LimitOptions) -> str:
    limits = limits_from(**given)
    if limit == "timeout":
        return f"the time limit was hit; raise it with --timeout {10 * limits.seconds:g}"
    if limit == "max-nodes":
        return f"the node limit was hit; raise it with --max-nodes {10 * limits.nodes}"
    return f"the memory limit was hit; raise it with --memory {format_size(4 * limits.memory)}"


def _placements_text(result: Result, found: Placements, limits: LimitOptions) -> str:
    if found.verdict == UNWINNABLE and found.tried > MOST_PLACEMENTS:
        return f"unwinnable, wherever the unknown cards lie.\n{result.why}"
    unseen, complete = unseen_cards(result.position), found.tried == found.possible
    names = " ".join(card_name(shown_as(card, result.position.shown_suits)) for card in unseen)
    cards = (
        f"The unknown cards are {names}."
        if len(unseen) <= 20
        else f"{len(unseen)} cards are unknown."
    )
    scope = f"all {found.tried}" if complete else f"a sample of {found.tried}"
    figures = f"{found.winnable} can be won, {found.unwinnable} cannot"
    figures += f", {found.unknown} stayed undecided" if found.unknown else ""
    if not complete:
        from solver.analysis.wilson import percent_range
        from solver.rates.interval import Tally

        tally = Tally({verdict: getattr(found, verdict) for verdict in VERDICTS})
        figures += f" (95% interval {percent_range(tally.interval)})"
    if found.verdict == UNWINNABLE:
        ending = "unwinnable, wherever they lie."
    elif found.winnable == found.possible:
        ending = "So it can be won wherever they lie, but the line is unknown until they are seen."
    elif found.winnable and found.unwinnable:
        ending = "The verdict is unknown: it depends on where they lie."
    elif found.unknown:
        ending = f"The verdict is unknown: {limit_text(result.limit, limits)}."
    else:
        ending = "The verdict is unknown: there are too many placements to try them all."
    return f"{cards}\nOf {scope} placements, {figures}.\n{ending}"
