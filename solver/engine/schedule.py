"""One schedule that shares a budget between seeking a win, a hidden win and a proof."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from solver.engine.board.packing import Packed
from solver.engine.proof.hidden_wins import seek_hidden_win, warm_up_hidden_wins
from solver.engine.proof.known import Known
from solver.engine.proof.prover import seek_proof
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.slices import SLICE, Allowance, Finding, Method
from solver.engine.runtime.turns import HIDDEN_WIN, PROOF, WIN, Turns
from solver.engine.win.restarts import seek_win
from solver.game.games import GAMES
from solver.game.limits import LEAST_MEMORY, Limits, Progress, unwatched
from solver.game.position import Position

_GRACE = 4  # once the proof is out of memory, wins are sought for this many times as long again


class Conclusion(NamedTuple):
    """A finding, or else the limit that was hit."""

    finding: Finding | None
    limit: str | None
    nodes: int


@dataclass
class _Race:
    """What the workers on one position share."""

    packed: Packed
    limits: Limits
    jobs: int
    deadline: float
    spent: list[int]
    memory: Memory  # the first worker's
    known: Known | None  # a cache for all, unless runs must repeat
    finish: float = math.inf  # no worker need go beyond this many nodes of its own


def search(
    position: Position, limits: Limits, jobs: int = 1, progress: Progress = unwatched
) -> Conclusion:
    """Decide a settled position within the limits."""
    deadline = time.perf_counter() + limits.seconds
    jobs = min(jobs, limits.memory // LEAST_MEMORY, limits.nodes)
    memory = Memory(limits.memory - (jobs - 1) * _memory_of_others(limits, jobs))
    shared = Known(memory.share()) if jobs > 1 and limits.timeout else None
    race = _Race(Packed(position), limits, jobs, deadline, [0] * jobs, memory, shared)
    if jobs == 1:
        return _work(race, 0, progress)
    with ThreadPoolExecutor(jobs - 1) as pool:
        try:
            others = [pool.submit(_work, race, worker, unwatched) for worker in range(1, jobs)]
            conclusions = [_work(race, 0, progress), *(other.result() for other in others)]
        finally:
            race.finish = -1
    best = min(
        conclusions, key=lambda o: (o.finding is None, o.nodes if o.finding else o.limit is None)
    )
    return best._replace(nodes=sum(race.spent))


def _later_methods(
    race: _Race, worker: int, memory: Memory, allowance: Allowance
) -> dict[int, Method]:
    """Those that most deals never need. Workers with one cache share the proof."""
    packed, known = race.packed, race.known or Known(memory)
    methods = {
        HIDDEN_WIN: seek_hidden_win(
            packed, count(worker, race.jobs), known, memory.share(), allowance
        ),
    }
    if worker == 0 or race.known:
        methods[PROOF] = seek_proof(packed, worker, known, memory.share(), allowance)
    return methods


def _work(race: _Race, worker: int, progress: Progress) -> Conclusion:
    memory = Memory(_memory_of_others(race.limits, race.jobs)) if worker else race.memory
    budget, allowance = race.limits.nodes // race.jobs, Allowance()
    methods = {WIN: seek_win(race.packed, count(worker, race.jobs), memory.share(), allowance)}
    position = race.packed.position
    turns = Turns(GAMES[position.game].decks, len(position.stock), allowance)
    nodes, patience, deadline, is_alone = 0, math.inf, race.deadline, True
    try:
        while nodes <= race.finish:
            if limit := _limit_hit(nodes, budget, deadline, patience):
                if limit == "memory":
                    race.finish = min(race.finish, nodes)
                return Conclusion(None, limit, nodes)
            if is_alone and not turns.is_head_start(nodes):
                is_alone = False
                methods |= _later_methods(race, worker, memory, allowance)
            turn, allowance.nodes = turns.next(methods, nodes), min(SLICE, budget - nodes)
            if turn == HIDDEN_WIN:
                deadline += _seconds_of(warm_up_hidden_wins)  # few deals need that compiled
            try:
                spent = next(methods[turn])
            except StopIteration as stop:
                if stop.value is not None:
                    # Under a node limit the worker that needed fewest wins, so that runs repeat.
                    race.finish = min(race.finish, nodes) if race.limits.timeout is None else -1
                    return Conclusion(stop.value, None, nodes)
                if turn == WIN or (turn == PROOF and worker == 0):  # it ran out of memory
                    patience = _GRACE * nodes if turn == PROOF else 0
                del methods[turn]
                continue
            turns.charge(turn, spent)
            race.spent[worker] = nodes = nodes + spent
            progress("positions", sum(race.spent), None)
        return Conclusion(None, None, nodes)
    finally:
        for running in methods.values():
            running.close()
        memory.release()


def _seconds_of(task: Callable[[], None]) -> float:
    start = time.perf_counter()
    task()
    return time.perf_counter() - start


def _memory_of_others(limits: Limits, jobs: int) -> int:
    """Of each worker but the first. Attempts are small, and the first has the proof's cache."""
    return max(LEAST_MEMORY, limits.memory // (4 * jobs))


def _limit_hit(nodes: int, budget: int, deadline: float, patience: float) -> str | None:
    if nodes >= budget:
        return "max-nodes"
    if time.perf_counter() >= deadline:
        return "timeout"
    return "memory" if nodes >= patience else None
