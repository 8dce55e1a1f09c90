"""The blind player's network in PyTorch, its loss, and its rounding to whole numbers.

All suits share their weights. Each has a quarter of the suited lanes, two for each rank and six
more, and a few units that see those lanes apart from the other suits'.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from bench.training.lanes import OWN, PER_RANK, ROLE, ROLES, Table, parameter
from bench.training.self_play import GOES_ON, LOST, WON
from solver.engine.blind.chance import LANE_ONE, NETWORK, UNITS, WEIGHT_ONE
from solver.engine.blind.features import (
    CIRCUMSTANCES,
    DEPTHS,
    PLACES,
    RANKED,
    RANKED_TABLES,
    SPANS,
)
from solver.engine.runtime.building.jit import jitted
from solver.engine.runtime.kernel import Array, Struct, struct
from solver.engine.runtime.lanes import LANES
from solver.engine.runtime.sizes import MAX_DEALS

_SUIT_LANES = LANES // 4
_SUIT_ROLE = torch.cat([torch.arange(2).repeat(13), torch.arange(2, 8)])
_SUIT_UNITS = 4
_COMMON_UNITS = UNITS - 4 * _SUIT_UNITS
_KINDS = _COMMON_UNITS + _SUIT_UNITS  # of unit
_KIND = torch.cat([torch.arange(_COMMON_UNITS), torch.arange(_COMMON_UNITS, _KINDS).repeat(4)])
# Hundreds of rows add up to a lane and hundreds of lanes to a unit, so each must move slowly.
_ROW, _UNSEEN_ROW, _WEIGHT = 0.3, 0.1, 0.2
_SAFE = 24
_REACH = 0.7  # the weight in a target of each later forecast, against the one before it
_HEAD, _LAST, _HEIGHT, _LINKS, _UNSEEN = 0, 1, -3, -2, -1  # tables


@jitted
def _gather(rows: Array, lessons: Array, vectors: Array) -> None:
    for index, lesson in enumerate(lessons):
        for feature in lesson.features[: lesson.count]:
            row, vector = rows[feature], vectors[index, int(feature >= RANKED)]
            for lane in range(LANES):
                vector[lane] += row[lane]


@jitted
def _scatter(rows: Array, lessons: Array, vectors: Array) -> None:
    for index, lesson in enumerate(lessons):
        for feature in lesson.features[: lesson.count]:
            row, vector = rows[feature], vectors[index, int(feature >= RANKED)]
            for lane in range(LANES):
                row[lane] += vector[lane]


@jitted
def _to_targets(lessons: Array, chances: Array) -> None:
    """Replace each forecast by a blend of the later ones and the outcome (temporal differences),
    which is far less noisy than the outcome alone."""
    target = 0.0
    for index in range(len(lessons) - 1, -1, -1):
        forecast, sequel = chances[index], lessons[index].sequel
        if sequel != GOES_ON:
            target = sequel == WON if sequel in (LOST, WON) else forecast
        chances[index], target = target, forecast + _REACH * (target - forecast)


class _Vectors(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, lessons: Array) -> Tensor:
        context.lessons, context.shape = lessons, rows.shape
        vectors = torch.zeros(len(lessons), 2, LANES)
        _gather(rows.detach().numpy(), lessons, vectors.numpy())
        return vectors.flatten(1)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        rows, vectors = torch.zeros(context.shape), gradients[0].reshape(-1, 2, LANES)
        _scatter(rows.numpy(), context.lessons, vectors.contiguous().numpy())
        return rows, None


class _SuitedTable(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        heads, lasts = torch.tensor(SPANS).T[:, :, None]
        ranks = torch.arange(1, 14)
        # The ranks that a run holds, wants and offers.
        self.ranks = torch.stack(
            [(lasts <= ranks) & (ranks <= heads), ranks == heads + 1, ranks == lasts]
        ).float()
        self.lengths = (heads - lasts)[:, 0]
        self.ranked = parameter(3, PLACES, 2, spread=0.1)
        self.by_length = parameter(13, PLACES, _SUIT_LANES - 26, spread=0.1)
        self.own = parameter(len(SPANS), PLACES, _SUIT_LANES)
        with torch.no_grad():  # one lane starts as "this card is missing", and one as a fit
            self.ranked[0, :, 0] -= torch.tensor([3, 3, 2, 1.5, 1, 0])
            self.ranked[1, :3, 1] += torch.tensor([2, 1, 0.5])
            self.ranked[2, :3, 1] -= torch.tensor([2, 1, 0.5])

    def forward(self) -> Tensor:
        ranked = torch.einsum("ksr,kpl->sprl", self.ranks, self.ranked).flatten(2)
        rows = torch.cat([ranked, self.by_length[self.lengths]], 2) + OWN * self.own
        return torch.block_diag(*[rows.flatten(0, 1)] * 4)  # type: ignore[no-untyped-call, no-any-return]


class _LaneWeights(nn.Module):
    """Rows with a number for every lane, alike for all suits and much alike for all ranks."""

    def __init__(self, count: int, spread: float = 0) -> None:
        super().__init__()
        self.shared = parameter(count, ROLES + 8, spread=spread)
        self.own = parameter(count, LANES + _SUIT_LANES)

    def forward(self) -> Tensor:
        rows = self.shared[:, torch.cat([ROLE, ROLES + _SUIT_ROLE])] + OWN * self.own
        return torch.cat([rows[:, :LANES], rows[:, LANES:].repeat(1, 4)], 1)


def _by_circumstance(parts: Tensor) -> Tensor:
    """From a part common to all, one for each kind of circumstance, and one for each stage."""
    common, kinds, stages = parts.split([1, CIRCUMSTANCES // (MAX_DEALS + 1), CIRCUMSTANCES])  # type: ignore[no-untyped-call]
    whole: Tensor = (common + kinds.repeat_interleave(MAX_DEALS + 1, 0) + stages) / 5
    return whole


class BlindModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        tables = [Table(*shape) for shape in RANKED_TABLES]
        self.tables, self.suited = nn.ModuleList(tables), _SuitedTable()
        self.layer = _LaneWeights(_KINDS, spread=0.2)
        self.own_suit = parameter(_SUIT_UNITS, _SUIT_LANES, spread=0.3)
        parts = 1 + CIRCUMSTANCES // (MAX_DEALS + 1) + CIRCUMSTANCES
        self.lanes, self.lane_weights = _LaneWeights(parts), _LaneWeights(parts)
        self.units, self.unit_weights = parameter(parts, _KINDS), parameter(parts, _KINDS)
        with torch.no_grad():  # ranked lanes start as a rank's wants less its last cards
            fading = 0.7 ** torch.arange(DEPTHS)[:, None]
            wants = tables[_HEAD].ranked[0, 1].view(-1, DEPTHS, PER_RANK)
            wants += fading * (1 + 0.6 * torch.randn(len(wants), 1, PER_RANK))
            tables[_LAST].ranked[0, 0] += fading * (torch.randn(PER_RANK) - 1.5)
            self.lanes.shared[0] = 0.3 * torch.randn(ROLES + 8) + 0.3
            self.lanes.shared[0, ROLES] = 0.9
            self.units[0], self.unit_weights[0] = 1, 0.1 * torch.randn(_KINDS)
            self.own_suit[:, :26:2] -= 2
            # The last ranked lane starts as a count of hidden cards and runs, which are bad.
            counts = torch.arange(7) / 4
            tables[_HEIGHT].general[:, -1] = (2 * counts[:, None] + 2 * counts).flatten()
            tables[_LINKS].general[:, -1] = counts.repeat(10)
            self.lane_weights.shared[0, ROLES - 1] = -2
            self.units[0, 0], self.unit_weights[0, 0] = 5, 0.6

    def layers(self) -> tuple[Tensor, Tensor, list[Tensor]]:
        """The fields of `NETWORK`, unrounded."""
        ranked = [table() for table in self.tables]
        ranked[_UNSEEN] = ranked[_UNSEEN] * (_UNSEEN_ROW / _ROW)
        own_suit = torch.block_diag(*[self.own_suit] * 4)  # type: ignore[no-untyped-call]
        layer = self.layer()[_KIND] + functional.pad(own_suit, (LANES, 0, _COMMON_UNITS, 0))
        settings = [
            self.lanes(),
            _WEIGHT * self.lane_weights(),
            self.units[:, _KIND],
            self.unit_weights[:, _KIND],
        ]
        rows = _ROW * torch.cat([*ranked, self.suited()])
        return rows, _WEIGHT * layer, [_by_circumstance(parts) for parts in settings]

    def rounded(self) -> Struct:
        def whole(layer: Tensor, one: int) -> Array:
            return (layer.detach() * one).round().numpy().astype(np.int16)

        network, (rows, layer, settings) = struct(NETWORK), self.layers()
        network["rows"] = whole(rows, LANE_ONE)
        network["layer"] = whole(layer, WEIGHT_ONE)
        parts = map(whole, settings, (LANE_ONE, WEIGHT_ONE) * 2)
        network["settings"] = np.hstack(list(parts))
        return network

    def forward(self, lessons: Array) -> tuple[Tensor, Tensor]:
        """The logarithms of their odds, and their vectors."""
        rows, layer, settings = self.layers()
        members = torch.zeros(len(lessons), CIRCUMSTANCES)
        members.scatter_(1, torch.from_numpy(lessons["circumstances"].astype(np.int64)), 1)
        lanes, lane_weights, units, unit_weights = (members @ part for part in settings)
        vectors = _Vectors.apply(rows, lessons) + lanes  # type: ignore[no-untyped-call]
        positive = vectors.relu()
        driven = torch.addmm(units, positive, layer.T).relu()
        return (positive * lane_weights).sum(1) + (driven * unit_weights).sum(1), vectors

    def loss(self, lessons: Array) -> Tensor:
        odds, vectors = self(lessons)
        chances = odds.detach().sigmoid()
        # Nearly sure games surprise seldom, but with one suit there are no others.
        weights = (4 * chances * (1 - chances) + 0.02).rsqrt()
        _to_targets(lessons, chances.numpy())
        surprise = functional.binary_cross_entropy_with_logits(
            odds, chances, weights / weights.mean()
        )
        excess: Tensor = (vectors[::16].abs() - _SAFE).relu().square().mean()
        return surprise + 0.01 * excess
