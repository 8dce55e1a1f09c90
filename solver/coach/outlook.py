"""Whether the game can be won, as far as that can be said: a headline, and the facts behind it."""

from solver.analysis.placements import survey
from solver.analysis.unseen import loss_wherever
from solver.coach.advising import earliest_table
from solver.coach.prompt import Headline, Tone
from solver.game.cards import UNKNOWN
from solver.game.deck import unseen_cards
from solver.game.errors import plural
from solver.game.goal import WIN
from solver.game.limits import Limits
from solver.game.moves import Deal
from solver.game.position import Position, cards_of, has_unknown
from solver.game.result import UNWINNABLE, WINNABLE, Placements, Result
from solver.game.sitting import Sitting

_SAMPLE, _NODES = 20, 30_000
_MOST, _NEARLY_ALL = 0.7, 0.9  # of the guesses


def table_to_survey(sitting: Sitting) -> Position | None:
    """One with unseen cards, for as long as only deals have been made and the goal is the win."""
    if set(sitting.played) - {Deal()} or sitting.goal != WIN:
        return None
    return table if has_unknown(table := earliest_table(sitting)) else None


def surveyed(table: Position) -> Result:
    """How guesses at the unseen cards fare."""
    limits = Limits(None, _NODES)
    loss = loss_wherever(table, limits)
    return loss or survey(table, unseen_cards(table), limits, sample=_SAMPLE)[0]


def headline_of(sitting: Sitting, outlook: Result | None) -> Headline | None:
    """`outlook` is the survey of its table, if it has one."""
    advice, doubts = sitting.advice, plural(len(sitting.doubtful), "card")
    caveat = f" This rests on {doubts} that the picture left in doubt." * bool(sitting.doubtful)
    if sitting.goal != WIN:
        return _of_the_goal(sitting, caveat)
    if sitting.table.won:
        return Headline("The game is won.", "", "good")
    if advice and advice.verdict == WINNABLE:
        return Headline("This game can be won.", f"The rest is certain.{caveat}", "good")
    if advice and advice.verdict == UNWINNABLE:
        return Headline(_loss_text(sitting), f"{advice.why}{caveat}", "bad")
    if outlook and outlook.verdict == UNWINNABLE:
        return Headline(_loss_text(sitting), f"{outlook.why}{caveat}", "bad")
    if outlook and outlook.placements:
        text, tone = _in_plain_words(outlook.placements)
        caveat = " Without undo, a win is harder to find." * (not sitting.undo) + caveat
        return Headline(text, _figures(outlook.position, outlook.placements) + caveat, tone)
    return None


def _of_the_goal(sitting: Sitting, caveat: str) -> Headline:
    advice, goal = sitting.advice, f"Goal: {sitting.goal}."
    if sitting.is_done and not (advice and advice.steps):
        return Headline("The goal is met.", goal, "good")
    if advice and advice.verdict == WINNABLE:
        return Headline(goal, f"It can be met for certain.{caveat}", "good")
    if advice and advice.verdict == UNWINNABLE:
        place = "" if sitting.undo and sitting.is_from_opening else " any more"
        return Headline(f"The goal cannot be met{place}.", f"{goal} {advice.why}{caveat}", "bad")
    explores = sitting.undo and sitting.goal.within and has_unknown(sitting.start)
    return Headline(goal, "First find the cards, then go back for it." if explores else "", "open")


def _loss_text(sitting: Sitting) -> str:
    if sitting.undo and sitting.is_from_opening:
        return "This deal cannot be won."
    place = "from as far back as the coach can go" if sitting.undoable else "from here"
    return f"The game cannot be won {place}."


def _in_plain_words(found: Placements) -> tuple[str, Tone]:
    """A guess that stayed undecided counts neither way."""
    won, lost = found.winnable / found.tried, found.unwinnable / found.tried
    if found.winnable == found.possible:
        return "Winnable, wherever the unseen cards lie.", "good"
    if won >= _MOST:
        return f"{'Very likely' if won >= _NEARLY_ALL else 'Probably'} winnable.", "good"
    if lost >= _MOST:
        return f"{'Very likely' if lost >= _NEARLY_ALL else 'Probably'} lost.", "bad"
    return "It could go either way." if won + lost >= _MOST else "Too hard to tell yet.", "open"


def _figures(table: Position, found: Placements) -> str:
    unseen = plural([*cards_of(table)].count(UNKNOWN), "unseen card")
    rest = [f"{found.unwinnable} cannot"] * bool(found.unwinnable)
    rest += [f"{found.unknown} stayed undecided"] * bool(found.unknown)
    won = f"{found.winnable} of {found.tried} guesses at the {unseen} can be won"
    return f"{'; '.join([won, *rest])}."
