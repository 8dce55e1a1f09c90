"""A seeded training run in rounds, which goes on from its last one after a stop."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, TypeVar

import torch

from solver.formats.writing import replace_whole

_Model = TypeVar("_Model", bound=torch.nn.Module)


def keep(path: Path, state: object) -> None:
    torch.save(state, content := io.BytesIO())
    replace_whole(path, content.getvalue())


class School(Generic[_Model]):
    def __init__(self, kept: Path, new_model: Callable[[], _Model], faint: float = 1e-8) -> None:
        """A weight whose gradients are below `faint` moves no more than in proportion to them."""
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(0)
        self.model, self._kept, self._done = new_model(), kept, 0
        self._optimiser = torch.optim.Adam(self.model.parameters(), eps=faint, fused=True)
        kept.parent.mkdir(exist_ok=True)
        if kept.exists():
            self._done, model, optimiser = torch.load(kept)
            self.model.load_state_dict(model)
            self._optimiser.load_state_dict(optimiser)

    def rounds(self, total: int, rate: float) -> Iterator[int]:
        """Those still to do. The learning rate falls to nothing, and each is kept as it ends."""
        for number in range(self._done, total):
            self._optimiser.param_groups[0]["lr"] = rate * (1 - number / total) ** 2
            yield number
            keep(self._kept, [number + 1, self.model.state_dict(), self._optimiser.state_dict()])

    def learn(self, loss: torch.Tensor) -> None:
        self._optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 10)
        self._optimiser.step()
