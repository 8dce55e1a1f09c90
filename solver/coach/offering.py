"""From a table that the player brings to the game in hand, with no more questions than it needs."""

from solver.coach.desk import Desk
from solver.coach.drafts import position_of
from solver.coach.faults import fault_of
from solver.coach.wording import table_summary
from solver.game.doubts import WHOLE_TABLE, Cutout, Draft


def offer(desk: Desk, draft: Draft, cutout: Cutout | None = None) -> None:
    """One that was refused opens in the editor, and any other leads through its doubts."""
    desk.coach.edit(draft._replace(cursor=WHOLE_TABLE) if draft.refusal else draft, cutout)
    desk.note = "" if draft.refusal else f"Read {table_summary(draft.position)}."
    begin_if_settled(desk)


def begin_if_settled(desk: Desk) -> None:
    """A game under way is never replaced unasked."""
    draft = desk.draft
    if not (draft.cursor or draft.doubtful or desk.is_under_way or fault_of(draft)):
        desk.coach.begin(position_of(draft))
        desk.note = f"Read {table_summary(desk.sitting.start)}."
