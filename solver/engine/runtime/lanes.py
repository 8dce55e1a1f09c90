"""Vectors of 16-bit lanes as single values, so that kernels keep them in the processor's registers.

A loop over an array would do the same sums, but Numba widens each lane to 64 bits. These functions
say in Python what `building/instructions.py` has a kernel do in their place. Sums wrap round.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver.engine.runtime.kernel import Array

LANES = 128
Lanes: TypeAlias = NDArray[np.int16]


def load(array: Array) -> Lanes:
    return array[:LANES].copy()


def store(array: Array, lanes: Lanes) -> None:
    array[:LANES] = lanes


def plus(first: Lanes, second: Lanes) -> Lanes:
    return first + second


def minus(first: Lanes, second: Lanes) -> Lanes:
    return first - second


def least(first: Lanes, second: Lanes) -> Lanes:
    return np.minimum(first, second)


def faded(lanes: Lanes, gates: Lanes) -> Lanes:
    """Each lane times its gate, which is from 0 to 256 256ths, rounded."""
    return (lanes.astype(np.int32) * gates + 128 >> 8).astype(np.int16)


def weighed(lanes: Lanes, weights: Lanes) -> int:
    """The sum of the positive lanes, each times its weight."""
    return int(np.maximum(lanes, 0).astype(np.int32) @ weights)
