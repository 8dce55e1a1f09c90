"""The engine's network in PyTorch, its loss, and its rounding to whole numbers.

Most lanes belong to a rank, eight to each. A feature's row is mostly made of weights that all
ranks share: what a seven adds to the lanes of eights, a nine adds to those of tens. So a lane can
weigh the cards that want an eight against the eights in reach, and learns that from every rank.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from bench.training.lessons import Lesson
from solver.engine.runtime.kernel import Array, Struct, struct
from solver.engine.runtime.lanes import LANES
from solver.engine.score.features import GATES, HABITS, ON_PARENT, RANKS, TABLES
from solver.engine.score.network import LANE_ONE, NETWORK, ONE, UNIT

_PER_RANK = 8
_RANKED = 13 * _PER_RANK
_GENERAL = LANES - _RANKED
_SUMMING = 2  # the last lanes, which never fade and start as a count of breaks and links
_OWN = 0.3  # how quickly a weight that is not shared learns
_SCALE = 2  # of the output weights
# A search soon finds any position whose lane wraps round, and then never leaves its false score.
_SAFE_LANE = 40
_RUN, _JOINT, _BURIAL, _STAGE = 0, 1, 2, -1  # tables


def _weights(*shape: int, spread: float = 0) -> nn.Parameter:
    return nn.Parameter(spread * torch.randn(shape))


class _Bags(torch.autograd.Function):
    """Sums of rows. The gradient is such sums too, which is thrice as quick as PyTorch's own."""

    @staticmethod
    def forward(context: Any, table: Tensor, bags: Array) -> Tensor:
        context.bags, context.size = bags, len(table)
        return functional.embedding_bag(torch.from_numpy(bags), table.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        members = context.bags.ravel().astype(np.min_scalar_type(context.size))
        owners = np.argsort(members, kind="stable") // context.bags.shape[1]
        sizes = np.bincount(members, minlength=context.size)
        owners, starts = map(torch.from_numpy, (owners, sizes.cumsum() - sizes))
        return functional.embedding_bag(owners, gradients[0].contiguous(), starts, mode="sum"), None


def _sums(table: Tensor, bags: Array) -> Tensor:
    sums: Tensor = _Bags.apply(table, np.ascontiguousarray(bags, np.int64))  # type: ignore[no-untyped-call]
    return sums


class _Table(nn.Module):
    def __init__(self, first: int, second: int, contexts: int) -> None:
        super().__init__()
        self.own = _weights(first, second, contexts, LANES)
        self.general = _weights(contexts, _GENERAL, spread=0.01)
        # For each of the two ranks: what it adds to the lanes of its own rank, and of the next.
        self.ranked = _weights(2, 2, contexts, _PER_RANK, spread=0.02)
        self.by_rank = _weights(2, RANKS, 1, _GENERAL, spread=0.01)
        self.lanes_of = torch.stack([torch.eye(RANKS + 1)[s : s + RANKS, 1:RANKS] for s in (0, 1)])

    def forward(self) -> Tensor:
        rows = _OWN * self.own + functional.pad(self.general, (_RANKED, 0))
        for axis in (axis for axis in (0, 1) if self.own.shape[axis] == RANKS):
            ranked = torch.einsum("srl,sck->rclk", self.lanes_of, self.ranked[axis]).flatten(2)
            general = self.by_rank[axis].expand(-1, ranked.shape[1], -1)
            rows = rows + torch.cat([ranked, general], 2).unsqueeze(1 - axis)
        return rows.flatten(0, 2)


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        tables = [_Table(*shape) for shape in TABLES]
        self.tables = nn.ModuleList(tables)
        roles = _PER_RANK + _GENERAL
        self.role = torch.cat([torch.arange(_PER_RANK).repeat(13), torch.arange(_PER_RANK, roles)])
        self.gates = nn.Parameter((torch.arange(roles) % 4 / 3.3).repeat(GATES, 1))
        self.output, self.own_output = _weights(roles, spread=0.02), _weights(LANES)
        before, kinds, *ages = HABITS
        shapes = HABITS, (before, kinds, 1, 1), (1, kinds, *ages), (before, 1, *ages)
        self.habits = nn.ParameterList(_weights(*shape) for shape in shapes)
        with torch.no_grad():
            # Ranked lanes start as a rank's wants less its last cards.
            self.gates[2 * ON_PARENT : 2 * ON_PARENT + 2] **= 0.3
            tables[_RUN].ranked[1, 0] += 0.2 * torch.randn(_PER_RANK) - 0.5
            tables[_JOINT].ranked[1, 0] += 0.1 * torch.randn(_PER_RANK)
            wants = 0.2 * torch.randn(4, _PER_RANK) + 0.4
            tables[_BURIAL].ranked[0, 1] += wants.repeat_interleave(4, 0)
            costs = torch.tensor([0.5, 0.2, 0.2, 0.2]).repeat_interleave(4)
            tables[_BURIAL].general[:, -_SUMMING:] = costs[:, None]
            tables[_STAGE].general[:, -_SUMMING:] = 4
            self.output[-_SUMMING:] = 3
        self.constrain()

    def constrain(self) -> None:
        self.gates.data.clamp_(0, 1)[:, -_SUMMING:] = 1

    def layers(self) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The fields of `NETWORK`, unrounded."""
        rows = torch.cat([table() for table in self.tables])
        output = _SCALE * (self.output[self.role] + _OWN * self.own_output)
        own, *shared = self.habits
        return rows, self.gates[:, self.role], output, sum(shared, _OWN * own).flatten()

    def rounded(self) -> Struct:
        network, ones = struct(NETWORK), (LANE_ONE, ONE, ONE, UNIT)
        for name, layer, one in zip(NETWORK.names or (), self.layers(), ones, strict=True):
            network[name] = (layer.detach() * one).round().numpy()
        return network

    def forward(self, lesson: Lesson) -> tuple[Tensor, Tensor]:
        """The scores of its positions, with the habit of the move to each, and their vectors."""
        rows, gates, output, habits = self.layers()
        rows = functional.pad(rows, (0, 0, 0, 1))
        shares, numbers = _shares(rows, gates, lesson.runs)
        parts = shares.index_select(0, torch.from_numpy(numbers[lesson.parts[:, 0]]))
        if lesson.deals_left.any():
            parts = parts + _sums(rows, lesson.parts[:, 1:])
        parts = torch.cat([parts, _sums(rows, lesson.stages)])
        vectors = _sums(parts, np.c_[lesson.positions, len(lesson.parts) + lesson.deals_left])
        habit = habits.index_select(0, torch.from_numpy(lesson.habits))
        return vectors.relu() @ output + habit, vectors


def _shares(rows: Tensor, gates: Tensor, runs: Array) -> tuple[Tensor, Array]:
    """The columns' shares, a height at a time, and where each column's is."""
    order = np.argsort(runs[:, 6], kind="stable")
    numbers, runs, sizes = np.argsort(order), runs[order], np.bincount(runs[:, 6])
    beneath = numbers[runs[:, 5]] - np.r_[0, 0, sizes.cumsum()][runs[:, 6]]
    tensors = _sums(rows, runs[:, 1:5]), _sums(gates, runs[:, :1]), torch.from_numpy(beneath)
    _, *heights = zip(*(tensor.split(sizes.tolist()) for tensor in tensors), strict=True)  # type: ignore[no-untyped-call]
    shares = [torch.zeros(sizes[0], LANES)]
    for own, gate, below in heights:
        shares.append(torch.addcmul(own, gate, shares[-1].index_select(0, below)))
    return torch.cat(shares), numbers


def _joined(lessons: Sequence[Lesson]) -> Lesson:
    """As one, for scoring."""
    shifted, runs, parts, stages = [], 0, 0, 0
    for lesson in lessons:
        shifted.append(
            lesson._replace(
                runs=lesson.runs + np.array([0, 0, 0, 0, 0, runs, 0]),
                parts=lesson.parts + np.array([runs, 0, 0]),
                positions=lesson.positions + parts,
                deals_left=lesson.deals_left + stages,
            )
        )
        runs, parts = runs + len(lesson.runs), parts + len(lesson.parts)
        stages += len(lesson.stages)
    return Lesson(*map(np.concatenate, zip(*shifted, strict=True)))


def loss(model: Model, lessons: Sequence[Lesson]) -> Tensor:
    """How surprising it would be that a search takes each step before its rivals, if it chose with
    odds of exp(-score)."""
    joined, total = _joined(lessons), torch.zeros(())
    scored, vectors = model(joined)
    all_scores = scored.double().split([len(lesson.habits) for lesson in lessons])
    for lesson, scores in zip(lessons, all_scores, strict=True):
        steps = len(lesson.weights)
        own, rivals = scores[:steps], scores[steps:]
        odds = torch.from_numpy(lesson.counts) * (-rivals).clamp(max=300).exp()
        entering = torch.zeros_like(own).index_add(0, torch.from_numpy(lesson.entries), odds)
        queues = entering.split(np.bincount(lesson.deals_left[:steps])[::-1].tolist())  # type: ignore[no-untyped-call]
        waiting = torch.cat([queue.cumsum(0) for queue in queues]) + 1e-300
        weights = torch.from_numpy(lesson.weights)
        # Only differences matter to a search, but the scores must stay within its queues' range.
        drift = (own - torch.arange(steps, 0, -1)).square()
        total = total + (weights * functional.softplus(own + waiting.log()) + 1e-6 * drift).sum()
    excess: Tensor = (vectors[::16].abs() - _SAFE_LANE).relu().square().mean()
    return total / len(joined.weights) + 0.01 * excess
