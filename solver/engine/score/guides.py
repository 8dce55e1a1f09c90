"""The shipped networks and weights, and variations on them."""

import json
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.engine.runtime.kernel import Array, Struct
from solver.engine.runtime.memory import Memory
from solver.engine.score.judge import Judge, begin, new_judge
from solver.engine.score.network import LAYOUT
from solver.engine.score.weights import Weights
from solver.game.games import GAMES, MRS_MOP, SPIDER

FOLDER = Path(__file__).parent
TUNED_FILE = FOLDER / "weights.json"
_NETWORK_SUFFIXES = {"elusive": "-elusive", "beam": "-beam", "goal": "-beam"}
_WORST_POINTS = 60
_BLUR = 0.04  # of each output weight, for a spread of 1


class Guide(NamedTuple):
    """All that orders one search."""

    network: Struct
    output: Array  # the network's last layer, or a variation on it
    weights: Weights

    def judge(self, game: Struct, deals_left: int, memory: Memory) -> Judge:
        judge = self.in_place_of(new_judge(self.network, memory))
        begin(game, judge, deals_left)
        return judge

    def in_place_of(self, old: Judge) -> Judge:
        """A judge that takes over the tables of another, and has yet to `begin`."""
        old.notes["output"], old.notes["weights"] = self.output, self.weights
        return old if old.network is self.network else old._replace(network=self.network)


def family_of(game: str) -> str:
    """Games with a stock share their networks, and so do those without."""
    return SPIDER if GAMES[game].stock else MRS_MOP


def network_name(game: str, kind: str) -> str:
    return family_of(game) + _NETWORK_SUFFIXES.get(kind, "")


@cache
def _trained(name: str) -> Struct:
    """A network that `bench.training.train` writes."""
    return LAYOUT.read(FOLDER / f"{name}.network")


@cache
def tuned(game: str, kind: str) -> Guide:
    """With one of the sets of weights that `bench.training.tune` writes.

    "search" finds wins, and "hard" those that it misses. "elusive" is for the wins that resist
    those, and "beam" shortens wins. Each of these two has a network of its own. "goal" shortens
    a line to fewer runs, with the network of "beam".
    """
    weights = Weights(**json.loads(TUNED_FILE.read_text())[f"{family_of(game)} {kind}"])
    network = _trained(network_name(game, kind))
    return Guide(network, network["output"], weights)


@cache
def first_guide(game: str, suits: int) -> Guide:
    """It leaves out the half of the moves that hold one winning move in 200. With fewer suits, less
    search is needed before each deal."""
    guide = tuned(game, "search")
    turn, worst = guide.weights.turn * suits // 4, _WORST_POINTS
    weights = guide.weights._replace(turn=turn, worst_habit=worst, worst_change=worst)
    return guide._replace(weights=weights)


@cache
def second_guide(game: str, suits: int) -> Guide:
    """The same with another network, which errs on other deals."""
    return tuned(game, "elusive")._replace(weights=first_guide(game, suits).weights)


def perturbed(guide: Guide, seed: int, spread: float) -> Guide:
    chance = random.Random(seed)
    output = [round(w * chance.gauss(1, _BLUR * spread)) for w in guide.output.tolist()]
    weights = (round(w + chance.gauss(0, spread * (abs(w) + 8) ** 0.5)) for w in guide.weights)
    return Guide(guide.network, np.array(output, np.int16), Weights(*weights))
