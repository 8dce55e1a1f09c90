"""What a search adds to the network's score, so that it strays from the paths that it has tried."""

from typing import NamedTuple

import numpy as np


class Weights(NamedTuple):
    """In the network's points. A *break* is a card on anything but the next higher rank."""

    habit: int = 0  # how much of the network's points for the move itself count, in eighths
    thrift: int = 0  # each move that is still owed
    urge: int = 0  # each break
    fine_novelty: int = 0  # each doubling of the positions met in the same fine class
    roomy_novelty: int = 0  # added to `fine_novelty` while a column is empty
    level_novelty: int = 0  # each doubling of the positions met with as many breaks
    repeat: int = 0  # a move both of whose columns have been made before in the same class
    column_novelty: int = 0  # each doubling of how often the rarer of them has
    step: int = 0  # each move made, in quarters
    turn: int = 0  # expansions that a queue with stock gets at a time
    last_turn: int = 0  # and the queue without
    variety: int = 0  # in a beam: each doubling of the places of those with as many deals left
    slack: int = 1000  # behind the best of its turn, beyond which a position's deal is estimated
    worst_habit: int = 10_000  # a move whose own points are more is not scored
    worst_change: int = 10_000  # one that adds more to the score, with those points, is not queued
    # In a beam for a goal short of the win:
    network: int = 0  # how much of all the above counts, in 64ths
    distance: int = 0  # each move of the estimated distance
    # The prices of that distance, in 64ths of a move:
    dig: int = 0  # for a run, each run that lies on it
    long_dig: int = 0  # further, for each of its cards but one
    king_dig: int = 0  # how much more a run on top counts if a king heads it
    break_dig: int = 0  # or if it lies on a break
    dealt: int = 0  # a card of the next deal
    wait: int = 0  # further, for each deal before its own


WEIGHTS = np.dtype([(name, "i4") for name in Weights._fields])
