"""The networks of `solver.formats.pictures.network` in PyTorch, and how wrong each is."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from bench.training.pictures.lessons import NO_CARD
from solver.formats.pictures.network import READER_CELL, Design


class Model(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design, channels = design, [3, *(layer.channels for layer in design.layers)]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(n, own.channels, own.kernel, own.stride, own.padding, own.spread, bias=False)
            for n, own in zip(channels, design.layers, strict=False)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(n) for n in channels[1:])
        self.head = nn.Linear(channels[-1], design.outputs)
        nn.init.constant_(self.head.bias[: 2 if design.outputs == 5 else 2 * READER_CELL], -4)

    def forward(self, values: Tensor) -> Tensor:
        """Channels come last, going in and coming out."""
        values = values.permute(0, 3, 1, 2)
        steps = zip(self.design.layers, self.convolutions, self.norms, strict=True)
        for layer, convolution, norm in steps:
            result = functional.relu(norm(convolution(values)), inplace=True)
            values = values + result if layer.adds else result
            values = values.amax(3, keepdim=True) if layer.collapses else values
        outputs: Tensor = self.head(values.permute(0, 2, 3, 1))
        return outputs

    def exported(self) -> dict[str, NDArray[np.float16]]:
        """With each normalisation folded into its convolution."""
        name, state = self.design.name, self.state_dict()
        arrays = {f"{name}.weight": state["head.weight"].T, f"{name}.bias": state["head.bias"]}
        for n in range(len(self.design.layers)):
            parts = "weight", "bias", "running_mean", "running_var"
            scale, shift, mean, variance = (state[f"norms.{n}.{part}"] for part in parts)
            gain = scale / torch.sqrt(variance + 1e-5)
            weight = state[f"convolutions.{n}.weight"].permute(2, 3, 1, 0) * gain
            arrays[f"{name}.{n}.weight"] = weight.flatten(0, 2)
            arrays[f"{name}.{n}.bias"] = shift - mean * gain
        return {key: value.numpy().astype(np.float16) for key, value in arrays.items()}


def finder_losses(outputs: Tensor, answers: Tensor) -> dict[str, Tensor]:
    weights = answers[..., :2].sum(-1, keepdim=True)
    piles = weights.sum() + 1
    errors = (outputs[..., 2:] - answers[..., 2:]).abs() * torch.tensor([1, 1, 5])
    return {
        "piles": _surprise(outputs[..., :2], answers[..., :2]) / piles,
        "places": (errors * weights).sum() / piles,
    }


def reader_losses(outputs: Tensor, answers: Tensor) -> dict[str, Tensor]:
    edges, ranks, suits = torch.split(outputs.flatten(0, 2), [2 * READER_CELL, 13, 4], 1)
    true_edges, rank, suit = torch.split(answers.flatten(0, 1), [2 * READER_CELL, 1, 1], 1)
    return {
        "edges": _surprise(edges, true_edges) / (true_edges.sum() + 1),
        "ranks": functional.cross_entropy(ranks, rank[:, 0].long(), ignore_index=NO_CARD),
        "suits": 1.5 * functional.cross_entropy(suits, suit[:, 0].long(), ignore_index=NO_CARD),
    }


def _surprise(odds: Tensor, shares: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(odds, shares, reduction="sum")
