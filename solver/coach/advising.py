"""What to undo and what to play.

The stock is read first, by dealing and undoing. After that each piece of advice shows a new card
or wins, so the advice comes to an end. The coach plays on while guesses at the unseen cards can be
won. When they cannot, it backs up until they can.

With a goal other than the win, it plays for the win all the same, since that shows most cards. Once
it has seen enough of them, it goes back and plays for the goal.

A *stop* is a table on the way here, given as the number of moves that lead to it.
"""

from collections.abc import Iterator
from itertools import islice

from solver.analysis.decide import decide
from solver.analysis.goals import reach, with_most_runs
from solver.analysis.leads import (
    NODES,
    best_lead,
    blind_lead,
    guesses,
    remembers_cards,
    until_new_card,
)
from solver.analysis.placements import orders_of
from solver.analysis.unseen import loss_wherever
from solver.game.cards import UNKNOWN
from solver.game.deck import unseen_cards
from solver.game.goal import WIN, Goal, runs_left
from solver.game.limits import BRIEF, DEFAULT_EFFORT, Limits, Progress, unwatched
from solver.game.moves import Deal, Line, moves_in_common
from solver.game.position import Position, deals_left, has_unknown
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Result, Verdict
from solver.game.sitting import Advice, Sitting

_BACK = (0, 8, 18, 30, 45, 65, 90, 120, 160, 220)  # moves, to each stop that is tried
_HOPEFUL = 0.5  # the share of guesses won, with which a lead is worth following
_PEEK = 3  # moves that a new card is worth even in a lost game
_PATIENCE = 8  # times the usual nodes, once those have found nothing
_GOAL_NODES = 100_000
LAST_SECONDS = 3.0
_RESTART_SECONDS = 1.0


def advice_for(sitting: Sitting, seconds: float, progress: Progress = unwatched) -> Advice:
    """`seconds` is for the last search before giving up."""
    table, here = sitting.table, len(sitting.played)
    if sitting.is_done:
        return Advice(verdict=WINNABLE)
    if why := _why_lost(sitting, Limits(None, NODES)):
        return Advice(verdict=UNWINNABLE, why=why)
    if sitting.goal != WIN and _may_know_enough(sitting):
        if found := _for_the_goal(sitting):
            return found
        if not has_unknown(table):
            return _last_word(sitting, seconds, progress)
    if reads_stock(sitting):
        return Advice(moves=until_new_card(table, (Deal(),) * deals_left(table)))
    if not sitting.undo and has_unknown(table) and not remembers_cards(table):
        line = blind_lead(table, DEFAULT_EFFORT)
        return _advice(sitting, here, line) if line else _last_word(sitting, seconds, progress)
    found = _by_guesses(sitting) if has_unknown(table) else _certain(sitting)
    return found or _last_word(sitting, seconds, progress)


def short_win(sitting: Sitting) -> Advice | None:
    """Back to where the coach joined, and a short line from there. While some cards are unseen,
    that is the line which has met the goal."""
    if not can_begin_again(sitting):
        return None
    start, line = sitting.start, sitting.played if sitting.is_done else ()
    if not has_unknown(start):
        line = reach(start, sitting.goal, Limits(LAST_SECONDS), 1, _RESTART_SECONDS).moves or line
    return Advice(len(sitting.played), line, WINNABLE, sitting.is_from_opening) if line else None


def most_runs(sitting: Sitting) -> int:
    """Of a lost game whose cards are all known: those that can be finished since the coach joined,
    as far as a brief search finds."""
    table = earliest_table(sitting)
    more = with_most_runs(Result(table, UNWINNABLE), Limits(None), shorten=0).most_runs or 0
    return runs_left(sitting.start) - runs_left(table) + more


def can_begin_again(sitting: Sitting) -> bool:
    is_known = (sitting.is_done or not has_unknown(sitting.start)) and not sitting.conflicts
    return is_known and bool(sitting.played) and (sitting.is_from_opening or sitting.undo is True)


def reads_stock(sitting: Sitting) -> bool:
    """Whether the advice is to deal, only to see the cards."""
    table = sitting.table
    return UNKNOWN in table.stock and _can_undo_deals(sitting) and Deal() in table.legal_moves()


def earliest_table(sitting: Sitting) -> Position:
    """As far back as the app can go."""
    return sitting.start.play(*sitting.played[: _earliest_stop(sitting)])


def _can_undo_deals(sitting: Sitting) -> bool:
    return sitting.undo is True or (sitting.undo == "to-deal" and sitting.is_from_opening)


def _earliest_stop(sitting: Sitting) -> int:
    return 0 if _can_undo_deals(sitting) else len(sitting.played) - sitting.undoable


