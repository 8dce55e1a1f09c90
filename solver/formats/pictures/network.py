"""The two convolutional networks, run with NumPy. `bench.training.pictures` makes their weights.

The *finder* sees a whole picture, shrunk, and marks where each pile begins. The *reader* sees a
strip one card wide, and marks the top edge of each card in it, with its rank and suit. In a strip
that was cut sideways, it marks the edges of a fan.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver.formats.pictures.pixels import Floats, Pixels
from solver.formats.pictures.products import product

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_ROWS_AT_ONCE = 1 << 10  # of a convolution's matrix, which then stays in the cache


class Layer(NamedTuple):
    """A convolution and a rectifier. Pairs are (down, across)."""

    channels: int
    kernel: tuple[int, int] = (3, 3)
    stride: tuple[int, int] = (1, 1)
    spread: int = 1  # how far apart the cells are that it reads
    adds: bool = False  # whether its input is added to its output
    collapses: bool = False  # whether only the greatest value of each row is kept

    @property
    def padding(self) -> tuple[int, int]:
        return self.kernel[0] // 2 * self.spread, self.kernel[1] // 2 * self.spread


class Design(NamedTuple):
    """After the layers, each cell is mapped linearly to so many `outputs`."""

    name: str
    layers: tuple[Layer, ...]
    outputs: int


FINDER_CELL = 8  # pixels
FINDER = Design(
    "finder",
    (
        Layer(16, (5, 5), (2, 2)),
        Layer(32, stride=(2, 2)),
        Layer(32, adds=True),
        Layer(48, stride=(2, 2)),
        Layer(48, adds=True),
        Layer(48, spread=2, adds=True),
        Layer(48, spread=3, adds=True),
        Layer(48, adds=True),
    ),
    outputs=5,  # a pile, an empty place; and for either its middle, its top and its width
)

READER_CELL = 4  # rows
READER = Design(
    "reader",
    (
        Layer(32, (5, 5), (2, 2)),
        Layer(32, adds=True),
        Layer(64, stride=(2, 2)),
        Layer(64, adds=True),
        Layer(96, stride=(1, 2)),
        Layer(192, (1, 3), collapses=True),
        *(Layer(192, (3, 1), spread=spread, adds=True) for spread in (1, 2, 4, 8, 1)),
    ),
    outputs=3 * READER_CELL + 13 + 4,
)
# The reader's outputs. Those for edges have one for each row of the cell.
BACK_EDGES, FACE_EDGES = slice(0, READER_CELL), slice(READER_CELL, 2 * READER_CELL)
RANK_ODDS = slice(FACE_EDGES.stop, FACE_EDGES.stop + 13)
SUIT_ODDS = slice(RANK_ODDS.stop, RANK_ODDS.stop + 4)
FAN_EDGES = slice(SUIT_ODDS.stop, READER.outputs)


def run(design: Design, pixels: Pixels) -> Floats:
    """The outputs of each cell."""
    weights, values = _weights(), scaled(pixels)
    for number, layer in enumerate(design.layers):
        name = f"{design.name}.{number}"
        result = _convolved(values, weights[f"{name}.weight"], layer)
        result += weights[f"{name}.bias"]
        np.maximum(result, 0, out=result)
        values = values + result if layer.adds else result
        values = values.max(axis=1, keepdims=True) if layer.collapses else values
    cells = product(values.reshape(-1, values.shape[2]), weights[f"{design.name}.weight"])
    return (cells + weights[f"{design.name}.bias"]).reshape(*values.shape[:2], -1)


def scaled(pixels: Pixels) -> Floats:
    return pixels.astype(np.float32) / np.float32(64) - np.float32(2)


def chances(odds: Floats) -> Floats:
    """From the logarithms of odds."""
    shares: Floats = (1 + np.tanh(odds / 2)) / 2
    return shares


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def _convolved(values: Floats, weight: Floats, layer: Layer) -> Floats:
    (down, across), spread = layer.padding, layer.spread
    padded = np.pad(values, ((down, down), (across, across), (0, 0)))
    shape = 2 * down + 1, 2 * across + 1
    windows = sliding_window_view(padded, shape, (0, 1))
    windows = windows[:: layer.stride[0], :: layer.stride[1], :, ::spread, ::spread]
    windows = windows.transpose(0, 1, 3, 4, 2)
    height, width = windows.shape[:2]
    result = np.empty((height, width, layer.channels), np.float32)
    step = max(1, _ROWS_AT_ONCE // width)
    for top in range(0, height, step):
        patches = windows[top : top + step].reshape(-1, len(weight))
        result[top : top + step] = product(patches, weight).reshape(-1, width, layer.channels)
    return result
