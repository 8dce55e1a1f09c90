"""Why a position is lost, in a player's words. Each sentence is a fact that its proof shows."""

from collections.abc import Sequence

from solver.game.cards import face
from solver.game.errors import in_words, plural
from solver.game.goal import Goal
from solver.game.position import Position, as_shown
from solver.game.result import Cause, Facts

_NAMED = 3  # blocking cards


def why_never_dealt(position: Position) -> str | None:
    cards, width = sum(map(len, position.columns)), len(position.columns)
    if position.stock and position.rules.dealing == "strict" and cards < width:
        return (
            f"{in_words(cards).capitalize()} card{'s' * (cards != 1)} cannot fill "
            f"{in_words(width)} columns, so under strict dealing the stock can never be dealt."
        )
    return None


def cause_of(position: Position, facts: Facts) -> Cause:
    return Cause(
        no_move=not position.legal_moves(),
        never_deals=why_never_dealt(position) is not None,
        never_finishes=not facts.finishes_a_run,
        never_empties=not facts.empties_a_column,
        blocked_columns=sum(map(bool, facts.covered)),
        covered_cards=sum(facts.covered),
    )


def why_lost(position: Position, cause: Cause, covered: Sequence[int], goal: Goal) -> str:
    if why := why_never_dealt(position):
        return why
    if cause.no_move:
        return "No move is left."
    if goal.within:
        aim = "wins" if goal.runs is None else f"finishes {plural(goal.runs, 'run')}"
        return f"No line of {plural(goal.within, 'move')} or fewer {aim}."
    never = ["no suit can be finished"] * cause.never_finishes
    never += ["no column can be emptied"] * cause.never_empties
    sentences = [f"Whatever is played, {' and '.join(never)}."] * bool(never)
    if cause.covered_cards:
        sentences.append(_blocked(as_shown(position), covered))
    end = "the last suit is" if goal.runs is None else f"{plural(goal.runs, 'run')} can be"
    return " ".join(sentences) or f"Every order of play gets stuck before {end} finished."


def _blocked(position: Position, covered: Sequence[int]) -> str:
    """The cards that hold down most are named."""
    blocked = sorted((i for i, n in enumerate(covered) if n), key=lambda i: -covered[i])
    *names, last = (
        f"the {face(position.columns[i][covered[i]])} in column {i + 1}"
        for i in sorted(blocked[:_NAMED])
    )
    if len(blocked) > _NAMED:
        names, last = [*names, last], f"cards in {plural(len(blocked) - _NAMED, 'more column')}"
    subject = f"{', '.join(names)} and {last}" if names else last
    total = plural(sum(covered), "card")
    return f"T{subject[1:]} can never move, so {total} can never be uncovered."
