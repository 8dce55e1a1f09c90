"""One schedule that shares a budget between seeking a win, a hidden win and a proof."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from solver.engine.board.packing import Packed
from solver.engine.proof.hidden_wins import seek_hidden_win
from solver.engine.proof.known import Known
from solver.engine.proof.prover import seek_proof
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.slices import SLICE, Allowance, Finding, Method
from solver.engine.win.restarts import seek_win
from solver.game.limits import LEAST_MEMORY, Limits, Progress, unwatched
from solver.game.position import Position

_WIN, _HIDDEN_WIN, _PROOF = range(3)
_HEAD_START = 1000  # nodes
_RESISTANT = 200_000  # nodes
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


def _methods(race: _Race, worker: int, memory: Memory, allowance: Allowance) -> dict[int, Method]:
    """Every worker makes its own attempts at a win. Those with one cache share the proof too."""
    packed, known = race.packed, race.known or Known(memory)
    methods = {
        _WIN: seek_win(packed, count(worker, race.jobs), memory.share(), allowance),
        _HIDDEN_WIN: seek_hidden_win(
            packed, count(worker, race.jobs), known, memory.share(), allowance
        ),
    }
    if worker == 0 or race.known:
        methods[_PROOF] = seek_proof(packed, worker, known, memory.share(), allowance)
    return methods


def _work(race: _Race, worker: int, progress: Progress) -> Conclusion:
    memory = Memory(_memory_of_others(race.limits, race.jobs)) if worker else race.memory
    budget, allowance = race.limits.nodes // race.jobs, Allowance()
    methods = _methods(race, worker, memory, allowance)
    owed = [float(_HEAD_START), 0.0, 0.0]  # nodes; the method that is owed most runs next
    nodes, patience = 0, math.inf
    try:
        while nodes <= race.finish:
            if limit := _limit_hit(race, nodes, budget, patience):
                if limit == "memory":
                    race.finish = min(race.finish, nodes)
                return Conclusion(None, limit, nodes)
            shares = _shares(race.packed.deals_left > 0, allowance.has_hope, nodes)
            turn = max((m for m in methods if shares[m]), key=owed.__getitem__, default=_WIN)
            allowance.nodes = min(SLICE, budget - nodes)
            try:
                spent = next(methods[turn])
            except StopIteration as stop:
                if stop.value is not None:
                    # Under a node limit the worker that needed fewest wins, so that runs repeat.
                    race.finish = min(race.finish, nodes) if race.limits.timeout is None else -1
                    return Conclusion(stop.value, None, nodes)
                if turn == _WIN or (turn == _PROOF and worker == 0):  # it ran out of memory
                    patience = _GRACE * nodes if turn == _PROOF else 0
                del methods[turn]
                continue
            nodes += spent
            total = sum(shares[method] for method in methods) or 1
            for method in methods:
                owed[method] += spent * (shares[method] / total - (method == turn))
            owed[_PROOF], allowance.for_proof = owed[_PROOF] + 2 * allowance.for_proof, 0
            race.spent[worker] = nodes
            progress("positions", sum(race.spent), None)
        return Conclusion(None, None, nodes)
    finally:
        for running in methods.values():
            running.close()
        memory.release()


def _shares(has_stock: bool, has_hope: bool, nodes: int) -> tuple[int, int, int]:
    """The parts of the nodes for each method. Most deals are won soon, and need only the first."""
    if not (has_stock or has_hope):
        return 1, 0, 3  # the relaxed game settles most losses
    if nodes < _RESISTANT:
        return 9, 0, 1
    if not has_stock:
        return 1, 7, 2
    return (3, 9, 8) if has_hope else (1, 2, 5)


def _memory_of_others(limits: Limits, jobs: int) -> int:
    """Of each worker but the first. Attempts are small, and the first has the proof's cache."""
    return max(LEAST_MEMORY, limits.memory // (4 * jobs))


def _limit_hit(race: _Race, nodes: int, budget: int, patience: float) -> str | None:
    if nodes >= budget:
        return "max-nodes"
    if time.perf_counter() >= race.deadline:
        return "timeout"
    return "memory" if nodes >= patience else None
