"""One schedule that shares a budget between seeking a win and seeking a proof."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from solver.engine.board.packing import Packed
from solver.engine.proof.prover import seek_proof
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.slices import SLICE, Allowance, Finding
from solver.engine.win.restarts import seek_win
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
    budget = race.limits.nodes // race.jobs
    memory = Memory(_memory_of(race, worker))
    allowance = Allowance()
    wins = seek_win(race.packed, count(worker, race.jobs), memory.share(), allowance)
    proof = seek_proof(race.packed, memory.share(), allowance) if worker == 0 else None
    nodes = 0
    patience = math.inf
    try:
        while nodes <= race.finish:
            if limit := _limit_hit(race, nodes, budget, patience):
                if limit == "memory":
                    race.finish = min(race.finish, nodes)
                return Conclusion(None, limit, nodes)
            method = proof if proof and allowance.owed_to_proof > 0 else wins
            allowance.nodes = min(SLICE, budget - nodes)
            try:
                spent = next(method)
            except StopIteration as stop:
                if stop.value is not None:
                    # Under a node limit the worker that needed fewest wins, so that runs repeat.
                    race.finish = min(race.finish, nodes) if race.limits.timeout is None else -1
                    return Conclusion(stop.value, None, nodes)
                patience, proof = (_GRACE * nodes if method is proof else 0), None
                continue
            nodes += spent
            share = min(allowance.proof_share * race.jobs, 1)
            allowance.owed_to_proof += round(spent * (share - (method is proof)))
            race.spent[worker] = nodes
            progress("positions", sum(race.spent), None)
        return Conclusion(None, None, nodes)
    finally:
        wins.close()
        if proof:
            proof.close()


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
