"""Muon (Jordan and others, 2024): descent whose step has all its singular values near one.

Adam, which cannot be replaced for vectors, moves the other parameters.
"""

import torch
from torch import Tensor, nn

_MOMENTUM, _DECAY = 0.9, 0.05
_QUINTIC = 3.4445, -4.775, 2.0315  # repeated, it takes any small value to about one
_REPEATS = 4


class Muon(nn.Module):
    """A module, so that its momenta are saved as a model's weights are."""

    def __init__(self, kernels: list[nn.Parameter]) -> None:
        super().__init__()
        self._kernels = kernels
        self.momenta = nn.ParameterList(torch.zeros(kernel.shape) for kernel in kernels)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in zip(self._kernels, self.momenta, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 1 - _MOMENTUM)
            way = _evened(kernel.grad.lerp(momentum, _MOMENTUM).flatten(1)).float()
            size = 0.2 * max(way.shape) ** 0.5  # that of Adam's steps
            kernel.mul_(1 - rate * _DECAY).sub_(way.view(kernel.shape), alpha=rate * size)


def _evened(matrix: Tensor) -> Tensor:
    (a, b, c), matrix = _QUINTIC, matrix / (matrix.square().sum().sqrt() + 1e-9)
    for _ in range(_REPEATS):
        square = matrix @ matrix.T
        matrix = a * matrix + (b * square + c * square @ square) @ matrix
    return matrix
