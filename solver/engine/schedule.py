"""One schedule that shares a budget between the strategies, on one core or several."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from solver.engine.board.packing import Packed, decode_line
from solver.engine.relaxed.known import Known
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.search import SLICE
from solver.engine.strategies import STRATEGIES, strategies_for
from solver.engine.strategy import Loss, Step, Strategy, Task, Win, Writing
from solver.engine.turns import Turns
from solver.engine.win.first_attempt import FirstAttempt, make_first_attempt
from solver.engine.win.restarts import ATTEMPTS, burst_after
from solver.game.limits import LEAST_MEMORY, Limits, Progress, unwatched
from solver.game.moves import Line
from solver.game.platform import IN_BROWSER
from solver.game.position import Position
from solver.game.result import Stats

_STARVING_FROM = 2000  # steps of the relaxed game. A proof without that test tells more of why.
_FIRST_SLICE = 512  # nodes. The first turns are short, since they soon show who deserves more.
_NEVER = 1 << 62


class Conclusion(NamedTuple):
    """A finding and the name of its `finder`, or else the limit that was hit."""

    finding: Win | Loss | None
    finder: str | None
    limit: str | None
    nodes: int
    stats: Stats | None = None


@dataclass
class _Race:
    """What the workers on one position share."""

    packed: Packed
    limits: Limits
    starving_from: int
    first: FirstAttempt
    deadline: float
    spent: list[int]  # by each worker, since the first attempt
    memory: Memory  # the first worker's
    known: Known | None  # a cache for all, unless runs must repeat
    best: Line  # as in a `Task`
    runs: list["_Running"] = field(default_factory=list)
    finish: float = math.inf  # no worker need go beyond this many nodes of its own

    @property
    def jobs(self) -> int:
        return len(self.spent)


class _Running:
    """A strategy that one worker has begun."""

    def __init__(self, strategy: Strategy, task: Task) -> None:
        self.strategy, self.task, self.steps = strategy, task, strategy.run(task)
        self.nodes, self.seconds = 0, 0.0

    def step(self, most: int) -> Step:
        """Raises `StopIteration`, with what it found, at its end."""
        start, self.task.slice = time.perf_counter(), most
        try:
            step = next(self.steps)
        finally:
            self.seconds += time.perf_counter() - start
        self.nodes += step.nodes
        return step


def search(
    position: Position,
    limits: Limits,
    jobs: int = 1,
    progress: Progress = unwatched,
    exact_cover: bool = False,
    stats: bool = False,
    first: FirstAttempt | None = None,
    repeatable: bool = False,
    best: Line = (),
) -> Conclusion:
    """Decide a settled position within the limits. Its `first` attempt may have been made, and
    then brings the goal. `best` is a line to that with too many moves.

    Under a time limit the workers help each other, so that which line is found depends on their
    pace. If it must be `repeatable`, they work as under a node limit alone. For an `exact_cover`
    a proof takes longer, and shows more cards to be covered for good.
    """
    first = first or make_first_attempt(Packed(position), limits)
    if first.codes is not None:
        win = Win("best-first", decode_line(first.codes))
        return Conclusion(
            win, ATTEMPTS.name, None, first.nodes, _stats_of([], first) if stats else None
        )
    deadline = time.perf_counter() + limits.seconds - first.seconds
    jobs = 1 if IN_BROWSER or first.packed.goal.within else jobs
    jobs = max(1, min(jobs, limits.memory // LEAST_MEMORY, limits.nodes - first.nodes))
    memory = Memory(limits.memory - (jobs - 1) * _memory_of_others(limits, jobs))
    shares_cache = jobs > 1 and limits.timeout is not None and not repeatable
    shared = Known(memory.share()) if shares_cache else None
    starving_from = _NEVER if exact_cover else _STARVING_FROM
    race = _Race(
        first.packed, limits, starving_from, first, deadline, [0] * jobs, memory, shared, best
    )
    found = _work(race, 0, progress) if jobs == 1 else _work_together(race, progress)
    counted = _stats_of(race.runs, first) if stats else None
    return found._replace(nodes=first.nodes + sum(race.spent), stats=counted)


def write_down(packed: Packed, finder: str | None, memory_limit: int) -> Iterator[Writing]:
    """The certificate of a loss, by the strategy that found it or else by the first that can.

    The `finder` may be one for the same runs with no limit on the moves, whose proof holds too."""
    able = (own for own in strategies_for(packed) if own.certify)
    strategy = next(own for own in STRATEGIES if own.name == finder) if finder else next(able)
    assert strategy.certify
    memory = Memory(memory_limit)
    task = Task(packed, memory, cache(lambda: Known(memory)))
    return strategy.certify(task)


def _work_together(race: _Race, progress: Progress) -> Conclusion:
    with ThreadPoolExecutor(race.jobs - 1) as pool:
        try:
            others = [pool.submit(_work, race, n, unwatched) for n in range(1, race.jobs)]
            conclusions = [_work(race, 0, progress), *(other.result() for other in others)]
        finally:
            race.finish = -1
    return min(
        conclusions, key=lambda o: (o.finding is None, o.nodes if o.finding else o.limit is None)
    )


def _work(race: _Race, worker: int, progress: Progress) -> Conclusion:
    memory = Memory(_memory_of_others(race.limits, race.jobs)) if worker else race.memory
    strategies = {
        own.name: own
        for own in strategies_for(race.packed)
        if not own.is_one_search or race.known or worker == 0
    }
    running, own_cache = dict[str, _Running](), race.known
    spent_first, is_stuck = race.first.nodes, race.first.is_stuck
    turns = Turns(race.packed.position, is_stuck * burst_after(spent_first))
    budget = (race.limits.nodes - spent_first) // race.jobs
    nodes, patience = 0, math.inf

    def known() -> Known:
        nonlocal own_cache
        own_cache = own_cache or Known(memory)
        return own_cache

    try:
        while nodes <= race.finish:
            # 1. Stop at a limit.
            if limit := _limit_hit(nodes, budget, race.deadline, patience if strategies else 0):
                if limit == "memory":
                    race.finish = min(race.finish, nodes)
                return Conclusion(None, None, limit, nodes)
            # 2. Choose a strategy, and begin it at its first turn.
            strategy = strategies[turn := turns.next(strategies.values(), nodes)]
            if turn not in running:
                parts = race.packed, memory.share(), known, race.starving_from
                task = Task(*parts, worker, race.jobs, is_stuck, best=race.best)
                running[turn] = _Running(strategy, task)
            # 3. Give it a slice.
            try:
                step = running[turn].step(min(SLICE, max(_FIRST_SLICE, nodes), budget - nodes))
            except StopIteration as stop:
                if stop.value is not None:
                    # Where runs must repeat, the worker that needed fewest nodes wins.
                    race.finish = -1 if race.known else min(race.finish, nodes)
                    return Conclusion(stop.value, turn, None, nodes)
                if strategy.patience is not None and not (strategy.is_one_search and worker):
                    patience = min(patience, strategy.patience * (spent_first + nodes))
                del strategies[turn]
                continue
            turns.charge(turn, step)
            race.spent[worker] = nodes = nodes + step.nodes
            progress("positions", spent_first + sum(race.spent), None)
        return Conclusion(None, None, None, nodes)
    finally:
        for run in running.values():
            run.steps.close()
        race.runs += running.values()
        memory.release()


def _stats_of(runs: list[_Running], first: FirstAttempt) -> Stats:
    """Summed over the workers. The first attempt counts as an attempt."""
    stats: Stats = {}
    for strategy in strategies_for(first.packed):
        own, counts = [run for run in runs if run.strategy is strategy], Counter[str]()
        for run in own:
            counts.update(run.task.counts)
        stats[strategy.name] = {
            "nodes": sum(run.nodes for run in own),
            "seconds": round(sum(run.seconds for run in own), 6),
            **dict.fromkeys(strategy.counters, 0),
            **counts,
        }
    own_counts = {"nodes": first.nodes, "seconds": first.seconds, "attempts": 1}
    if attempts := stats.get(ATTEMPTS.name):
        for name, count in (own_counts | {"out of moves": first.is_stuck}).items():
            attempts[name] = round(attempts[name] + count, 6)
    return stats


def _memory_of_others(limits: Limits, jobs: int) -> int:
    """Of each worker but the first. Attempts are small, and the first has the proof's cache."""
    return max(LEAST_MEMORY, limits.memory // (4 * jobs))


def _limit_hit(nodes: int, budget: int, deadline: float, patience: float) -> str | None:
    if nodes >= budget:
        return "max-nodes"
    if time.perf_counter() >= deadline:
        return "timeout"
    return "memory" if nodes >= patience else None
