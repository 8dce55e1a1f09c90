"""A *strategy* is a way to decide a position. `docs/design.md` shows how to add one.

It runs as a generator, which yields a `Step` after each slice and returns a `Win`, a `Loss`, or
None if it can do no more.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

from solver.engine.board.packing import Packed
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.search import SLICE, Search
from solver.engine.runtime.status import PAUSED
from solver.game.goal import GoalKind
from solver.game.moves import Line
from solver.game.result import Facts


class Win(NamedTuple):
    how: str  # as a result's `method`
    line: Line


class Loss(NamedTuple):
    how: str
    exhausted: int  # the size of the proof
    facts: Facts


class Step(NamedTuple):
    """The nodes of one slice, and what it showed of the position. That sets the stage."""

    nodes: int
    is_roomy: bool = False  # the relaxed game has met two spare columns
    is_hopeful: bool = False  # it has failed to prove the loss by itself
    is_drowning: bool = False  # the proof is lost among shuffles, or has run out of memory
    stuck_for: int = 0  # an attempt has run out of moves, which is worth so many nodes of proof


class Share(NamedTuple):
    """A strategy's part of the nodes in each *stage*, relative to the other strategies' parts."""

    stuck: int = 0  # after an attempt has run out of moves
    fresh: int = 0  # at first, with a long stock: such a deal is all but never lost
    cramped: int = 0  # early, with no stock, while nothing has shown room or hope
    early: int = 0  # any other early stage
    late: int = 0  # the deal has resisted, and the relaxed game may yet prove the loss
    late_with_stock: int = 0
    hopeful: int = 0  # it has resisted, and the relaxed game has found hope
    hopeful_with_stock: int = 0

    @classmethod
    def throughout(cls, part: int) -> Self:
        return cls(*[part] * len(cls._fields))


@dataclass
class Task:
    """What the schedule gives a strategy."""

    packed: Packed
    memory: Memory
    known: Callable[[], Any]  # the cache of dead outlines, which all strategies share
    starving_from: int = 0  # the step of the relaxed game from which it applies that test
    worker: int = 0
    workers: int = 1
    is_stuck: bool = False  # an attempt has run out of moves
    slice: int = SLICE  # the most nodes that the next step may spend
    best: Line = ()  # a line to the goal that has too many moves
    counts: Counter[str] = field(default_factory=Counter)  # for `--stats`


class Clauses(Sized, Iterable[list[Any]], Protocol):
    """Of a certificate."""


class Writing(NamedTuple):
    """A certificate as far as it has been written."""

    clauses: Clauses
    nodes: int
    is_whole: bool


Run: TypeAlias = Generator[Step, None, Win | Loss | None]


class Strategy(NamedTuple):
    name: str
    share: Share
    run: Callable[[Task], Run]
    goals: tuple[GoalKind, ...]  # those for which what it finds is true; it is given no other
    # For one that can return a `Loss`: proves it again, slice by slice. Ends if memory does.
    certify: Callable[[Task], Iterator[Writing]] | None = None
    counters: tuple[str, ...] = ()  # that it always reports in `Task.counts`
    lead: int = 0  # nodes that it is owed at the start, which settles who goes first
    patience: int | None = None  # once it ends, the others go on for so many times as long again
    is_one_search: bool = False  # workers share it, so with no common cache only the first runs it
    waits_for_drowning: bool = False  # it has no turn before a `Step` says so


def steps_of(search: Search, task: Task, stuck_for: int = 0) -> Generator[Step, None, int]:
    """To its end. Returns its status."""
    status = PAUSED
    while status == PAUSED:
        before = search.nodes
        status = search.advance(task.slice)
        yield Step(search.nodes - before, stuck_for=stuck_for)
        stuck_for = 0
    return status
