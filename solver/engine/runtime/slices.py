"""Searching in slices, between which Python looks at the clock and sees Ctrl-C.

A *method* is a way to decide a position: a generator that yields the nodes of each slice and
returns what it found. `schedule` shares a budget between the methods.
"""

from collections.abc import Generator
from typing import NamedTuple, Protocol, TypeAlias

from solver.engine.runtime.status import PAUSED
from solver.game.moves import Move
from solver.game.result import Facts

SLICE = 4096  # nodes


class Finding(NamedTuple):
    """A winning line, or else the size of a proof that there is none, and what that shows."""

    method: str
    line: tuple[Move, ...] | None = None
    exhausted: int | None = None
    facts: Facts | None = None


class Allowance:
    """What the schedule and the methods of one worker tell each other."""

    nodes = SLICE  # the most that the next slice may spend
    for_proof = 0  # nodes that the proof is owed beyond its share
    has_room = False  # whether the relaxed game has met two spare columns
    has_hope = False  # whether the relaxed game has failed to prove the loss by itself


Method: TypeAlias = Generator[int, None, Finding | None]


class Search(Protocol):
    """A kernel with its tables."""

    @property
    def nodes(self) -> int: ...

    def advance(self, nodes: int) -> int: ...


def run_to_end(search: Search, allowance: Allowance) -> Generator[int, None, int]:
    status = PAUSED
    while status == PAUSED:
        before = search.nodes
        status = search.advance(allowance.nodes)
        yield search.nodes - before
    return status