def _stops(sitting: Sitting) -> Iterator[tuple[int, Position]]:
    """The nearest first. Deals at the end were made only to read the stock."""
    latest, earliest = len(sitting.played), _earliest_stop(sitting)
    while latest > earliest and sitting.played[latest - 1] == Deal():
        latest -= 1
    for stop in dict.fromkeys([*(max(earliest, latest - back) for back in _BACK), earliest]):
        yield stop, sitting.start.play(*sitting.played[:stop])


def _advice(sitting: Sitting, stop: int, line: Line) -> Advice:
    """Go back to a stop and play a line. No move is undone only to be made again, except that an
    app may count undoing against a limit on the moves, and not a restart."""
    played, whole, goal = sitting.played, sitting.played[:stop] + line, sitting.goal
    verdict: Verdict = UNDECIDED
    if (taken := goal.moves_taken(sitting.start, whole)) is not None and goal.allows(taken):
        whole, verdict = whole[:taken], WINNABLE
    is_counted = verdict == WINNABLE and goal.within and sitting.is_from_opening
    stop = moves_in_common(played, whole)
    if len(played) - stop > (0 if is_counted else sitting.undoable):
        return Advice(len(played), whole, verdict, restart=True)
    return Advice(len(played) - stop, whole[stop:], verdict)


def _taps(advice: Advice) -> int:
    return (1 if advice.restart else advice.undo) + len(advice.moves)


def _by_guesses(sitting: Sitting) -> Advice | None:
    """Where no lead is hopeful, the likeliest one at least shows another card."""
    offers: list[tuple[float, Advice]] = []
    tries = [(stop, table, NODES) for stop, table in _stops(sitting)]
    for stop, table, nodes in [*tries, (*tries[-1][:2], _PATIENCE * NODES)]:
        if lead := best_lead(table, bool(sitting.undo), nodes):
            advice = _advice(sitting, stop, lead.moves)
            offers.append((lead.cost - len(lead.moves) + _taps(advice), advice))
            if _taps(advice) <= _PEEK:
                return advice
            if lead.share >= _HOPEFUL:
                break
    return min(offers, key=lambda offer: offer[0])[1] if offers else None


def _certain(sitting: Sitting) -> Advice | None:
    """With every card known: the shortest win from the nearest two stops that have one."""
    limits = Limits(None, _PATIENCE * NODES)
    winnable = ((s, t) for s, t in _stops(sitting) if decide(t, limits, shorten=None).moves)
    wins = (
        _advice(sitting, stop, decide(table, limits, shorten=BRIEF).moves)
        for stop, table in islice(winnable, 2)
    )
    return min(wins, key=_taps, default=None)


def _may_know_enough(sitting: Sitting) -> bool:
    """Every card is known, or else the runs have been finished, though in too many moves."""
    is_late = sitting.goal.moves_taken(sitting.start, sitting.played) is not None
    return is_late or not has_unknown(sitting.table)


def _for_the_goal(sitting: Sitting) -> Advice | None:
    """A line that needs no unseen card: from here, or else from as far back as the app can go."""
    for stop in dict.fromkeys([len(sitting.played), _earliest_stop(sitting)]):
        if goal := sitting.goal.after(sitting.start, before := sitting.played[:stop]):
            table = sitting.start.play(*before)
            limits = Limits(None, _GOAL_NODES)
            line = reach(guesses(table, seed=2)[0], goal, limits, shorten=BRIEF).moves
            if line and until_new_card(table, line) == line:
                return _advice(sitting, stop, line)
    return None


def _goal_left(sitting: Sitting) -> Goal | None:
    """At the earliest stop."""
    return sitting.goal.after(sitting.start, sitting.played[: _earliest_stop(sitting)])


def _why_lost(sitting: Sitting, limits: Limits) -> str | None:
    """Wherever any unseen cards lie."""
    table, goal = earliest_table(sitting), _goal_left(sitting)
    if not goal:
        return "The moves have been used up."
    if has_unknown(table) and (loss := loss_wherever(table, limits, goal)):
        return loss.why
    return None


def _last_word(sitting: Sitting, seconds: float, progress: Progress) -> Advice:
    """A long search from the earliest stop: a way on, a proof of loss, or giving up."""
    stop, table, goal = _earliest_stop(sitting), earliest_table(sitting), _goal_left(sitting)
    if (why := _why_lost(sitting, Limits(seconds))) or not goal:
        return Advice(verdict=UNWINNABLE, why=why)
    tables, results = guesses(table, seed=2), []
    every_order = len(tables) == orders_of(unseen_cards(table))
    tables = tables if every_order else tables[:1]
    for guess in tables:
        share = Limits(seconds / len(tables))
        results.append(result := reach(guess, goal, share, progress=progress))
        if result.moves:
            return _advice(sitting, stop, until_new_card(table, result.moves))
    if every_order and all(result.verdict == UNWINNABLE for result in results):
        why = "It is lost wherever the unknown cards lie." if len(results) > 1 else results[0].why
        return Advice(verdict=UNWINNABLE, why=why)
    return Advice()
