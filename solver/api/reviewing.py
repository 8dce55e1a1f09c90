"""`solver.review`."""

from solver.analysis.placements import with_forced_cards
from solver.analysis.review import Review, review_line
from solver.api.sources import Moves, Source, coached_game, resolved, source_name
from solver.formats.loaded import Settings
from solver.game.errors import InputError
from solver.game.limits import (
    Progress,
    limits_from,
    unwatched,
)


def review(
    position: Source,
    moves: Moves | None = None,
    timeout: float | None = None,
    *,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    progress: Progress = unwatched,
) -> Review:
    """Find the move with which a game was lost: in these `moves`, or those of a saved game.

    With face-down cards it also judges each move by what the player could see.
    The limits apply to each position that is tried.
    """
    limits = limits_from(timeout, max_nodes, memory)
    flags = Settings(suits, removal, dealing)
    loaded = coached_game(position, flags) if moves is None else None
    loaded = loaded or resolved(position, moves, flags, lambda table: with_forced_cards(table)[0])
    if loaded.start is None:
        raise InputError(
            f"{source_name(position)} has no moves played; for a table alone, try hint"
        )
    start = with_forced_cards(loaded.start)[0]
    start.play(*loaded.moves)
    return review_line(start, loaded.moves, limits, progress)
