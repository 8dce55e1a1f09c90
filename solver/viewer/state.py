"""What the coach's page is given to draw."""

import hashlib
from typing import Any, TypeAlias

from solver.analysis.coach import wording
from solver.analysis.coach.advising import can_begin_again, outlook_for
from solver.analysis.coach.coach import Coach
from solver.formats.json import coach_file
from solver.formats.typed.printing import move_text
from solver.game.errors import plural
from solver.game.games import GAMES
from solver.game.position import as_shown, cards_of, has_unknown, lay_out
from solver.game.result import UNWINNABLE, WINNABLE
from solver.game.sitting import Sitting
from solver.viewer.drafts import conflicts_in, fault_of
from solver.viewer.page import frame

State: TypeAlias = dict[str, Any]


def stamp_of(coach: Coach) -> str:
    """It changes with every input, so that a page which shows an older state is known."""
    kept = coach.kept
    facts = coach_file.state_of(kept.sitting), kept.past.size, kept.future.size
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def is_waiting(sitting: Sitting) -> bool:
    """Whether the player must say something before there can be advice."""
    return bool(
        sitting.draft or sitting.conflicts or sitting.asked or sitting.held or _asks_undo(sitting)
    )


def state_of(coach: Coach) -> State:
    sitting, draft = coach.sitting, coach.sitting.draft
    way = next(name for name, (undo, _) in wording.UNDO_WAYS.items() if undo == sitting.undo)
    return _game(sitting) | {
        "stamp": stamp_of(coach),
        "can_oops": bool(coach.kept.past.size),
        "can_redo": bool(coach.kept.future.size),
        "undo": "" if sitting.is_undo_assumed else way,
        "undo_ways": [[name, words] for name, (_, words) in wording.UNDO_WAYS.items()],
        "games": {name: game._asdict() for name, game in GAMES.items()},
        "draft": draft
        and coach_file.draft_data(draft)
        | {"fault": fault_of(draft), "conflicts": conflicts_in(draft)},
    }


def _asks_undo(sitting: Sitting) -> bool:
    if not sitting.is_undo_assumed or not has_unknown(sitting.start):
        return False
    outlook = outlook_for(sitting)
    return not (outlook and outlook.verdict == UNWINNABLE)


def _game(sitting: Sitting) -> State:
    """Advice to undo shows the table to stop at."""
    start, conflicts = sitting.start, sitting.conflicts
    advice = None if is_waiting(sitting) else sitting.advice
    move = advice.moves[0] if advice and advice.moves and not advice.undo else None
    asked = [] if conflicts else sitting.asked[:1]
    asks_undo = not (conflicts or asked or sitting.held or sitting.draft) and _asks_undo(sitting)
    if conflicts:
        text = wording.conflict_text(sitting) + ": tap it."
    elif asked:
        text = f"What is the card {sitting.places.place_of(asked[0])}?"
    elif sitting.held:
        text = wording.held_text(sitting)
    elif asks_undo:
        text = wording.UNDO_QUESTION
    elif move:
        text = move_text(lay_out(sitting.table), move)
    elif advice and advice.undo:
        text = f"{wording.undo_text(advice)}, so that your table is this one"
    else:
        text = wording.ending_text(sitting)
    is_lost = bool(advice and advice.verdict == UNWINNABLE)
    return {
        "title": f"{GAMES[start.game].title}, {plural(start.rules.suits, 'suit')}",
        "suits": start.rules.suits,
        "cards": list(cards_of(as_shown(start))),
        "frame": frame((sitting.followed(1) if advice and advice.undo else sitting).places, move),
        "asked": asked,
        "may_have_left": bool(asked) and asked[0] in sitting.may_have_left,
        "asks_undo": asks_undo,
        "conflicts": conflicts,
        "held": len(sitting.held),
        "text": text,
        "outlook": "" if is_lost or sitting.draft else wording.outlook_text(sitting),
        "reason": wording.reason_text(sitting) if advice else "",
        "steps": advice.steps if advice else 0,
        "undoing": bool(advice and advice.undo),
        "certain": bool(advice and advice.verdict == WINNABLE),
        "can_begin_again": can_begin_again(sitting)
        and bool(advice and advice.undo < len(sitting.played)),
        "played": len(sitting.played),
        "blank": sitting.is_blank,
    }
