"""Why a reading is no table of our games, in words that say what to do."""

from collections.abc import Sequence

from solver.formats.pictures.counts import Count
from solver.formats.pictures.doubting import Reading
from solver.formats.pictures.other_games import alternates, named_by_shape, opened_as, stray_breaks
from solver.formats.pictures.shapes import Surroundings
from solver.game.errors import plural
from solver.game.games import GAMES, WIDTHS, WIDTHS_IN_WORDS

_MOST_STRAY_BREAKS = 1  # which may be a misread card
_PLAIN, _MOST_FORCED = 4.5, 25.0  # costs: of a name that is plainly wrong, and of all those


def fault_of(
    best: Reading, seen: Sequence[Count], around: Surroundings, is_named: bool
) -> str | None:
    """`seen` are the columns, however many. A player who has named the game is believed."""
    name = opened_as(seen) or opened_as(best.shape.columns)
    if name and not is_named:
        return f"this looks like {name}, which Cobweb does not play"
    cause = _miscount(best, seen) or (None if is_named else _foreign_play(best, around))
    is_foreign = around.face_up > len(around.runs) or alternates(seen) or _is_unreachable(best)
    name = named_by_shape(best.shape.columns if best.shape.adds_up else seen, bool(around.stock))
    if cause and name and (is_foreign or len(seen) not in WIDTHS or _has_waste(best, around)):
        return f"this looks like {name}, which Cobweb does not play: {cause}"
    return cause


def _miscount(best: Reading, seen: Sequence[Count]) -> str | None:
    shape = best.shape
    if unread := [n for n, column in enumerate(shape.columns, 1) if column.is_unread]:
        return f"the face-up cards of column {unread[0]} cannot be read"
    if not shape.adds_up and len(seen) not in WIDTHS:
        return f"the picture shows {len(seen)} columns, but {WIDTHS_IN_WORDS}"
    if not shape.adds_up:
        return (
            f"the {shape.cards} cards that were counted do not make up the pack with any stock and "
            "finished runs that fit the picture; one may be covered, cut off or miscounted"
        )
    if best.forced.sum(where=best.forced > _PLAIN) > _MOST_FORCED:
        return f"{GAMES[shape.game].title} has fewer copies of some cards than the picture shows"
    return None


def _foreign_play(best: Reading, around: Surroundings) -> str | None:
    shape, title = best.shape, GAMES[best.shape.game].title
    if _is_unreachable(best):
        dealt = f" with {plural(shape.deals, 'deal')} left" * bool(GAMES[shape.game].stock)
        return f"more cards lie out of sequence than {title} can have{dealt}, or some are misread"
    if _has_waste(best, around):
        return f"a face-up card lies beside the columns, though no run of {title} is finished"
    if len(shape.columns) == min(WIDTHS) and alternates(shape.columns):
        return "its cards are built in alternating colours"
    return None


def _is_unreachable(best: Reading) -> bool:
    shape = best.shape
    return stray_breaks(shape.columns, GAMES[shape.game], shape.stock) > _MOST_STRAY_BREAKS


def _has_waste(best: Reading, around: Surroundings) -> bool:
    """Seven columns are also Klondike's, so for those a card apart is not put down to chance."""
    finished = best.shape.finished * best.shape.adds_up
    return len(best.shape.columns) == min(WIDTHS) and around.face_up > finished
