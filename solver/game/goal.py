"""What a line is to achieve: the win, or a challenge short of it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from solver.game.cards import RUN_LENGTH
from solver.game.errors import InputError, plural
from solver.game.limits import positive
from solver.game.moves import Line
from solver.game.position import Position, lay_out
from solver.game.table import Table

# What a search must be sound for: the whole win, fewer runs, or either with a limit on the moves.
GoalKind: TypeAlias = Literal["win", "runs", "within"]

MOST_MOVES_ALLOWED = 4000  # the range of the priorities of A*


@dataclass(frozen=True)
class Goal:
    """To finish so many `runs`, or else all, `within` so many moves, or else in any number. Both
    count from the position in hand. A run is finished when it leaves the table."""

    runs: int | None = None
    within: int | None = None

    def __post_init__(self) -> None:
        for name, value in (("runs", self.runs), ("within", self.within)):
            if value is not None:
                object.__setattr__(self, name, positive(value, name))
        if (self.within or 0) > MOST_MOVES_ALLOWED:
            raise InputError(f"within must be at most {MOST_MOVES_ALLOWED:,} moves")

    def __str__(self) -> str:
        aim = "the win" if self.runs is None else plural(self.runs, "run")
        return f"{aim} within {plural(self.within, 'move')}" if self.within else aim

    def check(self, start: Position) -> None:
        if (self.runs or 0) > (left := runs_left(start)):
            raise InputError(
                f"this table has {plural(left, 'run')} left to finish, not {self.runs}: "
                "runs count from here"
            )

    def cards_kept(self, start: Position) -> int:
        """How many may still be in play when it is met."""
        return 0 if self.runs is None else max(0, cards_in_play(start) - RUN_LENGTH * self.runs)

    def kind(self, start: Position) -> GoalKind:
        return "within" if self.within else "runs" if self.cards_kept(start) else "win"

    def is_finished_on(self, table: Position | Table, start: Position) -> bool:
        """Whether its runs have left since the `start`, in however many moves."""
        return cards_in_play(table) <= self.cards_kept(start)

    def allows(self, moves: int) -> bool:
        return self.within is None or moves <= self.within

    def moves_taken(self, start: Position, line: Line) -> int | None:
        """How many of a line's moves finish the runs, whether or not it `allows` so many. The
        referee plays the whole line."""
        table, kept = lay_out(start), self.cards_kept(start)
        counts = [cards_in_play(table)]
        for move in line:
            table.play(move)
            counts.append(cards_in_play(table))
        return next((made for made, cards in enumerate(counts) if cards <= kept), None)

    def is_met_by(self, start: Position, line: Line) -> bool:
        taken = self.moves_taken(start, line)
        return taken is not None and self.allows(taken)

    def after(self, start: Position, line: Line) -> "Goal | None":
        """What is left of it once a line that does not meet it has been played. None if that has
        used up the moves."""
        if not self.allows(len(line) + 1):
            return None
        runs = runs_left(start.play(*line)) - self.cards_kept(start) // RUN_LENGTH
        return Goal(self.runs and runs, self.within and self.within - len(line))


WIN = Goal()


def cards_in_play(table: Position | Table) -> int:
    return sum(map(len, table.columns), len(table.stock))


def runs_left(table: Position | Table) -> int:
    return cards_in_play(table) // RUN_LENGTH
