"""What a page draws of a table: where each card lies, and what moves next."""

from dataclasses import dataclass

from solver.game.moves import Move, Shift
from solver.game.places import Places


@dataclass(frozen=True)
class Frame:
    """Cards are given by their numbers, and the `target` column counts from 0."""

    columns: list[list[int]]
    hidden: list[int]
    stock: list[int]
    finished: list[list[int]]
    moving: list[int]
    target: int | None


def frame_of(places: Places, move: Move | None = None) -> Frame:
    target = move.target - 1 if isinstance(move, Shift) else None
    return Frame(*places, places.carried(move), target)
