"""The tuned sets of weights, and variations on them."""

import json
import random
from functools import cache, lru_cache
from pathlib import Path

from solver.engine.board.terms import Weights
from solver.game.games import GAMES, MRS_MOP, SPIDER

TUNED_FILE = Path(__file__).with_name("weights.json")


@cache
def tuned(game: str, kind: str) -> Weights:
    """One of the sets of weights that `bench.tune` writes.

    "search" finds wins, "hard" those that it misses, and "beam" shortens them. "blind 4" plays
    four suits unseen, and "drift 4" is what its weights gain from the first deal to the last;
    likewise for two suits and one.
    """
    like = SPIDER if GAMES[game].stock else MRS_MOP  # the one-deck games have no sets of their own
    return Weights(**json.loads(TUNED_FILE.read_text())[f"{like} {kind}"])


@lru_cache(maxsize=1024)
def perturbed(weights: Weights, seed: int, spread: float) -> Weights:
    generator = random.Random(seed)
    return Weights(*(round(w + generator.gauss(0, spread * (abs(w) + 8) ** 0.5)) for w in weights))
