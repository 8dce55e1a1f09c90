"""One schedule that shares a budget between seeking a win and seeking a proof."""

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
from solver.engine.runtime.slices import SLICE, Allowance, Finding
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
    finish: float = math.inf  # no worker need go beyond this many nodes of its own


def search(
    position: Position, limits: Limits, jobs: int = 1, progress: Progress = unwatched
) -> Conclusion:
    """Decide a settled position within the limits."""
    deadline = time.perf_counter() + limits.seconds
    jobs = min(jobs, limits.memory // LEAST_MEMORY, limits.nodes)
    race = _Race(Packed(position), limits, jobs, deadline, [0] * jobs)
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


def _work(race: _Race, worker: int, progress: Progress) -> Conclusion:
    """Every worker makes its own attempts at a win. The first one also seeks the proof."""
    budget, memory = race.limits.nodes // race.jobs, Memory(_memory_of(race, worker))
    allowance, known = Allowance(), Known(memory)
    methods = {
        _WIN: seek_win(race.packed, count(worker, race.jobs), memory.share(), allowance),
        _HIDDEN_WIN: seek_hidden_win(
            race.packed, count(worker, race.jobs), known, memory.share(), allowance
        ),
    }
    if worker == 0:
        methods[_PROOF] = seek_proof(race.packed, known, memory.share(), allowance)
    owed = [float(_HEAD_START), 0.0, 0.0]  # nodes; the method that is owed most runs next
    nodes, patience = 0, math.inf
    try:
        while nodes <= race.finish:
            if limit := _limit_hit(race, nodes, budget, patience):
                if limit == "memory":
                    race.finish = min(race.finish, nodes)
                return Conclusion(None, limit, nodes)
            shares = _shares(race, worker, allowance, nodes)
            turn = max((m for m in methods if shares[m]), key=owed.__getitem__, default=_WIN)
            allowance.nodes = min(SLICE, budget - nodes)
            try:
                spent = next(methods[turn])
            except StopIteration as stop:
                if stop.value is not None:
                    # Under a node limit the worker that needed fewest wins, so that runs repeat.
                    race.finish = min(race.finish, nodes) if race.limits.timeout is None else -1
                    return Conclusion(stop.value, None, nodes)
                patience = min(patience, {_WIN: 0, _PROOF: _GRACE * nodes}.get(turn, math.inf))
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


def _shares(
    race: _Race, worker: int, allowance: Allowance, nodes: int
) -> tuple[float, float, float]:
    """The parts of the nodes for each method. Most deals are won soon, and need only the first."""
    has_stock = race.packed.deals_left > 0
    if not (has_stock or allowance.has_hope or worker):
        return 1, 0, 3 * race.jobs**2  # the relaxed game settles most losses
    if nodes < _RESISTANT:
        return 9, 0, race.jobs
    if not has_stock:
        return 1, 7, 2 * race.jobs
    return (3, 9, 8 * race.jobs**2) if allowance.has_hope else (1, 2, 5 * race.jobs**2)


def _memory_of(race: _Race, worker: int) -> int:
    """Attempts are small, so most of the memory goes to the worker with the proof."""
    each = max(LEAST_MEMORY, race.limits.memory // (4 * race.jobs))
    return each if worker else race.limits.memory - each * (race.jobs - 1)


def _limit_hit(race: _Race, nodes: int, budget: int, patience: float) -> str | None:
    if nodes >= budget:
        return "max-nodes"
    if time.perf_counter() >= race.deadline:
        return "timeout"
    return "memory" if nodes >= patience else None
