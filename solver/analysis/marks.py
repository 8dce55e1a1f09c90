"""Every legal move of a table, from the best to the worst."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace

from solver.analysis.chances import Assessor, has_cards_to_see, in_sight
from solver.game.answers import optional
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Verdict

MARKS: dict[Verdict, str] = {WINNABLE: "safe", UNDECIDED: "unknown", UNWINNABLE: "losing"}


@dataclass(frozen=True)
class Mark:
    """A legal move, and whether it is "safe", "losing" or "unknown", given every known card."""

    move: Move
    mark: str
    chance: float | None = optional()
    """Where cards are face down or undealt: of winning after it, from the cards in sight alone."""


def ranked(position: Position, marks: Iterable[Mark], advised: Move | None) -> tuple[Mark, ...]:
    """By their chances, if they have any, and then by their marks."""
    if has_cards_to_see(position):
        marks = _with_chances(position, marks)
    order = list(MARKS.values())
    return tuple(
        sorted(marks, key=lambda m: (-(m.chance or 0), order.index(m.mark), m.move != advised))
    )


def _with_chances(position: Position, marks: Iterable[Mark]) -> list[Mark]:
    view = in_sight(position)
    with closing(Assessor(position)) as assessor:
        prospects = [(mark, assessor.after(view, mark.move)) for mark in marks]
    return [replace(mark, chance=own and round(own.chance, 4)) for mark, own in prospects]
