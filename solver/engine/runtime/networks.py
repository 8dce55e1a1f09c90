"""Network files: the hash of what the network was told, and then its weights as one struct."""

import hashlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from solver.engine.runtime.kernel import Array, Struct
from solver.engine.runtime.memory import aligned


class Layout(NamedTuple):
    """`features` gives the weights their meaning: the tables' shapes, and the scales."""

    weights: np.dtype[Any]
    features: tuple[object, ...]

    @property
    def stamp(self) -> bytes:
        fields = [(name, self.weights[name].shape) for name in self.weights.names or ()]
        return hashlib.sha256(repr((fields, self.features)).encode()).hexdigest().encode()

    def read(self, path: Path) -> Struct:
        stamp, place = self.stamp, aligned(self.weights.itemsize)
        content = path.read_bytes()
        if not content.startswith(stamp) or len(content) != len(stamp) + len(place):
            raise RuntimeError(f"{path} was trained on other features: train it again")
        place[:] = np.frombuffer(content, np.uint8, offset=len(stamp))
        return place.view(self.weights)[0]

    def write(self, path: Path, network: Array) -> None:
        path.write_bytes(self.stamp + network.tobytes())
