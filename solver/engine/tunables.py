"""Every number that steers the search for a verdict, but the strategies' shares and the weights.

None of them can change a verdict, only the work that it takes: `tests/test_tunables.py` varies them
all. A *worth* is the change in nodes, in percent, when one is halved and when it is doubled, as
`python -m bench.tunables` measures it. `largest_size` and the last group act only late, and were
measured with `--resists 400000 --max-nodes 2000000` on 4 to 6 deals of each game. On so few, 5% is
noise, and the last group seldom acts at all. A size is given as a power of two.
"""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple


class Tunable(NamedTuple):
    default: int
    least: int
    most: int
    worth: tuple[int, int]
    meaning: str


def _row(*facts: Any) -> Any:
    row = Tunable(*facts)
    return field(default=row.default, metadata={"row": row})


@dataclass(frozen=True)
class Tuning:
    """A value for each tunable. Rows: the default, the least, the most, the worth, the meaning."""

    # fmt: off
    early_one_deck: int = _row(25_000, 0, 10**8, (0, -2), "nodes of the early stage")
    early_two_decks: int = _row(100_000, 0, 10**8, (0, -1), "likewise")
    long_stock: int = _row(40, 1, 100, (1, 0), "cards, with which a deal counts as hopeful")
    burst: int = _row(4, 0, 64, (0, 0), "of the stuck stage, in lengths of the attempt")

    first_size: int = _row(12, 10, 14, (-4, -4), "of the first attempt, which keeps no clock")
    restart_size: int = _row(15, 10, 20, (-1, 3), "of later ones, times Luby's sequence")
    largest_size: int = _row(20, 10, 22, (0, 0), "of any attempt")
    spread: int = _row(100, 0, 400, (2, 4), "how far their weights stray, in percent")
    easy_every: int = _row(5, 1, 100, (9, 0), "attempts, to one with easy deals' weights")
    complete_every: int = _row(8, 1, 100, (4, 0), "attempts, to one with every move")

    enough_room: int = _row(3, 1, 13, (1, -2), "spare columns that are hope of an elusive win")
    screened_size: int = _row(16, 10, 20, (-1, 0), "of an attempt at one, times Luby's")
    screened_largest: int = _row(19, 10, 22, (0, 0), "of any such attempt")
    screened_spread: int = _row(75, 0, 400, (0, 0), "how far their weights stray, in percent")

    first_slice: int = _row(256, 1, 4096, (0, 0), "nodes; the proof's slices then double")
    starving_from: int = _row(2000, 0, 10**15, (-1, 2), "steps; a shorter proof tells more of why")
    cache_share: int = _row(40, 0, 80, (0, 0), "of the memory, in percent, for dead outlines")

    scrutiny_from: int = _row(20_000, 0, 10**15, (0, 0), "positions with no stock, in the proof")
    course_size: int = _row(17, 8, 24, (0, 0), "of a search for a course, times Luby's")
    arranging_size: int = _row(15, 12, 20, (0, 0), "of the search that plays one step of it")
    finish_size: int = _row(13, 10, 20, (0, 0), "of the attempt that goes on from its end")
    # fmt: on

    def __post_init__(self) -> None:
        for name, row in TUNABLES.items():
            if not row.least <= getattr(self, name) <= row.most:
                raise ValueError(f"{name} must be from {row.least} to {row.most}")


TUNABLES: dict[str, Tunable] = {each.name: each.metadata["row"] for each in fields(Tuning)}
USUAL = Tuning()
NEVER_STARVING = Tuning(starving_from=TUNABLES["starving_from"].most)
STARVING_AT_ONCE = Tuning(starving_from=0)
