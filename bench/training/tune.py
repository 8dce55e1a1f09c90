"""Tune one set of weights with an evolution strategy, and write it to the engine's weights.json.

KIND is search (finding a win), hard (finding one that search misses), elusive (the same with every
move), beam (shortening it) or goal (shortening a line to fewer runs).
Tune again after `bench.training.train`.
"""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle
from typing import Any

import click
import numpy as np

from bench.training.evolution import Run, evolved, run_options
from solver.analysis.decide import decide
from solver.deals import deal
from solver.engine.board.moves import TO_LENGTHEN
from solver.engine.board.packing import Packed
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import TUNED_FILE, Guide, family_of, tuned
from solver.engine.score.weights import Weights
from solver.engine.shorten.beams import swept
from solver.engine.shorten.tidy import tidied
from solver.engine.win.attempt import Attempt
from solver.game.games import MRS_MOP, game_named
from solver.game.goal import Goal
from solver.game.limits import Limits
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import WINNABLE

ATTEMPT_SIZE = 1 << 13
BEAM_WIDTH, GOAL_WIDTH = 60, 300
GOAL_SUITS = 4, 4, 2, 1  # of the deals, in turn
LENGTH_WEIGHT = 1
OVERHEAD = 300  # dealing and replaying cost about as much as this many nodes


def attempted(
    position: Position, guide: Guide, size: int, complete: bool = False
) -> tuple[int, Line]:
    """The nodes and the cleaned line of one attempt. A failure is charged thrice its size."""
    memory = Memory(1 << 30)
    attempt = Attempt(Packed(position), guide, size, memory, complete=complete)
    while (status := attempt.advance(size)) == PAUSED:
        pass
    line = tidied(position, attempt.line(), attempt.nodes) if status == WON else ()
    memory.release()
    return attempt.nodes if line else 3 * size, line


def search_cost(positions: list[Position], guide: Guide) -> float:
    """The nodes to a win, and its length."""
    nodes, lines = zip(*(attempted(p, guide, ATTEMPT_SIZE) for p in positions), strict=True)
    length = np.mean([len(line) for line in lines if line] or [1000])
    return float(np.mean(np.log(np.array(nodes) + OVERHEAD)) + LENGTH_WEIGHT * np.log(length))


def hard_cost(positions: list[Position], guide: Guide, complete: bool = False) -> float:
    """The nodes to a win, however long."""
    nodes = [attempted(position, guide, 2 * ATTEMPT_SIZE, complete)[0] for position in positions]
    return float(np.mean(np.log(np.array(nodes) + 8 * OVERHEAD)))


def beam_cost(positions: list[Position], guide: Guide) -> float:
    """The length that a narrow beam reaches."""
    lengths = []
    for position in positions:
        _, first = attempted(position, tuned(position.game, "search"), 4 * ATTEMPT_SIZE)
        *_, (line, _) = swept(Packed(position), first, guide, BEAM_WIDTH, TO_LENGTHEN, 1 << 30)
        lengths.append(len(line))
    return float(np.mean(lengths))


def goal_cost(positions: list[Position], guide: Guide) -> float:
    """Likewise, to one, two or four runs."""
    lengths = []
    for position, runs in zip(positions, cycle((1, 2, 1, 2, 4))):
        goal = Goal(runs)
        if first := decide(position, Limits(None, ATTEMPT_SIZE), goal=goal).moves:
            packed = Packed(position, goal)
            *_, (line, _) = swept(packed, first, guide, GOAL_WIDTH, TO_LENGTHEN, 1 << 30)
            lengths.append(len(line))
    return float(np.mean(np.log(lengths)))


def telling_deals(positions: Iterator[Position]) -> Iterator[Position]:
    """Winnable deals, the harder the likelier, because they take most of a batch's time."""
    chance = random.Random(0)
    for position in positions:
        nodes, _ = attempted(position, tuned(position.game, "search"), 2 * ATTEMPT_SIZE)
        if chance.random() ** 2 < nodes / ATTEMPT_SIZE <= 2:
            yield position


def hard_deals(positions: Iterator[Position]) -> Iterator[Position]:
    """Winnable deals that a short attempt with the "search" weights misses."""
    for position in positions:
        if not attempted(position, tuned(position.game, "search"), ATTEMPT_SIZE)[1]:
            result = decide(position, Limits(None, 12 * ATTEMPT_SIZE), shorten=None)
            yield from [position] * (result.verdict == WINNABLE)


def store(game: str, kind: str, weights: Weights) -> None:
    """Weights that a search does not use would only drift. Without stock there is one queue."""
    sets, family = json.loads(TUNED_FILE.read_text()), family_of(game)
    of_beams = {"thrift", "variety"}
    of_goals = {*Weights._fields[Weights._fields.index("network") :]}
    of_attempts = {*Weights._fields} - {"variety"} - of_goals
    used = {"beam": of_beams, "goal": of_beams | of_goals}.get(kind, of_attempts)
    used -= {"turn", "last_turn", "variety"} if family == MRS_MOP else set()
    changed = {k: v for k, v in weights._asdict().items() if v != Weights._field_defaults[k]}
    sets[f"{family} {kind}"] = {k: v for k, v in changed.items() if k in used}
    TUNED_FILE.write_text(json.dumps(sets, indent=1) + "\n")


COSTS: dict[str, Callable[[list[Position], Guide], float]] = {
    "search": search_cost,
    "hard": hard_cost,
    "elusive": partial(hard_cost, complete=True),
    "beam": beam_cost,
    "goal": goal_cost,
}


def varied(game: str, kind: str, weights: list[int]) -> Guide:
    """Those that cut corners stay as they are: they save time, which a count of nodes misses."""
    guide = tuned(game, kind)
    kept = {name: getattr(guide.weights, name) for name in ("slack", "worst_habit", "worst_change")}
    return guide._replace(weights=Weights(*weights)._replace(**kept))


def cost_of(kind: str, positions: list[Position], weights: list[int]) -> float:
    return COSTS[kind](positions, varied(positions[0].game, kind, weights))


@click.command(help=__doc__)
@click.argument("game", callback=lambda _context, _parameter, name: game_named(name))
@click.argument("kind", type=click.Choice(list(COSTS)))
@run_options
def main(game: str, kind: str, **options: Any) -> None:
    run = Run(**options)
    start = np.array(tuned(game, kind).weights)
    fresh = (deal(game, seed) for seed in count(run.first_seed))
    positions = (hard_deals if kind in ("hard", "elusive") else telling_deals)(fresh)
    if kind == "goal":
        seeds = zip(count(run.first_seed), cycle(GOAL_SUITS))
        positions = (deal(game, seed, suits=suits) for seed, suits in seeds)
    for weights in evolved(start, partial(cost_of, kind), positions, run):
        store(game, kind, varied(game, kind, weights).weights)


if __name__ == "__main__":
    main()
