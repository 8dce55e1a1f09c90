"""What a picture of the player's table does to the game."""

from typing import TYPE_CHECKING

from solver.coach.desk import Desk
from solver.coach.offering import offer
from solver.coach.remarks import remark_on
from solver.coach.wording import sentence, watched_text
from solver.formats.loaded import Settings

if TYPE_CHECKING:
    from solver.formats.pictures.sight import Sight

WATCHING = "Watching your app."


def follow_picture(desk: Desk, sight: "Sight") -> bool:
    """Whether it shows the game in hand, which then goes on from there."""
    before = desk.sitting
    if match := desk.coach.watch(sight.glimpse):
        desk.note, desk.astray_from = watched_text(before, match) or desk.note, None
        if match.has_strayed:
            desk.note = f"{desk.note} {remark_on(before, desk.sitting)}".rstrip()
    return bool(match)


def offer_picture(desk: Desk, sight: "Sight") -> None:
    from solver.formats.pictures.cutout import illustrated

    offer(desk, *illustrated(sight, _flags(desk)))


def follow_window(desk: Desk, *, may_offer: bool) -> None:
    """Catch up with the latest frame. What the player has edited is never replaced unasked."""
    sight, draft = desk.seen, desk.sitting.draft
    if not sight or (not draft and desk.is_under_way and follow_picture(desk, sight)):
        return
    read = sight.read(_flags(desk))
    if read.fault:
        desk.watch = f"Watching. {sentence(read.fault)}"
    elif draft:
        heights = [[*map(len, own.position.columns)] for own in (draft, read.draft)]
        if may_offer and draft.picture and not draft.cursor and heights[0] != heights[1]:
            offer_picture(desk, sight)
    elif desk.is_under_way:
        may_be_in_flight = any(column and not card for column, card in read.draft.doubtful)
        if not may_be_in_flight or not may_offer:
            desk.astray_from = desk.sitting.table
    elif may_offer:
        offer_picture(desk, sight)


def _flags(desk: Desk) -> Settings:
    """No picture shows when the app deals."""
    return Settings(dealing=desk.sitting.start.rules.dealing)
