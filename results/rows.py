"""The runs behind the published figures."""

from typing import NamedTuple

from solver.game.games import GAMES

SOLVITAIRE = "--removal own-column --dealing relaxed"
MEMORY = "4G"


class Row(NamedTuple):
    """`timeouts` are the stages: each retries the deals that the one before left unknown."""

    title: str
    command: str
    deals: int
    timeouts: tuple[int, ...] = ()
    first_seed: int = 0
    block: int = 10_000  # deals between two updates of the row's data


_MOP = (3, 10)
_SPIDER = (1, 10, 60)
_FEWER_SUITS = (1, 10)

SOLVED = {
    "mrs-mop": Row("Mrs. Mop", "batch mrs-mop", 1_000_000, (*_MOP, 60)),
    "mrs-mop-solvitaire": Row(
        "Mrs. Mop, Solvitaire's rules", f"batch mrs-mop {SOLVITAIRE}", 600_000, _MOP
    ),
    "mrs-mop-manual": Row(
        "Mrs. Mop, manual removal", "batch mrs-mop --removal manual", 20_000, (*_MOP, 60)
    ),
    "mrs-mop-2": Row("Mrs. Mop, two suits", "batch mrs-mop --suits 2", 20_000, _FEWER_SUITS),
    "mrs-mop-1": Row("Mrs. Mop, one suit", "batch mrs-mop --suits 1", 20_000, _FEWER_SUITS),
    "spider": Row("Spider", "batch spider", 200_000, _SPIDER),
    "spider-solvitaire": Row(
        "Spider, Solvitaire's rules", f"batch spider {SOLVITAIRE}", 100_000, _SPIDER
    ),
    "spider-relaxed": Row(
        "Spider, relaxed dealing", "batch spider --dealing relaxed", 20_000, _SPIDER
    ),
    "spider-2": Row("Spider, two suits", "batch spider --suits 2", 20_000, _FEWER_SUITS),
    "spider-1": Row("Spider, one suit", "batch spider --suits 1", 20_000, _FEWER_SUITS),
    "pysol-spider": Row(
        "Spider, PySol's games", "batch spider --numbering pysol", 32_000, (*_SPIDER, 300), 1
    ),
}
for _game in ("simple-simon", "spiderette", "will-o-the-wisp"):
    _own = SOLVED[_game] = Row(GAMES[_game].title, f"batch {_game}", 200_000, (1,), block=5000)
    SOLVED[f"{_game}-solvitaire"] = _own._replace(
        title=f"{_own.title}, Solvitaire's rules", command=f"{_own.command} {SOLVITAIRE}"
    )
BLIND = {
    "blind-4": Row("four suits", "play spider", 5000, block=500),
    "blind-4-least": Row("four suits, `--effort 1`", "play spider --effort 1", 1000, block=500),
    "blind-2": Row("two suits", "play spider --suits 2", 2000, block=500),
    "blind-1": Row("one suit", "play spider --suits 1", 2000, block=500),
}
ROWS = SOLVED | BLIND
