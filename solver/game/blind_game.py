"""What the blind player did with one deal."""

from dataclasses import dataclass

from solver.game.answers import Answer
from solver.game.moves import Line
from solver.game.position import Position


@dataclass(frozen=True)
class BlindGame(Answer):
    """One game of the blind player. `deals`, `won` and `interval` are as in a `Rate` of one."""

    position: Position
    moves: Line
    deals: int
    won: int
    interval: tuple[float, float]
    effort: int
    seconds: float
    seed: int | None = None
    numbering: str | None = None
