"""What a search found."""

from dataclasses import dataclass
from typing import Final, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar

from solver.game.answers import Answer, optional, unprinted
from solver.game.goal import Goal
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.score import windows_score

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
WINNABLE: Final = "winnable"
UNWINNABLE: Final = "unwinnable"
UNDECIDED: Final = "unknown"
VERDICTS: tuple[Verdict, ...] = (WINNABLE, UNWINNABLE, UNDECIDED)

Stats: TypeAlias = dict[str, dict[str, float]]  # by strategy, and then by counter

_Partial = TypeVar("_Partial")


class Facts(NamedTuple):
    """What a proof shows of every position that can be reached. True means only "perhaps"."""

    covered: tuple[int, ...]  # by column: how many of its first cards are never uncovered
    empties_a_column: bool
    finishes_a_run: bool

    @classmethod
    def none_of(cls, position: Position) -> Self:
        """Those of a proof that shows nothing but the loss."""
        return cls((0,) * len(position.columns), empties_a_column=True, finishes_a_run=True)


@dataclass(frozen=True)
class Cause:
    """What is proved of a lost position, whatever is played. False means only "not proved"."""

    no_move: bool
    never_deals: bool
    """There are too few cards to fill the columns, which strict dealing requires."""
    never_finishes: bool
    """No run from king to ace can be made."""
    never_empties: bool
    """No column can be emptied."""
    blocked_columns: int
    """How many columns have a card that can never move, with cards beneath it."""
    covered_cards: int
    """How many cards lie beneath those."""


@dataclass(frozen=True)
class Placements:
    """The verdicts of the ways to place a position's unknown cards, or of a sample of them."""

    possible: int
    tried: int
    winnable: int
    unwinnable: int
    unknown: int

    @property
    def share(self) -> float:
        return self.winnable / self.tried

    @property
    def verdict(self) -> Verdict:
        """No one line serves all placements, so only a loss can be certain."""
        return UNWINNABLE if self.unwinnable == self.possible else UNDECIDED


@dataclass(frozen=True)
class Result(Answer):
    """A verdict on a position, and for `winnable` a line that the referee has replayed."""

    position: Position
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    nodes: int = 0
    """Expansions, over all searches."""
    seconds: float = 0.0
    """The search alone."""
    total_seconds: float = 0.0
    """With shortening and the replay."""
    method: str | None = None
    """What decided it: "best-first", "depth-first", "relaxation" or "scrutiny", or under a limit
    on the moves "beam" or "A*"."""
    limit: str | None = None
    """For `unknown`, the limit that was hit: "timeout", "max-nodes" or "memory"."""
    exhausted: int | None = None
    """For `unwinnable`, the positions of the proof, those of the relaxed game included."""
    lower_bound: int | None = None
    """For `winnable`, a length that no line can beat. A line of this length is shortest."""
    why: str | None = None
    """For `unwinnable`, the reason in a player's words."""
    covered: tuple[int, ...] | None = optional()
    """For `unwinnable`, how many of each column's first cards can never be uncovered."""
    cause: Cause | None = optional()
    """For `unwinnable`, the facts behind `why`."""
    goal: Goal | None = optional()
    """If one was set, the verdict and the moves are for that."""
    most_runs: int | None = optional()
    """For `unwinnable`, the most runs that a brief search could finish."""
    most_runs_moves: tuple[Move, ...] | None = optional()
    """The line that finishes them."""
    seed: int | None = None
    numbering: str | None = None
    placements: Placements | None = optional()
    """For a position with unknown cards, what the ways to place them gave."""
    stats: Stats | None = optional()
    """If asked for: each strategy's nodes, seconds and counters. Their names may change."""
    finder: str | None = unprinted()
    """For `unwinnable`, the engine's strategy that can write its certificate."""

    @property
    def shortest(self) -> bool:
        return self.verdict == WINNABLE and self.lower_bound == len(self.moves)

    @property
    def score(self) -> int | None:
        """For `winnable` from an opening of Spider, what Windows gives for the line."""
        return windows_score(self.position, self.moves) if self.verdict == WINNABLE else None

    @property
    def winnable_share(self) -> float | None:
        return self.placements.share if self.placements else None


class Interrupted(KeyboardInterrupt, Generic[_Partial]):
    """Ctrl-C came when there was something to keep: the best line so far, or the first deals."""

    def __init__(self, result: _Partial) -> None:
        self.result = result
