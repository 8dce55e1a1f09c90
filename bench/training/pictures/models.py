"""The networks of `solver.formats.pictures.network` in PyTorch, and how wrong each is."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from bench.training.pictures.lessons import NO_ANSWER
from solver.formats.pictures.network import (
    BACK_EDGES,
    FACE_EDGES,
    FAN_EDGES,
    FINDER,
    RANK_ODDS,
    READER_CELL,
    SUIT_ODDS,
    Design,
)

_USUAL_WEIGHT = 0.07  # the size at which training holds those of a convolution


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
        for rare in [slice(2)] if design is FINDER else [BACK_EDGES, FACE_EDGES, FAN_EDGES]:
            nn.init.constant_(self.head.bias[rare], -4)

    def forward(self, values: Tensor) -> Tensor:
        """Channels come last, going in and coming out."""
        values = values.permute(0, 3, 1, 2)
        steps = zip(self.design.layers, self.convolutions, self.norms, strict=True)
        for layer, convolution, norm in steps:
            result = functional.relu(norm(convolution(values)), inplace=True)
            values = values + result if layer.adds else result
            if layer.collapses:  # `amax` would take much longer to train
                values = functional.max_pool2d(values, (1, values.shape[3]))
        outputs: Tensor = self.head(values.permute(0, 2, 3, 1))
        return outputs

    @torch.no_grad()
    def take_up(self, arrays: Mapping[str, NDArray[np.float16]], sample: Tensor) -> None:
        """The inverse of `exported`. Each normalisation is set to undo itself on a `sample`."""

        def kept(part: str) -> Tensor:
            return torch.from_numpy(arrays[f"{self.design.name}.{part}"]).float()

        hooks = []
        for n, (layer, norm) in enumerate(zip(self.convolutions, self.norms, strict=True)):
            assert isinstance(layer, nn.Conv2d)
            weight = kept(f"{n}.weight").view(*layer.kernel_size, -1, layer.out_channels)
            gain = weight.square().mean((0, 1, 2)).sqrt() / _USUAL_WEIGHT + 1e-6
            layer.weight.copy_((weight / gain).permute(3, 2, 0, 1))
            hooks.append(norm.register_forward_pre_hook(partial(_fit, gain, kept(f"{n}.bias"))))
        self.eval()(sample)
        self.train()
        for hook in hooks:
            hook.remove()
        known = len(kept("bias"))  # the design may have gained outputs
        self.head.weight[known:] = 0
        self.head.weight[:known], self.head.bias[:known] = kept("weight").T, kept("bias")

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


def _fit(gain: Tensor, bias: Tensor, norm: nn.Module, inputs: tuple[Tensor, ...]) -> None:
    assert isinstance(norm, nn.BatchNorm2d)
    norm.running_var, norm.running_mean = torch.var_mean(inputs[0], (0, 2, 3))
    norm.weight.copy_(gain * torch.sqrt(norm.running_var + norm.eps))
    norm.bias.copy_(bias + gain * norm.running_mean)


def finder_losses(outputs: Tensor, answers: Tensor) -> dict[str, Tensor]:
    weights = answers[..., :2].sum(-1, keepdim=True)
    piles = weights.sum() + 1
    errors = (outputs[..., 2:] - answers[..., 2:]).abs() * torch.tensor([1, 1, 5])
    return {
        "piles": _surprise(outputs[..., :2], answers[..., :2]) / piles,
        "places": (errors * weights).sum() / piles,
    }


def reader_losses(outputs: Tensor, answers: Tensor) -> dict[str, Tensor]:
    outputs, parts = outputs.flatten(0, 2), [2 * READER_CELL, READER_CELL, 1, 1]
    edges, fan, rank, suit = torch.split(answers.flatten(0, 1), parts, 1)
    cards = edges.clamp(0).sum() + 1

    def naming(odds: slice, true: Tensor) -> Tensor:
        return functional.cross_entropy(outputs[:, odds], true[:, 0].long(), ignore_index=NO_ANSWER)

    return {
        "edges": _surprise(outputs[:, : FACE_EDGES.stop], edges) / cards,
        "fans": _surprise(outputs[:, FAN_EDGES], fan) / cards,
        "ranks": naming(RANK_ODDS, rank),
        "suits": 1.5 * naming(SUIT_ODDS, suit),
    }


def _surprise(odds: Tensor, shares: Tensor) -> Tensor:
    is_asked = (shares != NO_ANSWER).float()
    return functional.binary_cross_entropy_with_logits(odds, shares, is_asked, reduction="sum")
