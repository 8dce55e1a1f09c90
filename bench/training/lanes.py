"""Tables of features in PyTorch, whose weights the ranks share.

Most lanes belong to a rank, eight to each. A feature's row is mostly made of weights that all
ranks share: what a seven adds to the lanes of eights, a nine adds to those of tens. So a lane can
weigh the cards that want an eight against the eights in reach, and learns that from every rank.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from solver.engine.runtime.lanes import LANES
from solver.engine.score.features import RANKS

PER_RANK = 8
_RANKED = 13 * PER_RANK
_GENERAL = LANES - _RANKED
OWN = 0.3  # how quickly a weight that is not shared learns
# A lane's role is what it shares with the lanes of the other ranks.
ROLES = PER_RANK + _GENERAL
ROLE = torch.cat([torch.arange(PER_RANK).repeat(13), torch.arange(PER_RANK, ROLES)])


def parameter(*shape: int, spread: float = 0) -> nn.Parameter:
    return nn.Parameter(spread * torch.randn(shape))


class Table(nn.Module):
    def __init__(self, first: int, second: int, contexts: int) -> None:
        super().__init__()
        self.own = parameter(first, second, contexts, LANES)
        self.general = parameter(contexts, _GENERAL, spread=0.01)
        # For each of the two ranks: what it adds to the lanes of its own rank, and of the next.
        self.ranked = parameter(2, 2, contexts, PER_RANK, spread=0.02)
        self.by_rank = parameter(2, RANKS, 1, _GENERAL, spread=0.01)
        self.lanes_of = torch.stack([torch.eye(RANKS + 1)[s : s + RANKS, 1:RANKS] for s in (0, 1)])

    def forward(self) -> Tensor:
        rows = OWN * self.own + functional.pad(self.general, (_RANKED, 0))
        for axis in (axis for axis in (0, 1) if self.own.shape[axis] == RANKS):
            ranked = torch.einsum("srl,sck->rclk", self.lanes_of, self.ranked[axis]).flatten(2)
            general = self.by_rank[axis].expand(-1, ranked.shape[1], -1)
            rows = rows + torch.cat([ranked, general], 2).unsqueeze(1 - axis)
        return rows.flatten(0, 2)
